"""The laws as one suite that takes any game."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, TypeAlias

from turnfold.catalog import find_game
from turnfold.core.codec.shapes import Record
from turnfold.core.errors import IllegalAction, SetupError, listing
from turnfold.core.game import Game
from turnfold.core.header import read_outcomes, read_players
from turnfold.core.match import Match
from turnfold.core.options import configure
from turnfold.core.rng import Rng, seed_text
from turnfold.core.spec import spec_of
from turnfold.testing.hashseeds import Unreachable, first_divergence
from turnfold.testing.lines import Line, Move, play_decoy
from turnfold.testing.report import Failure, Report, audiences_of, failure_of
from turnfold.testing.scouting import lines_to_walk
from turnfold.testing.settings import check_number, player_counts
from turnfold.testing.shrinking import shrink
from turnfold.testing.stashes import Stashes
from turnfold.testing.verdicts import Broken, Law
from turnfold.testing.walk import Closely, Walker, always, never

AnyGame: TypeAlias = str | Game[Any] | type[Game[Any]]

MAX_STEPS = 5000
HASH_SEEDS = 6

_STEPS = 900
"""Unless told how many matches to test, it spreads this many steps over the player counts."""
_STEPS_ELSEWHERE = 150
"""For each player count, how many of those the other processes play again."""
_REPEATS = 20
"""How often one line is walked, at most, while play keeps changing things outside the state."""


def check(
    game: AnyGame,
    players: int | Iterable[int] | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    matches: int | None = None,
    seed: int | str = 0,
    max_steps: int = MAX_STEPS,
    hash_seeds: int = HASH_SEEDS,
) -> Report:
    """Test the laws on random matches, and raise an `AssertionError` that explains any failure.

    `players` is a count or several, by default all. `matches` is how many to test at each count.
    `hash_seeds` is how many other processes play some of them again.
    """
    __tracebackhide__ = True
    report = examine(game, players, options, matches, seed, max_steps, hash_seeds)
    _raise_for(report.failure)
    return report


def check_moves(
    game: AnyGame,
    players: int,
    seed: int | str,
    moves: Iterable[Move],
    *,
    options: Mapping[str, Any] | None = None,
    outcomes: Mapping[str, Sequence[Any]] | None = None,
    max_steps: int = MAX_STEPS,
    hash_seeds: int = 0,
) -> None:
    """Test every law at every step of one line of play, given as pairs of a seat and an action."""
    __tracebackhide__ = True
    rules = configure(find_game(game), options or {})
    stacked = read_outcomes(rules, outcomes) if outcomes else None
    count = len(read_players(rules, players))
    line = Line(rules, count, seed_text(seed), tuple(moves), stacked)
    check_number("max_steps", max_steps, 1)
    check_number("hash_seeds", hash_seeds, 0)
    stashes, walker = Stashes(rules), Walker(max_steps)
    try:
        # What a game keeps outside its state may take a few other matches to show.
        for number in range(_REPEATS):
            walker.walk(line, always)
            if not stashes.look_again():
                break
            play_decoy(rules, Rng(line.seed, number, "check/repeat"))
    except Broken as broken:
        failure: Failure | None = _explained(line.until(broken.step), broken, stashes, max_steps)
    else:
        failure = _between_processes([line], hash_seeds, warnings.warn)
    _raise_for(failure)


def check_match(match: Match[Any]) -> None:
    """Test every law at every step of a match that has been played, or loaded from a save."""
    __tracebackhide__ = True
    if match.seed is None:
        raise SetupError("this replay holds only what one viewer saw, so it cannot be checked")
    moves = [(s.seat, s.action) for s in match.steps if s.seat is not None and s.action is not None]
    check_moves(match.game, len(match.players), match.seed, moves, outcomes=match.header.outcomes)


def examine(
    game: AnyGame,
    players: int | Iterable[int] | None,
    options: Mapping[str, Any] | None,
    matches: int | None,
    seed: int | str,
    max_steps: int,
    hash_seeds: int,
) -> Report:
    """As `check`, but a failure is part of the report."""
    rules = configure(find_game(game), options or {})
    check_number("matches", 1 if matches is None else matches, 1)
    check_number("max_steps", max_steps, 1)
    check_number("hash_seeds", hash_seeds, 0)
    walker = Walker(max_steps)
    counts = player_counts(rules, players, walker.notes)
    stashes, steps = Stashes(rules), _STEPS // len(counts)
    tables = [lines_to_walk(rules, n, seed_text(seed), matches, steps, max_steps) for n in counts]
    lines = list(chain.from_iterable(tables))
    if found := _first_broken(walker, lines, _while_fresh(rules)):
        stashes.look_again()
        failure: Failure | None = _explained(*shrink(*found, max_steps), stashes, max_steps)
    else:
        elsewhere = [line for table in tables for line in _first_steps(table, _STEPS_ELSEWHERE)]
        failure = _between_processes(elsewhere, hash_seeds, walker.notes.append)
    spec = spec_of(type(rules))

    def unmet(records: Iterable[Record]) -> tuple[str, ...]:
        return tuple(each.cls.__name__ for each in records if each.cls not in walker.met)

    return Report(
        rules.name,
        counts,
        walker.lines,
        walker.steps,
        walker.pairs,
        unmet(spec.actions),
        unmet(event for event in spec.events if event.cls in spec.event_types),
        tuple(audiences_of(rules, walker.telling)),
        tuple(dict.fromkeys(walker.notes)),
        failure,
    )


def _while_fresh(game: Game[Any]) -> Closely:
    """Look closely at the first steps with each kind of action or event, then ever more rarely.

    A game with many kinds gets fewer looks at each.
    """
    spec = spec_of(type(game))
    share = 12 / (len(spec.actions) + len(spec.events))
    met, looked = Counter[type](), Counter[type]()

    def closely(index: int, kinds: Iterable[type]) -> bool:
        kinds = set(kinds)
        met.update(kinds)
        if is_due := index == 0 or any(looked[k] < 2 + share * met[k] ** 0.5 for k in kinds):
            looked.update(kinds)
        return is_due

    return closely


def _first_broken(
    walker: Walker, lines: Iterable[Line], closely: Closely
) -> tuple[Line, Broken] | None:
    """A fault in the samples may come of one in the rules, so the search goes on for that."""
    found = None
    for line in lines:
        try:
            walker.walk(line, never if found else closely)
        except IllegalAction as error:
            again = Broken(Law.DETERMINISM, f"the same seed and actions went another way: {error}")
            again.step = walker.index
            return line, again
        except Broken as broken:
            if broken.law is not Law.SAMPLES:
                return line, broken
            found = line, broken
    return found


def _first_steps(lines: Iterable[Line], steps: int) -> Iterator[Line]:
    for line in lines:
        yield line
        if (steps := steps - len(line.moves) - 1) <= 0:
            return


def _explained(line: Line, broken: Broken, stashes: Stashes, max_steps: int) -> Failure:
    stashes.look_again()
    if stashes.changed:
        hint = f"Play changes {listing(sorted(stashes.changed))}, outside the state."
        broken.remedy = f"{broken.remedy} {hint}".lstrip()
    return failure_of(line, broken, {} if max_steps == MAX_STEPS else {"max_steps": max_steps})


def _between_processes(
    lines: Sequence[Line], hash_seeds: int, note: Callable[[str], object]
) -> Failure | None:
    try:
        found = first_divergence(lines, hash_seeds)
    except Unreachable as error:
        note(
            "Order taken from a set was not tested, since a new process cannot import the game "
            f"({error}). Define it at the top level of a module."
        )
        return None
    return found and failure_of(*found, {"hash_seeds": hash_seeds})


def _raise_for(failure: Failure | None) -> None:
    __tracebackhide__ = True
    if failure:
        raise AssertionError("\n".join(failure.lines()))
