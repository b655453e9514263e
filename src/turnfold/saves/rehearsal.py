"""Showing a JSON save to every viewer once, so that a senseless edit is refused as it is loaded.

Such a save has no checksum, and an edit may fold well enough for the host and yet break a seat's
view or a sentence. A bug in the game can do the same, and must not make a sound save unreadable.
So where there is a seed, it decides which of the two is at fault.
"""

from typing import Any

from turnfold.core.codec.copying import copy_value
from turnfold.core.errors import brief
from turnfold.core.match import Match
from turnfold.core.records import Event, MatchEnded
from turnfold.core.seats import HOST, SPECTATOR, Viewer
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.saves.verification import Mismatch, edit_in


def rehearse(match: Match[Any]) -> Mismatch | None:
    """The step that keeps this match from being shown, if the save is to blame."""
    owner = match.viewer
    viewers = [*range(len(match.players)), HOST] if owner is HOST else [owner]
    told: set[Event] = set()
    for viewer in dict.fromkeys([*viewers, SPECTATOR]):
        if mismatch := _show(match, viewer, told):
            return edit_in(match) if owner is HOST else mismatch
    return None


def _show(match: Match[Any], viewer: Viewer, told: set[Event]) -> Mismatch | None:
    game, names, view = match.game, match.names, match.initial_state
    drawn_at = len(match.steps) - 1, match.steps.total - 1
    for step in match.steps + match.redo_steps:
        for at, event in enumerate(step.events):
            try:
                for seen in redact((event,), viewer, Purpose.VIEW):
                    seen.apply(view)
                for seen in redact((event,), viewer, Purpose.NARRATION):
                    if seen not in told and not isinstance(seen, MatchEnded):
                        told.add(seen)
                        game.narrate(seen, names)
            except Exception as error:
                problem = f"this {event.tag} cannot be shown ({brief(error)})"
                return Mismatch(step.index, f"events[{at}]: {problem}")
        if step.index in drawn_at:
            try:
                list(game.draw(copy_value(view), viewer, names))
            except Exception as error:
                problem = f"they leave a table that cannot be shown ({brief(error)})"
                return Mismatch(step.index, f"events: {problem}")
    return None
