"""Buttons, narration, and the table as text. An expansion registers the words for its own parts."""

from turnfold.games.twisted_cryptids.words.drawing import describe_progress, draw
from turnfold.games.twisted_cryptids.words.instructions import how_to_play
from turnfold.games.twisted_cryptids.words.labels import label
from turnfold.games.twisted_cryptids.words.narration import narrate
from turnfold.games.twisted_cryptids.words.questions import why_not

__all__ = ["describe_progress", "draw", "how_to_play", "label", "narrate", "why_not"]
