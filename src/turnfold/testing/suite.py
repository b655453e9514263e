"""The laws as one suite that takes any game."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, TypeAlias

from turnfold.catalog import find_game
from turnfold.core.errors import IllegalAction, SetupError, listing
from turnfold.core.flow.game import FlowGame, check_flow_game
from turnfold.core.game import Game
from turnfold.core.header import read_outcomes, read_players
from turnfold.core.match import Match
from turnfold.core.options import configure
from turnfold.core.records import MatchEnded
from turnfold.core.rng import Rng, seed_text
from turnfold.core.seats import read_seat
from turnfold.core.spec import spec_of
from turnfold.testing.hash_seeds import CannotImport, first_divergence
from turnfold.testing.hooks import hook_notes
from turnfold.testing.impurity import ExternalChanges
from turnfold.testing.move_lists import Move, MoveList, Stuck, play_unrelated_match
from turnfold.testing.positions import bounded, offered
from turnfold.testing.report import Failure, Report, audiences_of, failure_of
from turnfold.testing.runner import Runner, Schedule
from turnfold.testing.selection import first_steps, player_counts, read_count, select
from turnfold.testing.shrinking import shrink
from turnfold.testing.violations import Law, Violation
from turnfold.watchdog import RULE_SECONDS, Watchdog, read_seconds

AnyGame: TypeAlias = str | Game[Any] | type[Game[Any]]

MAX_STEPS = 5000
HASH_SEEDS = 6

_STEPS = 900
"""With no count of matches, a check spreads this many steps over the player counts."""
_STEPS_ELSEWHERE = 150
"""For each player count, how many of those the other processes play again."""
_REPEATS = 20
"""How often one move list is run, at most, while play keeps changing things outside the state."""


def check(
    game: AnyGame,
    players: int | Iterable[int] | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    matches: int | None = None,
    seed: int | str = 0,
    max_steps: int = MAX_STEPS,
    hash_seeds: int = HASH_SEEDS,
    rule_seconds: float = RULE_SECONDS,
) -> Report:
    """Test the laws on random matches, and return a report.

    A broken law raises an `AssertionError` that explains it and gives a test to reproduce it.

    - `game`: a name, a class or an instance.
    - `players`: one player count or several. By default, all that the game allows.
    - `options`: the game's options.
    - `matches`: how many to test at each count. By default, about 900 steps' worth in all, and at
      least one match at each count.
    - `seed`: another seed plays other matches.
    - `max_steps`: the number of steps after which random play must be over.
    - `hash_seeds`: how many new processes play some matches again, each with its own
      `PYTHONHASHSEED`. They must be able to import the game.
    - `rule_seconds`: the processor time after which one call of a rule is stopped, and reported
      with the line of its loop.

    The report has these attributes, which `turnfold check --json` prints with `ok` added.

    - `game`, `players`: the game's name, and the counts that were tested.
    - `matches`, `steps`, `pairs`: how many were tested. Pairs are compared for secrecy.
    - `actions_never_played`, `events_never_seen`: the names of classes that were never tested.
    - `audiences`: the table of who sees what. A row has `event`, `field`, `seen_by`, `tells`
      (whether it reveals hidden information) and `tells_whose` (whether its order shows whose).
    - `notes`: what could not be tested, and advice, such as on seats that race.
    - `failure`: `None`, except in the JSON of a failed check. There it has `law`, `meaning`,
      `players`, `seed`, `step`, `problem`, `remedy` and `reproduction`.
    """
    __tracebackhide__ = True
    report = examine(game, players, options, matches, seed, max_steps, hash_seeds, rule_seconds)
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
    rule_seconds: float = RULE_SECONDS,
) -> None:
    """Test every law at every step of one list of moves, each a seat and an action.

    `players`, `seed`, `options` and `outcomes` start the match, as in `turnfold.new`. The limits
    and `hash_seeds` are as for `check`, and so is the `AssertionError` for a broken law.
    """
    __tracebackhide__ = True
    rules = configure(find_game(game), options or {})
    stacked = read_outcomes(rules, outcomes) if outcomes else None
    count = len(read_players(rules, players))
    played = tuple((read_seat(seat, count, IllegalAction), action) for seat, action in moves)
    move_list = MoveList(rules, count, seed_text(seed), played, stacked)
    max_steps = read_count("max_steps", max_steps, 1)
    hash_seeds = read_count("hash_seeds", hash_seeds, 0)
    changes, runner = ExternalChanges(rules), Runner(max_steps)
    try:
        with Watchdog(rules, read_seconds(rule_seconds), bounded, offered):
            # What a game keeps outside its state may take a few other matches to show.
            for number in range(_REPEATS):
                runner.run(move_list)
                if not changes.update():
                    break
                play_unrelated_match(rules, Rng(move_list.seed, number, "check/repeat"))
    except Violation as violation:
        failure: Failure | None = _explained(move_list, violation, changes, max_steps)
    except Stuck as stuck:
        failure = _endless(stuck, rule_seconds)
    else:
        failure = _between_processes([move_list], hash_seeds, warnings.warn)
    _raise_for(failure)


def check_match(match: Match[Any]) -> None:
    """Test every law at every step of a match, by playing its moves again.

    The match may have been played, loaded from a save or generated by hypothesis.
    """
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
    rule_seconds: float,
) -> Report:
    """As `check`, but a failure is part of the report."""
    rules = configure(find_game(game), options or {})
    matches = None if matches is None else read_count("matches", matches, 1)
    max_steps = read_count("max_steps", max_steps, 1)
    hash_seeds = read_count("hash_seeds", hash_seeds, 0)
    runner, seed = Runner(max_steps), seed_text(seed)
    if isinstance(rules, FlowGame):
        check_flow_game(type(rules))
    counts: tuple[int, ...] = ()
    failure = None
    try:
        with Watchdog(rules, read_seconds(rule_seconds), bounded, offered):
            counts = player_counts(rules, players, runner.notes)
            changes, steps = ExternalChanges(rules), _STEPS // len(counts)
            by_count = [select(rules, count, seed, matches, steps, max_steps) for count in counts]
            if found := _first_violation(runner, chain(*by_count), _thinning_schedule(rules)):
                changes.update()
                failure = _explained(*shrink(*found, max_steps), changes, max_steps)
    except Stuck as stuck:
        failure = _endless(stuck, rule_seconds)
    if failure is None:
        elsewhere = [each for some in by_count for each in first_steps(some, _STEPS_ELSEWHERE)]
        failure = _between_processes(elsewhere, hash_seeds, runner.notes.append)
    spec, met = spec_of(type(rules)), {*runner.met, MatchEnded}
    return Report(
        rules.name,
        counts,
        runner.matches,
        runner.steps,
        runner.pairs,
        tuple(each.cls.__name__ for each in spec.actions if each.cls not in met),
        tuple(each.cls.__name__ for each in spec.events if each.cls not in met),
        tuple(audiences_of(rules, runner.revealing, runner.orders.telling())),
        tuple(dict.fromkeys(filter(None, [*runner.notes, *hook_notes(rules), runner.race]))),
        failure,
    )


def _thinning_schedule(game: Game[Any]) -> Schedule:
    """The first steps with each kind of action or event, then ever fewer."""
    spec = spec_of(type(game))
    share = 12 / (len(spec.actions) + len(spec.events))
    met, tested = Counter[type](), Counter[type]()

    def schedule(index: int, kinds: Iterable[type]) -> bool:
        kinds = set(kinds)
        met.update(kinds)
        if is_due := index == 0 or any(tested[k] < 2 + share * met[k] ** 0.5 for k in kinds):
            tested.update(kinds)
        return is_due

    return schedule


def _first_violation(
    runner: Runner, move_lists: Iterable[MoveList], schedule: Schedule
) -> tuple[MoveList, Violation] | None:
    """A fault in the samples may come of one in the rules, so the search goes on for that."""
    found = None
    for move_list in move_lists:
        try:
            runner.run(move_list, (lambda *_: False) if found else schedule)
        except IllegalAction as error:
            problem = f"the same seed and actions went another way: {error}"
            return move_list, Law.DETERMINISM.violation(problem, step=runner.index)
        except Violation as violation:
            if violation.law is not Law.SAMPLES:
                return move_list, violation
            found = move_list, violation
    return found


def _explained(
    move_list: MoveList, violation: Violation, changes: ExternalChanges, max_steps: int
) -> Failure:
    changes.update()
    if changes.names:
        hint = f"Play changes {listing(sorted(changes.names))}, outside the state."
        violation.remedy = f"{violation.remedy} {hint}".lstrip()
    settings = {} if max_steps == MAX_STEPS else {"max_steps": max_steps}
    return failure_of(move_list.until(violation.step), violation, settings)


def _endless(stuck: Stuck, rule_seconds: float) -> Failure:
    """It is not shrunk, since every shorter list that failed would take as long again."""
    violation = Law.PROGRESS.violation(
        stuck.problem,
        "See that the loop changes what it tests. Only an event that is yielded changes the "
        "state. If the rule is just slow, raise rule_seconds.",
        len(stuck.move_list.moves),
    )
    settings = {} if rule_seconds == RULE_SECONDS else {"rule_seconds": rule_seconds}
    return failure_of(stuck.move_list, violation, settings)


def _between_processes(
    move_lists: list[MoveList], hash_seeds: int, note: Callable[[str], object]
) -> Failure | None:
    try:
        found = first_divergence(move_lists, hash_seeds)
    except CannotImport as error:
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
