"""A failure as an HTTP response, whether it is ours, Starlette's or the app's own login's."""

from http import HTTPStatus
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from turnfold.api import problems
from turnfold.api.problems import RateLimited, Unauthorized, new_problem, to_json
from turnfold.stores.seating import SeatChanged

HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}


def problem_of(error: Exception) -> dict[str, Any]:
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).name.lower()
        if error.status_code not in (404, 405):  # It is from the app's own login.
            return new_problem(error.status_code, code, str(error.detail))
        methods = (error.headers or {}).get("Allow")
        detail = f"this route takes {methods}" if methods else "there is no such route"
        return new_problem(error.status_code, code, f"{detail}: see openapi.json")
    return problems.problem_of(error)


def log_fault(error: Exception, doing: str) -> None:
    if not isinstance(error, HTTPException) or error.status_code == 500:
        problems.log_fault(error, doing)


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
