"""Large answers are sent with gzip to a caller who takes it."""

import gzip
import re
from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import Response

from turnfold.server.problems import HEADERS

_LEAST_BYTES = 8 << 10
_LEVEL = 4
_REFUSED = re.compile(r"\s*q\s*=\s*0(\.0*)?\s*")


def compressed(
    request: Request,
    body: bytes,
    kind: str = "application/json",
    headers: Mapping[str, str] = HEADERS,
) -> Response:
    """This blocks, and so is for the worker thread that made the body."""
    headers = {**headers, "vary": "Accept-Encoding"}
    if len(body) >= _LEAST_BYTES and _takes_gzip(request):
        body, headers["content-encoding"] = gzip.compress(body, _LEVEL, mtime=0), "gzip"
    return Response(body, 200, headers, kind)


def _takes_gzip(request: Request) -> bool:
    takes = {}
    for entry in ",".join(request.headers.getlist("accept-encoding")).lower().split(","):
        coding, _, weight = entry.partition(";")
        takes[coding.strip()] = not _REFUSED.fullmatch(weight)
    return takes.get("gzip", takes.get("*", False))
