"""From the data of a header and of steps to a match. Every format and store ends up here.

Reading needs the game's `empty` and its events' `apply`. It calls none of the rules or the words,
so a save outlives any change to them, and any bug in them.
"""

from collections.abc import Iterable
from operator import length_hint
from typing import Any, TypeAlias

from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import DataError, as_json_int, expected
from turnfold.core.errors import SaveError, brief
from turnfold.core.folds import Folds
from turnfold.core.header import Header
from turnfold.core.match import Match, config_of
from turnfold.core.records import Action, Event, MatchEnded, Step, make_step
from turnfold.core.seats import HOST, Seat
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.core.timeline import timeline_of
from turnfold.saves.headers import initial_state, read_header
from turnfold.saves.limits import measure
from turnfold.saves.steps import decode_step
from turnfold.saves.validation import check_result

Decoded: TypeAlias = tuple[Seat | None, Action | None, tuple[Event, ...], tuple[str, ...]]
"""A step's seat, action, events and stacked draws."""


def restore(
    header: Header | dict[str, Any],
    steps: Iterable[Step | dict[str, Any]],
    *,
    revision: int | None = None,
    game: object = None,
) -> Match[Any]:
    """A playable match from the header and steps that an app has stored, or their data forms.

    Pass the `revision` that was stored with the last change, so that no revision repeats.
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


class Reader:
    """Takes a match's steps one at a time. After a `SaveError`, `steps` holds the sound ones."""

    def __init__(self, header: Any, game: object = None) -> None:
        self.config = config = read_header(header, game)
        self.steps: list[Step] = []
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
        """A step in its current form, at any index and unfolded."""
        return decode_step(data, self.config.game, self.config)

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


class LineReader(Reader):
    """Takes the steps that follow those of a match, which it shares."""

    def __init__(self, match: Match[Any]) -> None:
        self.config = config_of(match)
        self.steps = match.steps.fork(len(match.steps))
        self._state = match.state
        self._over = match.result is not None
        self._is_state_invalid = False
