"""Choosing which matches to test, from what the caller asks.

Playing is far quicker than testing. So many more matches are played than can be tested, and those
that crash or hold something rare go first.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from turnfold.core.codec.plain import as_int
from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game
from turnfold.core.header import read_players
from turnfold.testing.move_lists import MoveList, playing, playout
from turnfold.testing.violations import GAME_ERRORS

_PLAYED_PER_TESTED = 8
_MAX_MATCHES = 60
_OPENING_STEPS = 30


def select(
    game: Game[Any], players: int, seed: str, matches: int | None, steps: int, max_steps: int
) -> list[MoveList]:
    """This many `matches`, or if that is None, enough to make this many `steps`."""
    pool, left = [], _PLAYED_PER_TESTED * steps
    for number in range(_PLAYED_PER_TESTED * (matches or _MAX_MATCHES)):
        played, events, end = playout(game, players, f"{seed[:900]}-{players}-{number}", max_steps)
        if end is None or end.to_act:  # If it does not end, the opening may show why.
            return [played.until(_OPENING_STEPS) if end else played]
        kinds: dict[Hashable, None] = {}  # Each class of action or event, and each mix in a step.
        for (_, action), results in zip(played.moves, events, strict=True):
            mix = tuple(dict.fromkeys(map(type, (action, *results))))
            kinds.update(dict.fromkeys((*mix, mix)))
        pool.append((played, list(kinds)))
        if (left := left - len(played.moves) - 1) <= 0 and matches is None:
            break
    best = islice(_rarest_first(pool), matches or _MAX_MATCHES)
    return list(best if matches else first_steps(best, steps))


def first_steps(move_lists: Iterable[MoveList], steps: int) -> Iterator[MoveList]:
    """Enough of them to make this many steps."""
    for move_list in move_lists:
        yield move_list
        if (steps := steps - len(move_list.moves) - 1) <= 0:
            return


def _rarest_first(pool: list[tuple[MoveList, list[Hashable]]]) -> Iterator[MoveList]:
    """While any kind is unmet, the one with most that is rare. Then the rest, as they came."""
    unmet = Counter(chain.from_iterable(kinds for _, kinds in pool))

    def rarity(at: int) -> list[float]:
        new = [kind for kind in pool[at][1] if kind in unmet]
        classes = [kind for kind in new if isinstance(kind, type)]
        return [sum(1 / unmet[kind] for kind in kinds) for kinds in (classes, new)]

    while unmet:
        best, kinds = pool.pop(max(range(len(pool)), key=rarity))
        for kind in kinds:
            unmet.pop(kind, None)
        yield best
    yield from (move_list for move_list, _ in pool)


def read_count(name: str, given: object, least: int) -> int:
    number = as_int(given)
    if type(number) is not int or number < least:
        raise SetupError(f"{name} is a whole number from {least} up, not {brief(number)}")
    return number


def player_counts(game: Game[Any], players: object, notes: list[str]) -> tuple[int, ...]:
    """Those asked for, or else all that the options leave possible."""
    asked = game.players if players is None else as_int(players)
    counts, refusal = [], SetupError("players names no player count")
    for each in asked if isinstance(asked, Iterable) else [asked]:
        count = len(read_players(game, each))
        try:
            with playing(partial(MoveList, game, count, "0")):
                game.empty(count)
        except SetupError as error:
            if players is not None:
                raise
            notes.append(f"{count} players were not tested: {error}.")
            refusal = error
            continue
        except GAME_ERRORS:  # For the runner to explain.
            pass
        counts.append(count)
    if not counts:
        raise refusal
    return tuple(counts)
