"""The routes for looking at a match and playing it. Each hands its work to a thread."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeAlias

from starlette.requests import Request
from starlette.responses import Response

from turnfold.api import responses
from turnfold.api.choices import why_not_data
from turnfold.api.problems import Forbidden, Unauthorized, to_json
from turnfold.api.requests import (
    AT_REVISION,
    MOVE,
    UNDO,
    Form,
    action_in,
    format_in,
    log_query,
    switch_in,
)
from turnfold.api.undoing import ask_or_answer_undo
from turnfold.core.errors import IllegalAction
from turnfold.core.seats import Seat
from turnfold.server.auth import Caller
from turnfold.server.compression import compressed
from turnfold.server.problems import HEADERS
from turnfold.server.requests import body_of, token_of
from turnfold.server.service import Service
from turnfold.stores import Room
from turnfold.stores.seating import SeatChanged
from turnfold.web.explanations import rules_data

_Change: TypeAlias = Callable[[Service, Room, Seat, dict[str, Any]], int]
"""It gives the new revision."""

_JSON = "application/json"
_SAVES = {"binary": ("turnfold", "application/octet-stream"), "json": ("json", _JSON)}


async def look(request: Request) -> Response:
    service, caller, id = await call_of(request)
    drawing = switch_in("drawing", request.query_params.get("drawing"))
    room, seat = await service.watched(caller, id)

    def work() -> Response:
        table = responses.table_data(room, seat, service.store.connected(id), drawing)
        return compressed(request, to_json(table).encode())

    return await service.read(caller, id, work)


async def rules(request: Request) -> Response:
    service, caller, id = await call_of(request)
    room, _ = await service.watched(caller, id)
    return answer(await service.read(caller, id, lambda: to_json(rules_data(room.match.game))))


async def why_not(request: Request) -> Response:
    service, caller, id = await call_of(request)
    room = await service.room(caller, id)
    seat = caller.needed_seat_in(room)

    def work() -> str:
        action = action_in(request.query_params.get("action"))
        return to_json(why_not_data(room.match, seat, action))

    return answer(await service.read(caller, id, work))


async def log(request: Request) -> Response:
    service, caller, id = await call_of(request)
    since, views, drawing, wanted, captions = log_query(request.query_params)
    room, seat = await service.watched(caller, id)
    viewer = responses.allowed(room.match, responses.viewer_in(seat), wanted)

    def work() -> Response:
        text = responses.log_json(room.match, viewer, since, views, drawing, captions)
        return compressed(request, text.encode())

    return await service.read_log(caller, room, since, views or drawing or captions, work)


async def save(request: Request) -> Response:
    service, caller, id = await call_of(request)
    format = format_in(request.query_params.get("format"))
    room, seat = await service.watched(caller, id)
    extension, kind = _SAVES[format]
    disposition = f'attachment; filename="{id}.{extension}"'  # The store has vouched for the id.
    headers = {**HEADERS, "content-disposition": disposition}

    def work() -> Response:
        viewer = responses.viewer_in(seat)
        data = responses.save(room.match, viewer, format, service.public_metadata)
        if format == "json":
            return compressed(request, data, kind, headers)
        return Response(data, 200, headers, kind)

    return await service.run_long(caller, "large" if room.is_large else "save", work)


def play(request: Request) -> Awaitable[Response]:
    return _for_a_seat(request, MOVE, submit)


def submit(service: Service, room: Room, seat: Seat, move: dict[str, Any]) -> int:
    store, id = service.store, room.id
    try:
        return store.submit(id, seat, **move, allow_optional=False).revision
    except IllegalAction as error:
        if error.code != "optional_action":
            raise
    service.optional_limit.admit((id, seat))
    return store.submit(id, seat, **move).revision


def take_back(request: Request) -> Awaitable[Response]:
    def work(service: Service, room: Room, seat: Seat, fields: dict[str, Any]) -> int:
        return service.store.take_back(room.id, seat, **fields)

    return _for_a_seat(request, AT_REVISION, work)


def undo(request: Request) -> Awaitable[Response]:
    def work(service: Service, room: Room, seat: Seat, fields: dict[str, Any]) -> int:
        if fields["agree"] is None and fields["to"] is None:
            service.optional_limit.admit((room.id, seat))
        return ask_or_answer_undo(service.store, room.id, seat, **fields)

    return _for_a_seat(request, UNDO, work)


def resign(request: Request) -> Awaitable[Response]:
    def work(service: Service, room: Room, seat: Seat, fields: dict[str, Any]) -> int:
        return service.store.resign(room.id, seat, **fields)

    return _for_a_seat(request, AT_REVISION, work, may_seat_a_bot=True)


async def call_of(request: Request) -> tuple[Service, Caller, str]:
    service: Service = request.app.service
    caller = await service.caller(request, token_of(request))
    return service, caller, request.path_params.get("id", "")


def answer(json: str | bytes) -> Response:
    return Response(json, 200, HEADERS, _JSON)


def change_for_seat(
    service: Service,
    caller: Caller,
    id: str,
    read: Callable[[], dict[str, Any]],
    change: _Change,
    may_seat_a_bot: bool = False,
) -> int:
    """This blocks. `change` gets the fields that are `read`, and the caller's `occupant`."""

    def make_in(room: Room) -> int:
        seat = caller.needed_seat_in(room)
        revision = change(service, room, seat, {**read(), "occupant": room.seats[seat]})
        if may_seat_a_bot or any(each.bot for each in room.seats):
            service.bots.wake(id, caller.name)
        return revision

    try:  # Only the latest room may refuse. With an older one, `occupant` guards the write.
        return make_in(service.load(id, fresh=False))
    except (Unauthorized, Forbidden, SeatChanged):
        return make_in(service.load(id))


async def _for_a_seat(
    request: Request, form: Form, change: _Change, may_seat_a_bot: bool = False
) -> Response:
    raw = await body_of(request)
    service, caller, id = await call_of(request)
    read = partial(form.read, raw)
    work = partial(change_for_seat, service, caller, id, read, change, may_seat_a_bot)
    return answer(f'{{"revision":{await service.change(caller, id, raw, work)}}}')
