"""The laws as one suite that takes any game."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from turnfold.catalog import find_game
from turnfold.core.blueprint import blueprint_of
from turnfold.core.errors import IllegalAction, SetupError
from turnfold.core.game import Game
from turnfold.core.header import read_outcomes, read_players
from turnfold.core.match import Match
from turnfold.core.options import configure
from turnfold.core.rng import seed_text
from turnfold.core.shapes import Record
from turnfold.testing.hashseeds import Unreachable, first_divergence
from turnfold.testing.lines import Line, Move, random_line
from turnfold.testing.report import Failure, Report, audiences_of, failure_of
from turnfold.testing.settings import check_number, player_counts
from turnfold.testing.shrinking import shrink
from turnfold.testing.verdicts import Broken, Law
from turnfold.testing.walk import Closely, Walker, always

AnyGame: TypeAlias = str | Game[Any] | type[Game[Any]]

MAX_STEPS = 5000
HASH_SEEDS = 4

_STEPS = 1500
"""Unless told how many matches to play, it spreads this many steps over the player counts."""
_MOST_MATCHES = 40


def check(
    game: AnyGame,
    players: int | Iterable[int] | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    matches: int | None = None,
    seed: int | str = 0,
    max_steps: int = MAX_STEPS,
    hash_seeds: int = HASH_SEEDS,
) -> Report:
    """Test the laws on random matches, and raise an `AssertionError` that explains any failure.

    `players` is a count or several, by default all. `matches` is how many to play at each count.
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
    try:
        failure = _between_processes([line], hash_seeds)
    except Unreachable as error:
        failure = None
        warnings.warn(_unreachable(error), stacklevel=2)
    _raise_for(failure or _walk_once(line, max_steps))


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
    closely = _while_fresh()
    failure, played, novel = None, 0, []
    for line in _lines(rules, counts, matches, seed_text(seed), max_steps):
        played += 1
        known = len(walker.met)
        if broken := _broken_by(walker, line, closely):
            failure = failure_of(*shrink(line, broken, max_steps), **_unusual(max_steps))
            break
        if len(walker.met) > known or len(line.moves) < 20 or line.seed.endswith("-0"):
            novel.append(line)
    try:
        failure = failure or _between_processes(novel, hash_seeds)
    except Unreachable as error:
        walker.notes.append(_unreachable(error))
    blueprint = blueprint_of(type(rules))

    def unmet(records: Iterable[Record]) -> tuple[str, ...]:
        return tuple(each.cls.__name__ for each in records if each.cls not in walker.met)

    return Report(
        rules.name,
        counts,
        played,
        walker.steps,
        walker.pairs,
        unmet(blueprint.actions),
        unmet(event for event in blueprint.events if event.cls in blueprint.event_types),
        tuple(audiences_of(rules)),
        tuple(dict.fromkeys(walker.notes)),
        failure,
    )


def _lines(
    game: Game[Any], counts: Sequence[int], matches: int | None, seed: str, max_steps: int
) -> Iterator[Line]:
    for players in counts:
        steps = 0
        for number in range(matches or _MOST_MATCHES):
            if matches is None and steps * len(counts) >= _STEPS:
                break
            line = random_line(game, players, f"{seed[:900]}-{players}-{number}", max_steps + 1)
            steps += len(line.moves) + 1
            # A walk plays on from its last move, and so finds again that this match does not end.
            yield line.until(0) if len(line.moves) > max_steps else line


def _while_fresh() -> Closely:
    """Look closely at the first steps with each kind of action or event, then ever more rarely."""
    met, looked = Counter[type](), Counter[type]()

    def closely(index: int, kinds: Iterable[type]) -> bool:
        kinds = set(kinds)
        met.update(kinds)
        if is_due := index == 0 or any(looked[kind] < 4 + met[kind] ** 0.5 for kind in kinds):
            looked.update(kinds)
        return is_due

    return closely


def _broken_by(walker: Walker, line: Line, closely: Closely) -> Broken | None:
    try:
        walker.walk(line, closely)
    except Broken as broken:
        return broken
    except IllegalAction as error:
        again = Broken(Law.DETERMINISM, f"the same seed and actions went another way: {error}")
        again.step = len(line.moves)
        return again
    return None


def _walk_once(line: Line, max_steps: int) -> Failure | None:
    try:
        Walker(max_steps).walk(line, always)
    except Broken as broken:
        return failure_of(line.until(broken.step), broken, **_unusual(max_steps))
    return None


def _between_processes(lines: Sequence[Line], hash_seeds: int) -> Failure | None:
    found = first_divergence(lines, hash_seeds)
    return found and failure_of(*found, hash_seeds=hash_seeds)


def _unreachable(error: Unreachable) -> str:
    return (
        f"Order taken from a set was not tested, since a new process cannot import the game "
        f"({error}). Define it at the top level of a module."
    )


def _unusual(max_steps: int) -> dict[str, int]:
    return {} if max_steps == MAX_STEPS else {"max_steps": max_steps}


def _raise_for(failure: Failure | None) -> None:
    __tracebackhide__ = True
    if failure:
        raise AssertionError("\n".join(failure.lines()))
