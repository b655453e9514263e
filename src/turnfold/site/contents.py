"""Every file of a site, by its path. The web table's own are copied unchanged, but for its page."""

import json
from html import escape
from pathlib import Path
from typing import Any

import turnfold.web
from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game
from turnfold.core.wording import title_of
from turnfold.site.sources import python_archive
from turnfold.web import renderer_source

PYODIDE_VERSION = "314.0.8"
PYODIDE_URL = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE_VERSION}/"

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_WEB = Path(turnfold.web.__file__).parent

# Modules run in the page's order, so the transport is in place before the web table starts.
_HEAD = """<title>{title}</title>
    <link rel="stylesheet" href="site/site.css" />
    <script type="module" src="site/transport.js"></script>"""


def site_files(game: Game[Any], source: str, out: Path, pyodide: Path | None) -> dict[str, bytes]:
    """`source` is the game as `module:object`."""
    files = _pyodide_files(pyodide) if pyodide else {}
    for path in [*(_WEB / "static").rglob("*"), *(_WEB / "site").rglob("*")]:
        if path.is_file():
            files[path.relative_to(_WEB).as_posix()] = path.read_bytes()
    if renderer := renderer_source(game):
        files[f"api/games/{game.name}/renderer.js"] = renderer.encode()
    settings = {
        "name": game.name,
        "game": source,
        "pyodide": "../pyodide/" if pyodide else PYODIDE_URL,
    }
    files["site/settings.json"] = json.dumps(settings, indent=2).encode()
    files["site/python.zip"] = python_archive(source, out)
    head = _HEAD.format(title=escape(title_of(game))).encode()
    files["index.html"] = files.pop("static/index.html").replace(b"<title>turnfold</title>", head)
    return files


def _pyodide_files(folder: Path) -> dict[str, bytes]:
    advice = f"run npm install pyodide@{PYODIDE_VERSION}, and give node_modules/pyodide"
    for name in _PYODIDE_FILES:
        if not (folder / name).is_file():
            raise SetupError(f"{brief(str(folder), 300)} has no {name}: {advice}")
    return {f"pyodide/{name}": (folder / name).read_bytes() for name in _PYODIDE_FILES}
