"""From the data of a header and of steps to a match. Every format and store ends up here.

Reading folds the events and never asks the rules, so a save outlives a fix to them.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from attrs import frozen

from turnfold.catalog import find_game
from turnfold.core.blueprint import blueprint_of
from turnfold.core.copying import copy_value
from turnfold.core.decoding import decoder
from turnfold.core.encoding import to_data
from turnfold.core.errors import NotFound, SaveError, SetupError, brief
from turnfold.core.header import (
    FORMAT,
    Header,
    Terms,
    read_object,
    read_outcomes,
    read_players,
    viewer_from,
)
from turnfold.core.match import Match
from turnfold.core.options import configure
from turnfold.core.plain import DataError, expected
from turnfold.core.records import Action, Event, MatchEnded, Step
from turnfold.core.rng import seed_text
from turnfold.core.seats import HOST, Seat, check_viewer
from turnfold.core.shapes import record_of
from turnfold.core.timeline import for_view


def restore(
    header: Header | dict[str, Any],
    steps: Iterable[Step | dict[str, Any]],
    *,
    revision: int | None = None,
    game: object = None,
) -> Match[Any]:
    """A playable match, from the header and the steps that an app has stored.

    Pass the `revision` that was stored with the last change, so that none repeats.
    """
    reader = Reader(to_data(header) if isinstance(header, Header) else header, game)
    if not isinstance(steps, Iterable):
        raise SaveError(f"steps must be a list, not {brief(steps)}")
    for step in steps:
        reader.read(to_data(step) if isinstance(step, Step) else step)
    least = len(reader.line) - 1
    if revision is not None and (type(revision) is not int or revision < least):
        raise SaveError(f"the revision of these steps is at least {least}, not {brief(revision)}")
    return reader.match(revision=revision)


class Move(NamedTuple):
    """A step, all but its index and its events."""

    seat: Seat | None
    action: Action | None
    version: int
    """That of the stored data, before any upgrade."""
    stacked: tuple[str, ...]


@frozen
class _MoveData:
    seat: Seat | None
    version: int = 1
    stacked: tuple[str, ...] = ()


class Reader:
    """Takes a match's steps one at a time. After a `SaveError`, `line` holds the sound ones."""

    def __init__(self, header: Any, game: object = None) -> None:
        self.terms = terms = read_header(header, game)
        self.line: list[Step] = []
        blueprint = blueprint_of(type(terms.game))
        self._decode_action = blueprint.decode_action
        is_whole = terms.viewer is HOST
        self._decode_event = blueprint.decode_event if is_whole else blueprint.decode_seen_event
        try:
            self._state = copy_value(terms.game.empty(len(terms.names)))
        except SetupError as error:
            raise SaveError(f"header: {error}") from None
        self._over = False
        self._spoilt = False

    def read(self, data: Any) -> Step:
        """Decode the next step from its data form, and fold it."""
        try:
            if type(data) is not dict:
                raise expected("an object", data)
            rest = dict(data)
            index, raw = rest.pop("index", None), rest.pop("events", None)
            if type(index) is not int or index != len(self.line):
                raise expected(str(len(self.line)), index).under("index")
            if type(raw) is not list:
                raise expected("a list", raw).under("events")
            move = self.move(rest)
            events = [e for at, one in enumerate(raw) for e in self.events(one, at, move.version)]
        except DataError as error:
            raise self.fault(error) from None
        return self.add(move, tuple(events))

    def move(self, data: Any) -> Move:
        if type(data) is not dict:
            raise expected("an object", data)
        rest = dict(data)
        raw = rest.pop("action", None)
        head: _MoveData = decoder(record_of(_MoveData))(rest)
        terms, seat = self.terms, head.seat
        _check_version(head.version, terms.game, "version")
        if seat is not None and seat >= len(terms.names):
            raise expected(f"a seat below {len(terms.names)}", seat).under("seat")
        if (raw is not None) != (seat is not None and terms.viewer in (HOST, seat)):
            raise DataError("missing" if raw is None else "there should be none here", "action")
        action = None
        if raw is not None:
            actions = self._decode(self._decode_action, raw, head.version, "action")
            if len(actions) != 1:
                raise DataError("its upgrade must give exactly one action", "action")
            action = actions[0]
        return Move(seat, action, head.version, head.stacked)

    def events(self, data: Any, position: int, version: int) -> list[Event]:
        """What one stored event is today: an upgrade may have split or dropped it."""
        return self._decode(self._decode_event, data, version, "events", position)

    def add(self, move: Move, events: tuple[Event, ...]) -> Step:
        """Fold the next step."""
        index, state, viewer = len(self.line), self._state, self.terms.viewer
        step = Step(index, move.seat, move.action, events, self.terms.game.version, move.stacked)
        if self._over:
            raise self.fault(DataError("it comes after the end of the match"))
        self._spoilt = True
        for event in events if viewer is HOST else for_view(step, viewer):
            if type(event) is MatchEnded:
                self._end(event, events)
            try:
                event.apply(state)
            except Exception as error:
                raise self.fault(self._misfit(event, events, error)) from error
        if (move.seat is None) != (index == 0) and not (self._over and move.seat is None):
            raise self.fault(DataError("only the setup and an early end have no seat", "seat"))
        self._spoilt = False
        self.line.append(step)
        return step

    def match(
        self, count: int | None = None, revision: int | None = None, plays_since: int | None = None
    ) -> Match[Any]:
        """The match after the first `count` steps, with the others left to redo. Call it once."""
        count = len(self.line) if count is None else count
        if not 0 < count <= len(self.line):
            raise SaveError("step 0, the setup, is missing")
        match: Match[Any] = Match(self.terms, self.line, count, revision, plays_since)
        if not self._spoilt:
            match._fold(self.terms.viewer).adopt(self._state, len(self.line))
        return match

    def fault(self, error: object) -> SaveError:
        """An error in the step that is being read."""
        return SaveError(f"step {len(self.line)}: {error}")

    def _end(self, event: MatchEnded, events: tuple[Event, ...]) -> None:
        players, result = len(self.terms.names), event.result
        if self._over or event is not events[-1]:
            raise self.fault(DataError("the end of the match must come last", "events"))
        if len(result.scores) != players or any(seat >= players for seat in result.winners):
            problem = f"it does not fit {players} players"
            raise self.fault(DataError(problem, "events", len(events) - 1, "result"))
        self._over = True

    def _misfit(self, event: Event, events: tuple[Event, ...], error: Exception) -> DataError:
        at = next((at for at, each in enumerate(events) if type(each) is type(event)), 0)
        at = events.index(event) if event in events else at
        return DataError(f"this {event.tag} does not fit the state ({error})", "events", at)

    def _decode(
        self, decode: Callable[[Any], Any], data: Any, version: int, *path: str | int
    ) -> list[Any]:
        try:
            return [decode(each) for each in _upgraded(self.terms.game, data, version)]
        except DataError as error:
            raise error.under(*path) from None
        except RecursionError:
            raise DataError("nested too deeply", *path) from None


