"""From the data of a header and of steps to a match. Every format and store ends up here.

Reading folds the events and never plays by the rules, so a save outlives a fix to them.
"""

import contextlib
from collections.abc import Callable, Iterable
from operator import length_hint
from typing import Any, NamedTuple, TypeAlias

from attrs import frozen

from turnfold.core.codec.decoding import decoder
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import DataError, expected
from turnfold.core.codec.shapes import record_of
from turnfold.core.errors import SaveError, SetupError, brief
from turnfold.core.game import empty_state
from turnfold.core.header import Header
from turnfold.core.match import Match
from turnfold.core.records import Action, Event, MatchEnded, Step, make_step
from turnfold.core.seats import HOST, Seat
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.core.spec import spec_of
from turnfold.saves.headers import read_header
from turnfold.saves.limits import measure
from turnfold.saves.validation import check_fit, check_result
from turnfold.saves.versions import check_version, upgraded

Decoded: TypeAlias = tuple[Seat | None, Action | None, tuple[Event, ...], tuple[str, ...]]
"""A step's seat, action, events and stacked draws."""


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
    reader.check_last_step()
    least = len(reader.line) - 1
    if revision is not None and (type(revision) is not int or revision < least):
        raise SaveError(f"the revision of these steps is at least {least}, not {brief(revision)}")
    return reader.match(revision=revision)


class Reading(NamedTuple):
    """How far a format got. A save whose header cannot be read gives none."""

    reader: "Reader"
    played: int
    """How many steps come before those that redo brings back."""
    fault: SaveError | None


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
        self.config = config = read_header(header, game)
        self.line: list[Step] = []
        spec = spec_of(type(config.game))
        self._decode_action = spec.decode_action
        is_whole = config.viewer is HOST
        self._decode_event = spec.decode_event if is_whole else spec.decode_seen_event
        try:
            self._state = empty_state(config.game, len(config.names))
        except SetupError as error:
            raise SaveError(f"header: {error}") from None
        self._over = False
        self._is_state_invalid = False

    def read(self, data: Any) -> Step:
        """Decode the next step from its data form, and fold it."""
        try:
            if type(data) is not dict:
                raise expected("an object", data)
            measure(data)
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
        self.add([(move.seat, move.action, tuple(events), move.stacked)])
        return self.line[-1]

    def add(self, steps: Iterable[Decoded]) -> None:
        """Fold the next steps, which have been decoded."""
        line, state, viewer = self.line, self._state, self.config.viewer
        version = self.config.game.version
        for index, (seat, action, events, stacked) in enumerate(steps, len(line)):
            if self._over:
                raise self.fault("it comes after the end of the match")
            if seat is None or not index:
                self._check_seat(seat, events)
            rest = iter(events if viewer is HOST else redact(events, viewer, Purpose.VIEW))
            try:
                for event in rest:
                    event.apply(state)
                    if type(event) is MatchEnded:
                        self._end(event, is_last=not length_hint(rest))
            except Exception as error:
                self._is_state_invalid = True
                at = len(events) - len([*rest]) - 1
                if not isinstance(error, DataError):
                    problem = f"this {events[at].tag} does not fit the state ({brief(error)})"
                    raise self.fault(DataError(problem, "events", at)) from error
                raise self.fault(error.under("events", at)) from None
            line.append(make_step(index, seat, action, events, version, stacked))

    def check_last_step(self) -> None:
        """Refuse, and forget, a last step that leaves nobody to act and yet has no result."""
        game = self.config.game
        if self._over or self._is_state_invalid or not self.line:
            return
        if self.config.rules_version != game.version:
            return  # Under its own rules, the match may well have gone on.
        is_stuck = False
        with contextlib.suppress(Exception):  # A replay must not depend on working rules.
            is_stuck = not tuple(game.to_act(self._state))
        if is_stuck:
            self.cut(len(self.line) - 1)
            raise self.fault("events: nobody is left to act, but match_ended is missing")

    def cut(self, count: int) -> None:
        """Forget all but the first `count` steps. No more can be read."""
        del self.line[count:]
        self._is_state_invalid = True

    def match(
        self, count: int | None = None, revision: int | None = None, plays_since: int | None = None
    ) -> Match[Any]:
        """The match after the first `count` steps, with the others left to redo. Call it once."""
        count = len(self.line) if count is None else count
        if not 0 < count <= len(self.line):
            raise SaveError("step 0, the setup, is missing")
        match: Match[Any] = Match(self.config, self.line, count, revision, plays_since)
        if not self._is_state_invalid:
            match._fold(self.config.viewer).adopt(self._state, len(self.line))
        return match

    def fault(self, error: object) -> SaveError:
        """An error in the step that is being read."""
        return SaveError(f"step {len(self.line)}: {error}")

    def events(self, data: Any, position: int, version: int) -> list[Event]:
        """What one stored event is today: an upgrade may have split or dropped it."""
        return self._decode(self._decode_event, data, version, "events", position)

    def move(self, data: dict[str, Any]) -> Move:
        """Decode a step's data, less its index and its events."""
        rest = dict(data)
        raw = rest.pop("action", None)
        head: _MoveData = decoder(record_of(_MoveData))(rest)
        config, seat = self.config, head.seat
        check_version(head.version, config.game, "version")
        if seat is not None and seat >= len(config.names):
            raise expected(f"a seat from 0 to {len(config.names) - 1}", seat).under("seat")
        if unknown := [name for name in head.stacked if name not in config.outcomes]:
            raise DataError(f"{brief(unknown[0])} is not among the outcomes", "stacked")
        if (raw is not None) != (seat is not None and config.viewer in (HOST, seat)):
            raise DataError("missing" if raw is None else "there should be none here", "action")
        action = None
        if raw is not None:
            actions = self._decode(self._decode_action, raw, head.version, "action")
            if len(actions) != 1:
                raise DataError("its upgrade must give exactly one action", "action")
            action = actions[0]
        return Move(seat, action, head.version, head.stacked)

    def _decode(
        self, decode: Callable[[Any], Any], data: Any, version: int, *path: str | int
    ) -> list[Any]:
        config = self.config
        try:
            records = [decode(each) for each in upgraded(config.game, data, version)]
            for record in records:
                check_fit(record, len(config.names), config.viewer)
        except DataError as error:
            raise error.under(*path) from None
        return records

    def _check_seat(self, seat: Seat | None, events: tuple[Event, ...]) -> None:
        if not self.line:
            if seat is not None:
                raise self.fault("seat: the setup has none")
        elif not (
            len(events) == 1 and isinstance(end := events[0], MatchEnded) and end.result.reason
        ):
            raise self.fault("seat: only the setup, and an early end with its reason, have none")

    def _end(self, event: MatchEnded, is_last: bool) -> None:
        if not is_last:
            raise DataError("the end of the match must come last")
        check_result(event.result, len(self.config.names))
        self._over = True
