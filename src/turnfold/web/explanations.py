"""The rules, the progress and the verdict as a front end gets them.

A fault in a game's words is logged, and play goes on without them.
"""

import logging
from typing import Any

from turnfold.core.explanations import how_to_play, progress_of
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.seats import Viewer
from turnfold.core.spec import spec_of
from turnfold.core.wording import result_sentences


def rules_data(game: Game[Any]) -> list[dict[str, Any]]:
    try:
        sections = how_to_play(game)
    except Exception:
        logging.getLogger("turnfold").exception("how_to_play of %s failed", game.name)
        sections = Game.how_to_play(game)
    return [{"heading": heading, "paragraphs": list(text)} for heading, text in sections.items()]


def progress_data(match: Match[Any], viewer: Viewer) -> dict[str, Any]:
    """The table's `progress` and `verdict`. The rules did not decide a match that ended early."""
    if (result := match.result) is None:
        return {"progress": _progress(match, viewer), "verdict": None}
    scores, winners = result_sentences(result, match.names)
    how = _progress(match, viewer) if result.reason is None else None
    return {"progress": None, "verdict": [scores, how, winners] if how else [scores, winners]}


def _progress(match: Match[Any], viewer: Viewer) -> str | None:
    game = match.game
    if "describe_progress" not in spec_of(type(game)).hooks:  # It saves copying the view.
        return None
    try:
        return progress_of(game, match.view(viewer), match.names)
    except Exception:
        logging.getLogger("turnfold").exception("describe_progress of %s failed", game.name)
        return None
