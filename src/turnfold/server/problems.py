"""Every failure as problem+json (RFC 9457). A fault of the server's own is logged, not told."""

import json
import logging
from http import HTTPStatus
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from turnfold.core.errors import (
    Conflict,
    IllegalAction,
    NotFound,
    SetupError,
    StoreError,
    TurnfoldError,
)
from turnfold.stores.stored_match import SeatChanged

HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class BadRequest(TurnfoldError):
    code = "bad_request"


class Unauthorized(TurnfoldError):
    code = "unauthorized"


class Forbidden(TurnfoldError):
    code = "forbidden"


class TooSlow(TurnfoldError):
    code = "too_slow"


class TooLarge(TurnfoldError):
    code = "too_large"


class RateLimited(TurnfoldError):
    code = "rate_limited"
    retry_after = 1


_STATUSES: dict[type[Exception], int] = {
    BadRequest: 400,
    Unauthorized: 401,
    Forbidden: 403,
    NotFound: 404,
    TooSlow: 408,
    Conflict: 409,
    TooLarge: 413,
    IllegalAction: 422,
    SetupError: 422,
    RateLimited: 429,
}


def problem_of(error: Exception) -> dict[str, Any]:
    if isinstance(error, SeatChanged):
        error = Unauthorized(str(error))
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 0)
    if status and isinstance(error, TurnfoldError):
        return _problem(status, error.code, str(error))
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).name.lower()
        if error.status_code not in (404, 405):  # It is from the app's own login.
            return _problem(error.status_code, code, str(error.detail))
        methods = (error.headers or {}).get("Allow")
        detail = f"this route takes {methods}" if methods else "there is no such route"
        return _problem(error.status_code, code, f"{detail}: see openapi.json")
    # The message may name a file or a host, or hold a game's secret.
    if isinstance(error, StoreError):
        return _problem(503, error.code, "the store cannot do this now: try again")
    return _problem(500, "internal_error", "the server failed, and has logged why")


def log_fault(error: Exception, doing: str) -> None:
    logger = logging.getLogger("turnfold")
    if isinstance(error, StoreError):
        logger.error("%s: %s", doing, error)
    elif problem_of(error)["status"] == 500:
        logger.error("%s failed", doing, exc_info=error)


def refusal(error: Exception) -> Response:
    log_fault(error, "a request")
    headers = dict(HEADERS)
    if isinstance(error, HTTPException):
        headers.update(error.headers or {})
    elif isinstance(error, (Unauthorized, SeatChanged)):
        headers["www-authenticate"] = "Bearer"
    elif isinstance(error, RateLimited):
        headers["retry-after"] = str(error.retry_after)
    problem = problem_of(error)
    return Response(to_json(problem), problem["status"], headers, "application/problem+json")


def _problem(status: int, code: str, detail: str) -> dict[str, Any]:
    return {"title": HTTPStatus(status).phrase, "status": status, "code": code, "detail": detail}
