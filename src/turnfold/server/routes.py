"""The routes about matches. Each hands its work to a thread, bodies and JSON included."""

from typing import cast

from starlette.requests import Request
from starlette.responses import Response

from turnfold.core.errors import Conflict, IllegalAction, brief
from turnfold.core.seats import HOST, SPECTATOR, Viewer
from turnfold.saves.files import Format
from turnfold.server import responses
from turnfold.server.auth import seat_with, viewer_with
from turnfold.server.limits import client_at
from turnfold.server.problems import HEADERS, BadRequest, to_json
from turnfold.server.requests import (
    MOVE,
    NEW_MATCH,
    TAKE_BACK,
    body_of,
    number_in,
    switch_in,
    token_of,
)
from turnfold.server.service import Service
from turnfold.stores import Store

_JSON = "application/json"
_SAVES = {"binary": ("turnfold", "application/octet-stream"), "json": ("json", _JSON)}
_ONLOOKERS = {"all": HOST, "spectator": SPECTATOR}


async def create(request: Request) -> Response:
    service: Service = request.app.service
    raw = await body_of(request)
    service.rate_limit.admit(client_at(request.client.host if request.client else ""))
    made = await service.create(lambda: NEW_MATCH.read(raw))
    return Response(to_json(made), 201, {**HEADERS, "location": f"matches/{made['id']}"}, _JSON)


async def look(request: Request) -> Response:
    service, id, token = _call(request)
    drawing = switch_in("drawing", request.query_params.get("drawing"))

    def work(store: Store) -> str:
        return to_json(responses.match_data(store.get(id), viewer_with(token, store, id), drawing))

    return _ok(await service.read(id, work))


async def log(request: Request) -> Response:
    service, id, token = _call(request)
    query = request.query_params
    since = number_in("since", query.get("since")) or None
    views = switch_in("views", query.get("views"))
    drawing = switch_in("drawing", query.get("drawing"))
    seat = query.get("seat")
    wanted: Viewer | None = _ONLOOKERS.get(seat or "") or number_in("seat", seat)

    def work(store: Store) -> str:
        match = store.get(id)
        viewer = responses.allowed(match, viewer_with(token, store, id), wanted)
        return responses.log_json(match, viewer, since, views, drawing)

    return _ok(await service.read(id, work))


async def play(request: Request) -> Response:
    service, id, token = _call(request)
    raw = await body_of(request)

    def work(store: Store) -> int:
        seat, move = seat_with(token, store, id), MOVE.read(raw)
        try:
            return store.submit(id, seat, **move, allow_optional=False).revision
        except IllegalAction as error:
            if error.code != "optional_action":
                raise
        service.optional_limit.admit((id, seat))
        return store.submit(id, seat, **move).revision

    return _stored(await service.change(id, work))


async def take_back(request: Request) -> Response:
    service, id, token = _call(request)
    raw = await body_of(request)

    def work(store: Store) -> int:
        seat, given = seat_with(token, store, id), TAKE_BACK.read(raw)["revision"]
        while True:  # The answer is the new revision, so the old one has to be known.
            revision: int = store.get(id).revision if given is None else given
            try:
                store.take_back(id, seat, revision=revision)
                return revision + 1
            except Conflict:
                if given is not None:
                    raise

    return _stored(await service.change(id, work))


async def save(request: Request) -> Response:
    service, id, token = _call(request)
    format = request.query_params.get("format", "binary")
    if format not in _SAVES:
        raise BadRequest(f"format must be binary or json, not {brief(format)}")

    def work(store: Store) -> bytes:
        return responses.save(store.get(id), viewer_with(token, store, id), cast(Format, format))

    data = await service.read(id, work)
    extension, kind = _SAVES[format]
    disposition = f'attachment; filename="{id}.{extension}"'  # The store has vouched for the id.
    return Response(data, 200, {**HEADERS, "content-disposition": disposition}, kind)


def _call(request: Request) -> tuple[Service, str, str | None]:
    return request.app.service, request.path_params["id"], token_of(request)


def _stored(revision: int) -> Response:
    return _ok(f'{{"revision":{revision}}}')


def _ok(text: str) -> Response:
    return Response(text, 200, HEADERS, _JSON)
