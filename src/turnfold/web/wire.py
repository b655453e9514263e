"""Steps as a front end gets them, from the server or inside an offline replay."""

from collections.abc import Iterator, Sequence
from typing import Any

from turnfold.core.codec.encoding import to_data
from turnfold.core.match import Match
from turnfold.core.records import Step
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.redaction import Purpose, redact


def steps_data(
    match: Match[Any], viewer: Viewer, log: Sequence[Step], *, views: bool = False
) -> Iterator[dict[str, Any]]:
    """The last steps of the viewer's log, with narration, and the view after each event."""
    view = None
    if views and log:
        view = match.at(log[0].index - 1).view(viewer) if log[0].index else match.initial_state
    for step in log:
        data = {**to_data(step), "narration": match.narrate(step, viewer)}
        if views:
            data["views"] = []
            for event in redact(step.events, viewer, Purpose.VIEW):
                event.apply(view)
                data["views"].append(to_data(view))
            if step.index == 0 and not data["views"]:  # A client has no other way to the start.
                data["views"].append(to_data(view))
        yield data
