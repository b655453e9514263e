"""The two hooks that explain a game and a match, with their answers checked."""

from collections.abc import Mapping, Sequence
from typing import Any

from turnfold.core.errors import brief
from turnfold.core.game import Game
from turnfold.core.spec import spec_of


def how_to_play(game: Game[Any]) -> Mapping[str, Sequence[str]]:
    if "how_to_play" not in spec_of(type(game)).hooks:
        return Game.how_to_play(game)
    sections = game.how_to_play()
    if not isinstance(sections, Mapping) or not all(map(_is_section, sections.items())):
        raise TypeError(
            f"how_to_play must give lists of paragraphs by heading, not {brief(sections)}"
        )
    return sections


def progress_of(game: Game[Any], view: Any, names: Sequence[str]) -> str | None:
    if "describe_progress" not in spec_of(type(game)).hooks:
        return None
    text = game.describe_progress(view, names)
    if not isinstance(text, str | None):
        raise TypeError(f"describe_progress must give text or None, not {brief(text)}")
    return text or None


def _is_section(section: tuple[object, object]) -> bool:
    heading, paragraphs = section
    return isinstance(paragraphs, list | tuple) and all(
        isinstance(text, str) for text in (heading, *paragraphs)
    )
