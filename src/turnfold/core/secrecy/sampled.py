"""The event by which a study's line leaves one viewer's copy. It belongs to no game."""

from typing import Any, ClassVar

from attrs import fields, frozen

from turnfold.core.codec.copying import copy_value
from turnfold.core.records import Event
from turnfold.core.seats import Viewer


@frozen(eq=False)
class Sampled(Event):
    """Puts a sample in the place of the state. A study stores that state, and not this event."""

    tag: ClassVar[str] = "turnfold.sampled"

    state: Any
    views: dict[Viewer, Any]
    """For the seats whose logs the copy lacks."""

    def apply(self, state: Any, /) -> None:
        sample = copy_value(self.state)
        for field in fields(type(state)):
            object.__setattr__(state, field.name, getattr(sample, field.name))

    def seen_by(self, viewer: Viewer) -> "Sampled | None":
        view = self.views.get(viewer)
        return None if view is None else Sampled(view, {viewer: view})
