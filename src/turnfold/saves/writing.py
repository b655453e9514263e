"""From a match to the data that a format or a store writes, checked so that it will load again."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from turnfold.core.blueprint import blueprint_of
from turnfold.core.encoding import to_data
from turnfold.core.errors import SaveError
from turnfold.core.game import Game
from turnfold.core.header import compact_json
from turnfold.core.match import Match
from turnfold.core.plain import MAX_ITEM_BYTES, DataError
from turnfold.core.records import Action, Event, Step
from turnfold.core.seats import HOST, Viewer


class Contents(NamedTuple):
    """What a save holds. The steps past the first `count` are those that redo brings back."""

    header: dict[str, Any]
    steps: Sequence[Step]
    count: int  # type: ignore[assignment]
    writer: "Writer"


def contents_of(match: Match[Any], seat: Viewer) -> Contents:
    viewer = match._viewer(seat)
    header = to_data(match._terms.seen_by(viewer).header())
    if len(compact_json(header).encode()) > 4 * MAX_ITEM_BYTES:
        raise SaveError("the header is too large to save")
    steps = match._line if viewer is HOST else match.log(viewer)
    return Contents(header, steps, len(match.steps), Writer(match.game, viewer))


class Writer:
    """Gives the data of steps. Equal events share theirs, so it must not be changed."""

    def __init__(self, game: Game[Any], viewer: Viewer = HOST) -> None:
        blueprint = blueprint_of(type(game))
        self._decode_action = blueprint.decode_action
        self._decode_event = (
            blueprint.decode_event if viewer is HOST else blueprint.decode_seen_event
        )
        self._known: dict[Action | Event, tuple[Any, int]] = {}

    def step(self, step: Step) -> dict[str, Any]:
        try:
            action, size = (None, 0) if step.action is None else self._data(step.action)
            events = [self._data(event) for event in step.events]
        except (DataError, TypeError, ValueError) as error:
            raise SaveError(f"step {step.index} would not survive a save: {error}") from error
        if size + sum(size for _, size in events) > MAX_ITEM_BYTES:
            raise SaveError(f"step {step.index} is larger than the limit of 1 MiB")
        data: dict[str, Any] = to_data(
            Step(step.index, step.seat, None, (), step.version, step.stacked)
        )
        data.update(action=action, events=[event for event, _ in events])
        return data

    def _data(self, record: Action | Event) -> tuple[Any, int]:
        try:
            return self._known[record]
        except KeyError:
            known = self._known[record] = self._checked(record)
            return known
        except TypeError:  # A list where a tuple was declared. It loads as a tuple.
            return self._checked(record)

    def _checked(self, record: Action | Event) -> tuple[Any, int]:
        decode = self._decode_action if isinstance(record, Action) else self._decode_event
        try:
            data = to_data(decode(to_data(record)))  # As it will be once loaded and saved again.
        except DataError as error:
            raise error.under(type(record).__name__) from None
        return data, len(compact_json(data).encode())