def read_header(data: Any, game: object = None) -> Terms:
    """`game` is for a game that is not installed."""
    if type(data) is not dict or "format" not in data or "game" not in data:
        raise SaveError("this is not a turnfold save")
    check_format(data["format"])
    try:
        return _terms(data, game)
    except (DataError, SetupError, NotFound) as error:
        raise SaveError(f"header: {error}") from None


def check_format(version: object) -> None:
    if type(version) is not int or version < 1:
        raise SaveError(f"this is not a turnfold save: its format is {brief(version)}")
    if version > FORMAT:
        raise SaveError(
            f"this save is from a newer turnfold (format {brief(version)}; this one reads up to "
            f"{FORMAT}): upgrade turnfold to open it"
        )


def _terms(data: dict[str, Any], given: object) -> Terms:
    names = Header.__match_args__
    if missing := [name for name in names if name not in data]:
        raise DataError("missing", missing[0])
    if unknown := [key for key in data if key not in names]:
        raise DataError(f"unknown field {brief(unknown[0])}")
    if type(data["game"]) is not str:
        raise expected("text", data["game"]).under("game")
    game = find_game(data["game"] if given is None else given)
    if game.name != data["game"]:
        raise DataError(f"this is a save of {brief(data['game'])}, not of {game.name}")
    _check_version(data["rules_version"], game, "rules_version")
    if type(data["players"]) is not list:
        raise expected("a list of names", data["players"]).under("players")
    players = read_players(game, data["players"])
    viewer = viewer_from(data["viewer"])
    check_viewer(viewer, len(players))
    if (viewer is HOST or data["seed"] is not None) and type(data["seed"]) is not str:
        raise expected("text", data["seed"]).under("seed")
    return Terms(
        configure(game, read_object("options", data["options"])),
        data["rules_version"],
        players,
        seed_text(data["seed"]) if viewer is HOST else None,
        read_outcomes(game, read_object("outcomes", data["outcomes"])),
        read_object("metadata", data["metadata"]),
    ).seen_by(viewer)


def _check_version(version: object, game: Any, field: str) -> None:
    if type(version) is not int or version < 1:
        raise expected("a version", version).under(field)
    if version > game.version:
        raise DataError(
            f"this is from version {brief(version)} of {game.name}, which is newer than the "
            f"installed version {game.version}: upgrade the game to open it",
            field,
        )


def _upgraded(game: Any, data: Any, version: int) -> list[Any]:
    items = [data]
    for number in range(version, game.version):
        if upgrade := game.upgrades.get(number):
            try:
                items = [new for old in items for new in _through(upgrade, old)]
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                raise DataError(
                    f"it cannot be upgraded from version {number}: {error!r}"
                ) from error
    return items


def _through(upgrade: Callable[[Any], Iterable[Any]], data: Any) -> Iterable[Any]:
    is_ours = type(data) is dict and data.get("type") == MatchEnded.tag
    return [data] if is_ours else upgrade(copy_value(data))
