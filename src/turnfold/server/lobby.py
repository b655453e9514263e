"""The routes for getting into a match: creating, joining, finding one's own, and a rematch."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from turnfold.api import responses
from turnfold.api.creating import add_match
from turnfold.api.problems import BadRequest, to_json
from turnfold.api.requests import JOIN, LARGE_BYTES, NEW_MATCH, NOTHING, number_in, switch_in
from turnfold.core.errors import brief
from turnfold.server.auth import Caller
from turnfold.server.problems import HEADERS
from turnfold.server.requests import body_of
from turnfold.server.routes import answer, call_of
from turnfold.server.service import Service
from turnfold.start import new
from turnfold.stores.seat_changes import check_may_rematch

MAX_PAGE = 100


async def create(request: Request) -> Response:
    raw = await body_of(request)
    service, caller, _ = await call_of(request)
    await _admit(service, caller)
    is_large = len(raw) > LARGE_BYTES

    def work() -> dict[str, Any]:
        made = _create(service, caller, **NEW_MATCH.read(raw))
        if is_large:
            service.load(made["id"])  # So the first to look at it does not do that among the moves.
        return made

    made = await service.run_long(caller, "large" if is_large else "create", work, len(raw))
    headers = {**HEADERS, "location": f"matches/{made['id']}"}
    return Response(to_json(made), 201, headers, "application/json")


async def join(request: Request) -> Response:
    raw = await body_of(request)
    service, caller, id = await call_of(request)
    if service.login.exists and caller.user is None:  # Or its maker could log out and take it.
        raise caller.refusal("accept an invitation")

    def work() -> str:
        seat, token = service.store.join(id, **JOIN.read(raw), user=caller.user)
        return to_json({"seat": seat, "token": token})

    return answer(await service.change(caller, id, raw, work))


async def mine(request: Request) -> Response:
    service, caller, _ = await call_of(request)
    if (user := caller.user) is None:
        raise caller.refusal("list your matches")
    query = request.query_params
    status, after = query.get("status"), query.get("after") or None
    if status not in (None, "active", "finished"):
        raise BadRequest(f"status must be active or finished, not {brief(status)}")
    if not 0 < (limit := number_in("limit", query.get("limit", str(MAX_PAGE))) or 0) <= MAX_PAGE:
        raise BadRequest(f"limit must be from 1 to {MAX_PAGE}")
    filters: dict[str, Any] = {
        "waiting_for" if switch_in("waiting", query.get("waiting")) else "user": user,
        "newest_first": switch_in("newest_first", query.get("newest_first")),
        "status": status,
        "game": service.catalog.game(query["game"]).name if "game" in query else None,
    }

    def work() -> str:
        found = service.store.list(**filters, after=after, limit=limit + 1)
        matches = [responses.summary_data(each, user) for each in found[:limit]]
        return to_json({"matches": matches, "next": found[-2].id if found[limit:] else None})

    return answer(await service.run_long(caller, "list", work))


async def rematch(request: Request) -> Response:
    raw = await body_of(request)
    service, caller, id = await call_of(request)
    await service.change(caller, id, raw, partial(NOTHING.read, raw))
    room = await service.room(caller, id)
    seat = caller.needed_seat_in(room, forfeited=True)
    if room.rematch is None:
        check_may_rematch(room.match)  # It could end before the store is asked.
        await _admit(service, caller)

    def work() -> str:
        again, token = service.store.rematch(id, seat, occupant=room.seats[seat])
        service.bots.wake(again, caller.name)
        return to_json({"id": again, "seat": seat, "token": token})

    return answer(await service.run_long(caller, "create", work))


async def _admit(service: Service, caller: Caller) -> None:
    await service.login.check_may_create(caller)
    service.rate_limit.admit(caller.address)


def _create(
    service: Service, caller: Caller, game: str, players: Any, options: Any, **seating: Any
) -> dict[str, Any]:
    match = new(service.catalog.game(game), players, options=options)
    made = add_match(service.store, service.catalog, match, caller.user, **seating)
    if seating["bots"]:
        service.bots.wake(made["id"], caller.name)
    return made
