"""Every failure as problem+json (RFC 9457). A fault of the server's own is logged, not told."""

import json
import logging
from http import HTTPStatus
from typing import Any

from turnfold.core.errors import (
    Conflict,
    IllegalAction,
    NotFound,
    SetupError,
    StoreError,
    TurnfoldError,
)
from turnfold.stores.seating import SeatChanged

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
        return new_problem(status, error.code, str(error))
    # The message may name a file or a host, or hold a game's secret.
    if isinstance(error, StoreError):
        return new_problem(503, error.code, "the store cannot do this now: try again")
    return new_problem(500, "internal_error", "the server failed, and has logged why")


def log_fault(error: Exception, doing: str) -> None:
    logger = logging.getLogger("turnfold")
    if isinstance(error, StoreError):
        logger.error("%s: %s", doing, error)
    elif problem_of(error)["status"] == 500:
        logger.error("%s failed", doing, exc_info=error)


def new_problem(status: int, code: str, detail: str) -> dict[str, Any]:
    return {"title": HTTPStatus(status).phrase, "status": status, "code": code, "detail": detail}
