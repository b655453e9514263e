"""The API's routes for one game, with no threads and no network.

Two are the site's own. The page makes a socket of them: `live` gives one push, and `advance` makes
one move for a bot or a clock.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from turnfold.api import requests, responses
from turnfold.api.catalog import Catalog
from turnfold.api.choices import why_not_data
from turnfold.api.creating import add_match
from turnfold.api.problems import Unauthorized, to_json
from turnfold.api.undoing import ask_or_answer_undo
from turnfold.catalog import EXAMPLE_KEY, is_example
from turnfold.core.errors import NotFound, brief
from turnfold.core.seats import Seat
from turnfold.site.bot_moves import make_due_move, seconds_until_due
from turnfold.site.seats import next_holder, people_in, seat_shown
from turnfold.start import new
from turnfold.stores import Room, Store
from turnfold.web.explanations import rules_data


class Request(NamedTuple):
    method: str
    path: str
    """What follows `api/`."""
    query: dict[str, str]
    body: bytes
    holder: Seat | None
    """Who has last taken the screen, in this match."""


class _Call(NamedTuple):
    store: Store
    request: Request
    room: Room
    seat: Seat | None

    @property
    def needed_seat(self) -> Seat:
        if self.seat is None:
            raise Unauthorized("only the player who has the screen can do this")
        return self.seat


def answer(store: Store, catalog: Catalog, request: Request) -> str | bytes:
    """JSON, or a save."""
    match request.method, *request.path.split("/"):
        case "GET", "games":
            return to_json([*catalog.entries.values()])
        case "GET", "matches":
            raise Unauthorized("a static site has no users, and so no list of a user's matches")
        case "POST", "matches":
            return to_json(_create(store, catalog, **requests.NEW_MATCH.read(request.body)))
        case method, "matches", id, *rest if route := _ROUTES.get((method, "/".join(rest))):
            room = store.room(id)
            return route(_Call(store, request, room, seat_shown(room, request.holder)))
    raise NotFound(f"there is no route {request.method} {brief(request.path)}")


def _create(
    store: Store, catalog: Catalog, game: str, players: Any, options: Any, **seating: Any
) -> dict[str, Any]:
    """Everyone is at the screen, so nobody is invited, and no token is given out."""
    rules = catalog.game(game)
    metadata = {EXAMPLE_KEY: True} if is_example(rules) else {}
    match = new(rules, players, options=options, metadata=metadata)
    made = add_match(store, catalog, match, None, **{**seating, "invites": False})
    return {"id": made["id"], "tokens": [None] * len(match.players)}


def _rules(call: _Call) -> str:
    return to_json(rules_data(call.room.match.game))


def _why_not(call: _Call) -> str:
    seat, action = call.needed_seat, requests.action_in(call.request.query.get("action"))
    return to_json(why_not_data(call.room.match, seat, action))


def _table(call: _Call, drawing: bool) -> dict[str, Any]:
    return responses.table_data(call.room, call.seat, people_in(call.room), drawing)


def _look(call: _Call) -> str:
    return to_json(_table(call, requests.switch_in("drawing", call.request.query.get("drawing"))))


def _log(call: _Call) -> str:
    since, views, drawing, wanted, captions = requests.log_query(call.request.query)
    viewer = responses.allowed(call.room.match, responses.viewer_in(call.seat), wanted)
    return responses.log_json(call.room.match, viewer, since, views, drawing, captions)


def _save(call: _Call) -> bytes:
    format = requests.format_in(call.request.query.get("format"))
    return responses.save(call.room.match, responses.viewer_in(call.seat), format, metadata=True)


def _live(call: _Call) -> str:
    first, room = requests.FIRST_FRAME.read(call.request.body), call.room
    since, views = first["revision"] or None, requests.views_in(first["views"])
    change = responses.log_json(room.match, responses.viewer_in(call.seat), since, views)
    rest = {
        "table": _table(call, bool(first["drawing"])),
        "next_holder": next_holder(room, call.seat),
        "due_in": seconds_until_due(room),
    }
    return f"{change[:-1]},{to_json(rest)[1:]}"


def _advance(call: _Call) -> str:
    make_due_move(call.store, call.room)
    return "{}"


def _play(call: _Call) -> str:
    move = requests.MOVE.read(call.request.body)
    return _revision(call.store.submit(call.room.id, call.needed_seat, **move).revision)


def _take_back(call: _Call) -> str:
    fields = requests.AT_REVISION.read(call.request.body)
    return _revision(call.store.take_back(call.room.id, call.needed_seat, **fields))


def _undo(call: _Call) -> str:
    fields = requests.UNDO.read(call.request.body)
    return _revision(ask_or_answer_undo(call.store, call.room.id, call.needed_seat, **fields))


def _resign(call: _Call) -> str:
    fields = requests.AT_REVISION.read(call.request.body)
    return _revision(call.store.resign(call.room.id, call.needed_seat, **fields))


def _rematch(call: _Call) -> str:
    """Everyone is at the screen, so one person accepts for all."""
    requests.NOTHING.read(call.request.body)
    seat = call.needed_seat
    for each in people_in(call.room):
        again, _ = call.store.rematch(call.room.id, each)
    return to_json({"id": again, "seat": seat, "token": None})


def _revision(revision: int) -> str:
    return to_json({"revision": revision})


_ROUTES: dict[tuple[str, str], Callable[[_Call], str | bytes]] = {
    ("GET", ""): _look,
    ("GET", "log"): _log,
    ("GET", "save"): _save,
    ("GET", "rules"): _rules,
    ("GET", "why-not"): _why_not,
    ("POST", "actions"): _play,
    ("POST", "take-back"): _take_back,
    ("POST", "undo"): _undo,
    ("POST", "resign"): _resign,
    ("POST", "rematch"): _rematch,
    ("POST", "live"): _live,
    ("POST", "advance"): _advance,
}
