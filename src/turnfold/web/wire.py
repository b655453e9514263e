"""Steps as a front end gets them, from the server or inside an offline replay."""

from collections.abc import Iterator, Sequence
from typing import Any

from turnfold.core.codec.encoding import to_data
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.narration import narrate
from turnfold.core.records import Step
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.redaction import Purpose, redact


def step_data(
    game: Game[Any], names: Sequence[str], viewer: Viewer, step: Step, view: Any = None
) -> dict[str, Any]:
    """A step of the viewer's log, with narration. A view is folded on, and given for each event."""
    data: dict[str, Any] = to_data(step)
    data["narration"] = narrate(game, names, step, viewer)
    if view is not None:
        data["views"] = []
        for event in redact(step.events, viewer, Purpose.VIEW):
            event.apply(view)
            data["views"].append(to_data(view))
        if step.index == 0 and not data["views"]:  # A client has no other way to the start.
            data["views"].append(to_data(view))
    return data


def steps_data(
    match: Match[Any], viewer: Viewer, log: Sequence[Step], *, views: bool = False
) -> Iterator[dict[str, Any]]:
    """The last steps of the viewer's log."""
    view = None
    if views and log:
        view = match.at(log[0].index - 1).view(viewer) if log[0].index else match.initial_state
    return (step_data(match.game, match.names, viewer, step, view) for step in log)
