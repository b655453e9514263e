"""Finding the script with which a game draws its own table."""

import inspect
from pathlib import Path
from typing import Any

from turnfold.core.errors import SetupError
from turnfold.core.game import Game


def renderer_source(game: Game[Any]) -> str | None:
    """The JavaScript that the game names as its `renderer`, if it names one."""
    if game.renderer is None:
        return None
    owner = next(cls for cls in type(game).__mro__ if "renderer" in vars(cls))
    path = Path(inspect.getfile(owner)).parent / game.renderer
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise SetupError(f"the renderer of {game.name}, {game.renderer}, cannot be read") from error
