"""Steps as a front end gets them, from the server or inside an offline replay."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.encoding import to_data
from turnfold.core.flow.game import FlowGame
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.narration import narrate
from turnfold.core.records import Step
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.redaction import Purpose, fold_view, redact
from turnfold.web.captions import Captions
from turnfold.web.patches import patch
from turnfold.web.view_data import ViewEncoder

Views: TypeAlias = bool | Literal["patch"]


def step_data(
    game: Game[Any],
    names: Sequence[str],
    viewer: Viewer,
    step: Step,
    view: Any = None,
    patches: bool = False,
    encoder: ViewEncoder | None = None,
) -> dict[str, Any]:
    """A step of the viewer's log, with narration. A view is folded on, and given for each event."""
    data: dict[str, Any] = to_data(step)
    data["narration"] = narrate(game, names, step, viewer)
    if view is not None:
        encode = (encoder or ViewEncoder()).data
        data["views"], before = [], encode(view) if patches and step.index else None
        for event in redact(step.events, viewer, Purpose.VIEW):
            event.apply(view)
            data["views"].append(encode(view))
        if step.index == 0 and not data["views"]:  # A client has no other way to the start.
            data["views"].append(encode(view))
        if patches:
            data["views"] = [*map(patch, [before, *data["views"]], data["views"])]
    return data


def steps_data(
    match: Match[Any],
    viewer: Viewer,
    log: Sequence[Step],
    *,
    views: Views = False,
    drawing: bool = False,
    captions: bool = False,
) -> Iterator[dict[str, Any]]:
    """The last steps of the viewer's log."""
    view, encoder = None, ViewEncoder()
    if (views or drawing or captions) and log:
        view = match.at(log[0].index - 1).view(viewer) if log[0].index else match.initial_state
    if captions:
        words = Captions(match.game, match.names, viewer, copy_value(view), drawing)
    for at, step in enumerate(log, 1):
        data = step_data(
            match.game,
            match.names,
            viewer,
            step,
            view if views else None,
            views == "patch",
            encoder,
        )
        if drawing:
            fold_view(view, () if views else (step,), viewer)
            data["drawing"] = drawing_of(match.game, match.names, viewer, view)
        if captions:
            data |= words.after(step, log[at] if at < len(log) else None)
        yield data


def drawing_of(
    game: Game[Any], names: Sequence[str], viewer: Viewer, view: Any
) -> list[str] | None:
    """The lines of the game's own `draw`. Without them, a front end still has the view."""
    if type(game).draw in (Game.draw, FlowGame.draw):
        return None
    try:
        return [str(line) for line in game.draw(copy_value(view), viewer, names)]
    except Exception:
        logging.getLogger("turnfold").exception("drawing %s failed", game.name)
        return None
