"""A step in words. The game's `narrate` gets only what the viewer saw."""

from collections.abc import Sequence
from typing import Any

from turnfold.core.game import Game
from turnfold.core.records import MatchEnded, Step
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.core.wording import result_sentences


def narrate(game: Game[Any], names: Sequence[str], step: Step, viewer: Viewer) -> list[str]:
    sentences = []
    for event in redact(step.events, viewer, Purpose.NARRATION):
        if isinstance(event, MatchEnded):
            sentences += result_sentences(event.result, names)
        elif sentence := game.narrate(event, names):
            sentences.append(sentence)
    return sentences
