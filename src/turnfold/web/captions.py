"""What a replay says beside each view. It is worked out from the viewer's own log and view.

A game's hooks may fail on a view from within a step, or on one that older rules made. The replay
then goes on without their answer.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from turnfold.core.codec.copying import copy_value
from turnfold.core.explanations import progress_of
from turnfold.core.game import Game
from turnfold.core.narration import narrate
from turnfold.core.records import Step, make_step
from turnfold.core.seats import Seat, Viewer
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.core.spec import spec_of

T = TypeVar("T")


class Captions:
    """It follows a log from a view of its own."""

    def __init__(
        self, game: Game[Any], names: Sequence[str], viewer: Viewer, view: Any, drawing: bool
    ) -> None:
        self._game, self._names, self._viewer, self._view = game, names, viewer, view
        self._drawing = drawing
        self._has_progress = "describe_progress" in spec_of(type(game)).hooks

    def after(self, step: Step, following: Step | None) -> dict[str, Any]:
        """The `captions` and `to_act` of the next step of the log."""
        captions: list[dict[str, Any]] = []
        told = 0
        for event in step.events:
            for seen in redact((event,), self._viewer, Purpose.VIEW):
                before = copy_value(self._view) if self._drawing and self._has_progress else None
                seen.apply(self._view)
                alone = make_step(step.index, step.seat, None, (event,), step.version)
                told += len(narrate(self._game, self._names, alone, self._viewer))
                progress = self._progress()
                if before is not None and captions and captions[-1]["progress"] != progress:
                    captions[-1]["drawing"] = self._draw(before)
                captions.append({"told": told, "progress": progress})
        if step.index == 0 and not captions:
            captions.append({"told": 0, "progress": self._progress()})
        return {"captions": captions, "to_act": self._to_act(step, following)}

    def _progress(self) -> str | None:
        if not self._has_progress:
            return None
        return _or_none(lambda: progress_of(self._game, copy_value(self._view), self._names))

    def _draw(self, view: Any) -> list[str] | None:
        return _or_none(lambda: [*map(str, self._game.draw(view, self._viewer, self._names))])

    def _to_act(self, step: Step, following: Step | None) -> list[Seat]:
        if step.result is not None:
            return []
        seats = _or_none(lambda: [*map(int, self._game.to_act(copy_value(self._view)))])
        return seats or ([] if following is None or following.seat is None else [following.seat])


def _or_none(ask: Callable[[], T]) -> T | None:
    try:
        return ask()
    except Exception:
        return None
