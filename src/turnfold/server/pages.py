"""The routes that are the same for everyone: the games, the API's description and the web table."""

import asyncio
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

import turnfold.web
from turnfold.api.problems import to_json
from turnfold.core.errors import NotFound, brief
from turnfold.server.openapi import describe
from turnfold.server.problems import HEADERS

_STATIC = Path(turnfold.web.__file__).with_name("static")
_KINDS = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_PAGE_HEADERS = {
    **HEADERS,
    "referrer-policy": "no-referrer",
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    ),
}


async def games(request: Request) -> Response:
    entries = list(request.app.service.catalog.entries.values())
    return Response(to_json(entries), 200, HEADERS, "application/json")


async def openapi(request: Request) -> Response:
    document = describe(request.scope.get("root_path", ""))
    return Response(to_json(document), 200, HEADERS, "application/json")


async def renderer(request: Request) -> Response:
    name = request.path_params["name"]
    source = request.app.service.catalog.renderers.get(name)
    if source is None:
        raise NotFound(f"there is no renderer for {brief(name)}")
    return Response(source, 200, _PAGE_HEADERS, _KINDS[".js"])


async def static(request: Request) -> Response:
    return await asyncio.to_thread(_static, request.path_params.get("name", "index.html"))


def _static(name: str) -> Response:
    """The name is never made into a path."""
    for file in _STATIC.glob("*"):
        if file.name == name and file.suffix in _KINDS:
            return Response(file.read_bytes(), 200, _PAGE_HEADERS, _KINDS[file.suffix])
    raise NotFound(f"there is no file {brief(name)}")
