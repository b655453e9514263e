"""From a match to the data that a format or a store writes, checked so that it will load again."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from turnfold.core.codec.encoding import exact_key, step_with, to_data
from turnfold.core.codec.plain import MAX_DEPTH, MAX_ITEM_BYTES, DataError
from turnfold.core.errors import SaveError, brief
from turnfold.core.game import Game
from turnfold.core.header import viewer_data
from turnfold.core.match import Match, is_sampled
from turnfold.core.records import Action, Event, Step, Tagged
from turnfold.core.seats import HOST, Viewer, viewer_within
from turnfold.core.spec import spec_of
from turnfold.saves.headers import read_header
from turnfold.saves.limits import measure
from turnfold.saves.validation import check_fit


class Contents(NamedTuple):
    """What a save holds. The steps past the first `played` are those that redo brings back."""

    header: dict[str, Any]
    steps: Iterator[dict[str, Any]]
    played: int
    total: int
    entries: list[dict[str, Any]] | None = None
    """A study's notes and lines."""


def check_is_match(match: object) -> None:
    if not isinstance(match, Match):
        raise SaveError(f"expected a match, from new or load, not {brief(match)}")


def contents_of(match: Match[Any], seat: Viewer) -> Contents:
    check_is_match(match)
    if is_sampled(match):
        raise SaveError(
            "this line goes on from a sample, so it cannot be saved alone: save its study"
        )
    viewer, header = viewer_within(match.viewer, seat, len(match.players)), to_data(match.header)
    if viewer is not HOST:
        header.update(seed=None, outcomes={}, metadata={}, viewer=viewer_data(viewer))
    read_header(header, match.game)
    steps = match.steps + match.redo_steps if viewer is HOST else match.log(viewer)
    writer = Writer(match.game, viewer, len(match.players))
    return Contents(header, map(writer.step, steps), len(match.steps), len(steps))


class Writer:
    """Gives the data of steps. Identical events share theirs, so it must not be changed."""

    def __init__(self, game: Game[Any], viewer: Viewer = HOST, players: int | None = None) -> None:
        """Without `players`, a game that names a seat which is not there goes unnoticed."""
        spec = spec_of(type(game))
        self._decode_action = spec.unchecked.action
        self._decode_event = spec.unchecked.event if viewer is HOST else spec.unchecked_seen.event
        self._viewer = viewer
        self._players = players
        self._known: dict[Hashable, tuple[Any, int]] = {}

    def step(self, step: Step) -> dict[str, Any]:
        try:
            action, size = (None, 0) if step.action is None else self._data(step.action)
            events = []
            for event, more in map(self._data, step.events):
                events.append(event)
                size += more
            data = step_with(step, action, events)
            if step.stacked or size > MAX_ITEM_BYTES // 2:
                measure(data)
        except (DataError, TypeError, ValueError, RecursionError) as error:
            raise SaveError(f"step {step.index} would not survive a save: {error}") from error
        return data

    def _data(self, record: Action | Event) -> tuple[Any, int]:
        key = exact_key(record)
        if (known := self._known.get(key)) is None:
            known = self._known[key] = self._checked(record, key)
        return known

    def _checked(self, record: Action | Event, key: Hashable) -> tuple[Any, int]:
        is_action = isinstance(record, Action)
        try:
            data = to_data(record)
            size = measure(data, depth=MAX_DEPTH - (1 if is_action else 2))  # Within a step.
            loaded = (self._decode_action if is_action else self._decode_event)(data)
            if self._players is not None:
                check_fit(loaded, self._players, self._viewer)
            if (loaded_key := exact_key(loaded)) == key:
                return data, size
            for played, other in zip(_tagged_in(key), _tagged_in(loaded_key), strict=False):
                if played != other:
                    raise DataError(f"{played} would load as {other}; give it a tag of its own")
            data = to_data(loaded)  # As it will be once loaded and saved again.
            return data, measure(data)
        except DataError as error:
            raise error.under(type(record).__name__) from None


def _tagged_in(key: object) -> Iterator[str]:
    """The names of the `Tagged` classes in an exact key."""
    if isinstance(key, type) and issubclass(key, Tagged):
        yield f"{key.__module__}.{key.__qualname__}"
    for part in key if isinstance(key, tuple) else ():
        yield from _tagged_in(part)
