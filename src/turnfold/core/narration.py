"""A step or a form in words. The game's `narrate` gets only what the viewer saw."""

from collections.abc import Sequence
from typing import Any

from turnfold.core.game import Game
from turnfold.core.records import Action, MatchEnded, Step
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.core.secrecy.sampled import Sampled
from turnfold.core.wording import describe, result_sentences


def label_form(game: Game[Any], view: Any, form: Action, names: Sequence[str]) -> str:
    """The game's label, in which a blank reads "...", unless that needs the blank's value."""
    try:
        return game.label(view, form, names)
    except Exception:  # A fault of any other kind shows in the labels of the form's examples.
        return describe(form, names)


def narrate(game: Game[Any], names: Sequence[str], step: Step, viewer: Viewer) -> list[str]:
    sentences = []
    for event in redact(step.events, viewer, Purpose.NARRATION):
        if isinstance(event, MatchEnded):
            sentences += result_sentences(event.result, names)
        elif not isinstance(event, Sampled) and (sentence := game.narrate(event, names)):
            sentences.append(sentence)
    return sentences
