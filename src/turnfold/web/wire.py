"""Steps as a front end gets them, from the server or inside an offline replay."""

from collections.abc import Iterator
from typing import Any

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.encoding import to_data
from turnfold.core.match import Match
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.redaction import Purpose, redact


def steps_data(
    match: Match[Any], viewer: Viewer, since: int = 0, *, views: bool = False
) -> list[dict[str, Any]]:
    """The viewer's log from step `since` on, with narration, and the view after each event."""
    return list(each_step(match, viewer, since, views))


def each_step(
    match: Match[Any], viewer: Viewer, since: int, views: bool
) -> Iterator[dict[str, Any]]:
    log, seen_as = match.log(viewer, since), match._viewer(viewer)
    view = copy_value(match._seen(seen_as, since)) if views and log else None
    for step in log:
        data = {**to_data(step), "narration": match.narrate(step, viewer)}
        if views:
            data["views"] = []
            for event in redact(step.events, seen_as, Purpose.VIEW):
                event.apply(view)
                data["views"].append(to_data(view))
            if step.index == 0 and not data["views"]:  # A client has no other way to the start.
                data["views"].append(to_data(view))
        yield data
