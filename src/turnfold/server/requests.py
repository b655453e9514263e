"""Reading a request's body and token."""

import asyncio

from starlette.requests import Request

from turnfold.api.problems import BadRequest, TooSlow
from turnfold.api.requests import check_size

BODY_SECONDS = 30.0


async def body_of(request: Request) -> bytes:
    """It is never read past the limit, whatever length was declared."""
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await request.receive())["type"] == "http.request":
                body += message.get("body", b"")
                check_size(body)
                if not message.get("more_body"):
                    if not body:
                        _check_none_was_lost(request)
                    return bytes(body)
    except TimeoutError:
        raise TooSlow(f"the body did not arrive within {BODY_SECONDS:g} s") from None
    raise BadRequest("the body was cut short")


def token_of(request: Request) -> str | None:
    """Any other scheme, such as Basic, is for a proxy or the app. No scheme is a wrong token."""
    scheme, space, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" or (scheme and not space) else None


def _check_none_was_lost(request: Request) -> None:
    """uvicorn with httptools drops the body of a request that offers an upgrade."""
    headers = request.headers
    is_chunked_offer = "transfer-encoding" in headers and "upgrade" in headers
    if is_chunked_offer or headers.get("content-length", "").strip("0 \t"):
        raise BadRequest("the body was lost on its way: send the request with no Upgrade header")
