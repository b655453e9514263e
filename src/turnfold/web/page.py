"""A replay as one page that needs no server, and may make no request."""

import base64
import json
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from turnfold.core.match import Match
from turnfold.core.seats import HOST, SPECTATOR, Viewer, viewer_within
from turnfold.core.wording import title_of
from turnfold.studies import Line, Study
from turnfold.web.lines import lines_data
from turnfold.web.renderers import renderer_source
from turnfold.web.view_shape import view_shape
from turnfold.web.wire import steps_data

_STATIC = files("turnfold.web") / "static"
_STYLES = ("table.css", "generic.css", "replay.css", "study.css")
_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline';
  img-src data:">
<title>turnfold replay</title>
<style>{style}</style>
<script type="importmap">{imports}</script>
</head>
<body>
<noscript>The replay needs JavaScript.</noscript>
<div id="app"></div>
<script type="application/json" id="replay">{data}</script>
<script type="module">import "offline.js";</script>
</body>
</html>
"""


def replay_page(match: Match[Any] | Study[Any], viewer: Viewer) -> str:
    """Return the replay viewer as one HTML page, which works offline and makes no request.

    The page holds only what `viewer` saw. The host's page can be viewed as any seat. A study's
    notes and lines are included only for the viewer whose copy the study is of.
    """
    study, match = (match, match.main.match) if isinstance(match, Study) else (None, match)
    viewer = viewer_within(match.viewer, viewer, len(match.players))
    study = study if viewer == match.viewer else None
    seats = range(len(match.players))
    viewers: list[Viewer] = [HOST, *seats, SPECTATOR] if viewer is HOST else [viewer]
    modules = _modules_from("offline.js")
    if renderer := renderer_source(match.game):
        modules["renderer.js"] = renderer
    data = {
        "title": title_of(match.game),
        "players": match.names,
        "lines": study and lines_data(study),
        "logs": [_log(match, study.lines[1:] if study else (), each) for each in viewers],
        "hasRenderer": bool(renderer),
        "shape": view_shape(match.game),
    }
    return _PAGE.format(
        style="".join((_STATIC / name).read_text("utf-8") for name in _STYLES),
        imports=_json({"imports": {name: _data_url(text) for name, text in modules.items()}}),
        data=_json(data),
    )


def _modules_from(first: str) -> dict[str, str]:
    """A module in a data: URL cannot import by a relative path, so an import map names them all."""
    modules: dict[str, str] = {}
    waiting = [first]
    while waiting:
        if (name := waiting.pop()) not in modules:
            source = (_STATIC / name).read_text("utf-8")
            modules[name] = _IMPORT.sub(r'from "\1"', source)
            waiting += _IMPORT.findall(source)
    return modules


def _log(main: Match[Any], lines: Sequence[Line[Any]], viewer: Viewer) -> dict[str, Any]:
    def steps(match: Match[Any], since: int) -> list[dict[str, Any]]:
        log, drawing = match.log(viewer, since), match.game.renderer is None
        return [*steps_data(match, viewer, log, views="patch", drawing=drawing, captions=True)]

    return {
        "viewer": "all" if viewer is HOST else "spectator" if viewer is SPECTATOR else viewer,
        "steps": steps(main, 0),
        "lines": [steps(line.match, line.start + 1) for line in lines],
    }


def _json(data: Any) -> str:
    """With no `<` in it, nothing in the data can close the script that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _data_url(script: str) -> str:
    return "data:text/javascript;base64," + base64.b64encode(script.encode()).decode()
