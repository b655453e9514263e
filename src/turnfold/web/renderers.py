"""Finding the files with which a game draws its own table."""

import inspect
import json
from pathlib import Path
from typing import Any

from turnfold.core.errors import SetupError
from turnfold.core.game import Game


def renderer_source(game: Game[Any]) -> str | None:
    """Return the game's `renderer` as one module, with its .css and .svg files, or None."""
    if game.renderer is None:
        return None
    owner = next(cls for cls in type(game).__mro__ if "renderer" in vars(cls))
    script = Path(inspect.getfile(owner)).parent / game.renderer
    source = _read(script, game)
    beside = {kind: script.with_suffix(f".{kind}") for kind in ("css", "svg")}
    files = {kind: _read(path, game) for kind, path in beside.items() if path.exists()}
    return f"{source}\nexport const turnfoldFiles = {json.dumps(files)};\n" if files else source


def _read(path: Path, game: Game[Any]) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "it is not UTF-8"
        raise SetupError(
            f"the renderer of {game.name}, {path.name}, cannot be read: {cause}"
        ) from None
