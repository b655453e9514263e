"""From the data of a header and of steps to a match. Every format and store ends up here.

Reading needs the game's `empty` and its events' `apply`. It calls none of the rules or the words,
so a save outlives any change to them, and any bug in them.
"""

from collections.abc import Callable, Iterable
from operator import length_hint
from typing import Any, NamedTuple, TypeAlias

from attrs import frozen

from turnfold.core.codec.decoding import decoder
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import DataError, as_json_int, expected
from turnfold.core.codec.shapes import record_of
from turnfold.core.errors import SaveError, brief
from turnfold.core.folds import Folds
from turnfold.core.header import Header
from turnfold.core.match import Match
from turnfold.core.records import Action, Event, MatchEnded, Step, make_step
from turnfold.core.seats import HOST, Seat
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.core.spec import spec_of
from turnfold.core.timeline import timeline_of
from turnfold.saves.headers import initial_state, read_header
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
    least, revision = len(reader.steps) - 1, as_json_int(revision)
    if revision is not None and (type(revision) is not int or revision < least):
        raise SaveError(f"the revision of these steps is at least {least}, not {brief(revision)}")
    return reader.match(revision=revision)


class ReadResult(NamedTuple):
    """How far a format got. A save whose header cannot be read gives none."""

    reader: "Reader"
    played: int
    """How many steps come before those that redo brings back."""
    fault: SaveError | None


@frozen
class _StepHead:
    seat: Seat | None
    version: int = 1
    stacked: tuple[str, ...] = ()


class Reader:
    """Takes a match's steps one at a time. After a `SaveError`, `steps` holds the sound ones."""

    def __init__(self, header: Any, game: object = None) -> None:
        self.config = config = read_header(header, game)
        self.steps: list[Step] = []
        spec = spec_of(type(config.game))
        self._decode_action = spec.decode_action
        is_whole = config.viewer is HOST
        self._decode_event = spec.decode_event if is_whole else spec.decode_seen_event
        self._state = initial_state(config)
        self._over = False
        self._is_state_invalid = False

    def read(self, data: Any) -> Step:
        """Decode the next step from its data form, and fold it."""
        try:
            if type(data) is not dict:
                raise expected("an object", data)
            measure(data)
            index = as_json_int(data.get("index"))
            if type(index) is not int or index != len(self.steps):
                raise expected(str(len(self.steps)), index).under("index")
            step = self.decode(data)
        except DataError as error:
            raise self.fault(error) from None
        self.add([(step.seat, step.action, step.events, step.stacked)])
        return self.steps[-1]

    def add(self, steps: Iterable[Decoded]) -> None:
        """Fold the next steps, which have been decoded."""
        done, state, viewer = self.steps, self._state, self.config.viewer
        version = self.config.game.version
        for index, (seat, action, events, stacked) in enumerate(steps, len(done)):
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
            done.append(make_step(index, seat, action, events, version, stacked))

    def match(self, count: int | None = None, revision: int | None = None) -> Match[Any]:
        """The match after the first `count` steps, with the others left to redo."""
        count = len(self.steps) if count is None else count
        if not 0 < count <= len(self.steps):
            raise SaveError("step 0, the setup, is missing")
        return Match(self.config, timeline_of(self.steps, count, revision), self.folds())

    def folds(self) -> Folds[Any]:
        """Hands over the state that has been folded. No more can be read."""
        folds = Folds(self.config.game, len(self.config.players))
        if not self._is_state_invalid:
            folds.adopt(self.steps[-1], self._state, self.config.viewer)
            self._is_state_invalid = True
        return folds

    def fault(self, error: object) -> SaveError:
        """An error in the step that is being read."""
        return SaveError(f"step {len(self.steps)}: {error}")

    def decode(self, data: dict[str, Any]) -> Step:
        """A step as it is today, at any index and unfolded. Upgrades may split or drop events."""
        rest = dict(data)
        index, stored = rest.pop("index", None), rest.pop("events", None)
        raw = rest.pop("action", None)
        if type(stored) is not list:
            raise expected("a list", stored).under("events")
        head: _StepHead = decoder(record_of(_StepHead))(rest)
        config, seat = self.config, head.seat
        check_version(head.version, config.game, "version")
        if seat is not None and seat >= len(config.players):
            raise expected(f"a seat from 0 to {len(config.players) - 1}", seat).under("seat")
        if unknown := [name for name in head.stacked if name not in config.outcomes]:
            raise DataError(f"{brief(unknown[0])} is not among the outcomes", "stacked")
        if (raw is not None) != (seat is not None and config.viewer in (HOST, seat)):
            raise DataError("missing" if raw is None else "there should be none here", "action")
        actions = [None]
        if raw is not None:
            actions = self._decode(self._decode_action, raw, head.version, "action")
            if len(actions) != 1:
                raise DataError("its upgrade must give exactly one action", "action")
        events = [
            event
            for at, each in enumerate(stored)
            for event in self._decode(self._decode_event, each, head.version, "events", at)
        ]
        return make_step(index, seat, actions[0], tuple(events), config.game.version, head.stacked)

    def _decode(
        self, decode: Callable[[Any], Any], data: Any, version: int, *path: str | int
    ) -> list[Any]:
        config = self.config
        try:
            records = [decode(each) for each in upgraded(config.game, data, version)]
            for record in records:
                check_fit(record, len(config.players), config.viewer)
        except DataError as error:
            raise error.under(*path) from None
        return records

    def _check_seat(self, seat: Seat | None, events: tuple[Event, ...]) -> None:
        if not self.steps:
            if seat is not None:
                raise self.fault("seat: the setup has none")
        elif not (
            len(events) == 1 and isinstance(end := events[0], MatchEnded) and end.result.reason
        ):
            raise self.fault("seat: only the setup, and an early end with its reason, have none")

    def _end(self, event: MatchEnded, is_last: bool) -> None:
        if not is_last:
            raise DataError("the end of the match must come last")
        check_result(event.result, len(self.config.players))
        self._over = True
