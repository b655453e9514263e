"""Steps as a front end gets them, from the server or inside an offline replay."""

from typing import Any

from turnfold.core.copying import copy_value
from turnfold.core.encoding import to_data
from turnfold.core.match import Match
from turnfold.core.redaction import Purpose, redact
from turnfold.core.seats import Viewer


def steps_data(
    match: Match[Any], viewer: Viewer, since: int = 0, *, views: bool = False
) -> list[dict[str, Any]]:
    """The viewer's log from step `since` on, with narration, and the view after each event."""
    log = match.log(viewer, since)
    steps = [{**to_data(step), "narration": match.narrate(step, viewer)} for step in log]
    if views and log:
        seen_as = match._viewer(viewer)
        view = copy_value(match._seen(seen_as, since))
        for step, data in zip(log, steps, strict=True):
            data["views"] = []
            for event in redact(step.events, seen_as, Purpose.VIEW):
                event.apply(view)
                data["views"].append(to_data(view))
            if step.index == 0 and not data["views"]:  # A client has no other way to the start.
                data["views"].append(to_data(view))
    return steps
