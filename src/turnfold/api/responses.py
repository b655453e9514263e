"""All that the server says about a match. Each response is made from one viewer's view or log."""

from collections.abc import Container, Iterable
from datetime import datetime
from typing import Any

from turnfold.api.choices import choices_data
from turnfold.api.problems import Forbidden, TooLarge, to_json
from turnfold.core.codec.encoding import to_data
from turnfold.core.listeners import Change
from turnfold.core.match import Match
from turnfold.core.seats import HOST, SPECTATOR, Seat, Viewer
from turnfold.saves.files import Format, dumps
from turnfold.stores import Occupant, Room, Summary
from turnfold.web.explanations import progress_data
from turnfold.web.wire import Views, drawing_of, steps_data

MAX_VIEWS_BYTES = 64 << 20
_NO_SEAT = "a spectator has no seat"


def viewer_in(seat: Seat | None) -> Viewer:
    return SPECTATOR if seat is None else seat


def table_data(
    room: Room, seat: Seat | None, connected: Container[Seat], drawing: bool = False
) -> dict[str, Any]:
    match, viewer = room.match, viewer_in(seat)
    # First, since it needs the view before the latest step, and a fold is cheap only forwards.
    no_take_back = _NO_SEAT if seat is None else room.why_not_take_back(seat)
    view, request = match.view(viewer), room.undo_request
    deadlines = [each.deadline for each in room.seats if each.deadline]
    data = {
        "game": match.game.name,
        "players": match.players,
        "names": match.names,
        "seat": seat,
        "revision": match.revision,
        "to_act": match.to_act,
        "view": to_data(view),
        **choices_data(match, seat),
        "can_take_back": no_take_back is None,
        "why_not_take_back": no_take_back,
        "why_not_undo": _NO_SEAT if seat is None else room.why_not_undo(seat),
        "undo": request and request._asdict(),
        "seats": [_seat_data(each, at in connected) for at, each in enumerate(room.seats)],
        "turn_seconds": room.turn_seconds,
        "deadline": _time(min(deadlines, default=None)),
        "result": to_data(match.result),
        **progress_data(match, viewer),
        "rematch": None if seat is None else room.rematch,
        "commitment": room.commitment,
    }
    if drawing:
        data["drawing"] = drawing_of(match.game, match.names, viewer, view)
    return data


def summary_data(summary: Summary, user: str) -> dict[str, Any]:
    return {
        **summary._asdict(),
        "seat": summary.users.index(user) if user in summary.users else None,
        "result": to_data(summary.result),
        "forfeited": summary.forfeited,
        "created_at": _time(summary.created_at),
        "updated_at": _time(summary.updated_at),
    }


def log_json(
    match: Match[Any],
    viewer: Viewer,
    since: int | None,
    views: Views,
    drawing: bool = False,
    captions: bool = False,
) -> str:
    """What brings a client from that revision, or from nothing, up to date."""
    change = match.change_since(since, viewer)
    steps = steps_data(match, viewer, change.steps, views=views, drawing=drawing, captions=captions)
    return change_json(change, steps, bool(views or drawing or captions))


def change_json(change: Change, steps: Iterable[dict[str, Any]], has_views: bool = False) -> str:
    listed = steps_json(steps, has_views)
    return f'{{"revision":{change.revision},"keep":{change.keep},"steps":{listed}}}'


def steps_json(steps: Iterable[dict[str, Any]], has_views: bool) -> str:
    """It is encoded a step at a time, since no other thread runs during one call of the encoder."""
    texts, size = [], 0
    for step in steps:
        texts.append(to_json(step))
        size += len(texts[-1])
        if has_views and size > MAX_VIEWS_BYTES:
            raise TooLarge(
                f"these steps take more than {MAX_VIEWS_BYTES >> 20} MiB with their views: "
                "ask without views, or since a later revision"
            )
    return f"[{','.join(texts)}]"


def save(match: Match[Any], viewer: Viewer, format: Format, metadata: bool) -> bytes:
    return dumps(match, format, seat=viewer if match.result is None else HOST, metadata=metadata)


def allowed(match: Match[Any], caller: Viewer, wanted: Viewer | None) -> Viewer:
    """The viewer that a caller asked to see as, if they may."""
    if wanted not in (None, caller, SPECTATOR) and match.result is None:
        raise Forbidden("another seat's log is shown only once the match is over")
    return caller if wanted is None else wanted


def _seat_data(occupant: Occupant, is_connected: bool) -> dict[str, Any]:
    return {
        "kind": "bot" if occupant.bot else "person",
        "joined": occupant.joined,
        "connected": is_connected and not occupant.bot,
        "forfeited": occupant.forfeited,
        "timeouts": occupant.timeouts,
        "deadline": _time(occupant.deadline),
    }


def _time(moment: datetime | None) -> str | None:
    return None if moment is None else moment.isoformat(timespec="milliseconds")
