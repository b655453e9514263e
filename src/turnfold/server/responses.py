"""All that the server says about a match. Each response is made from one viewer's view or log."""

from collections.abc import Iterable
from typing import Any

from turnfold.core.codec.encoding import to_data
from turnfold.core.listeners import Change
from turnfold.core.match import Match
from turnfold.core.seats import HOST, SPECTATOR, Viewer
from turnfold.saves.files import Format, dumps
from turnfold.server.choices import choices_data
from turnfold.server.problems import Forbidden, TooLarge, to_json
from turnfold.web.wire import drawing_of, steps_data

MAX_VIEWS_BYTES = 64 << 20


def match_data(match: Match[Any], viewer: Viewer, drawing: bool = False) -> dict[str, Any]:
    seat = viewer if isinstance(viewer, int) else None
    view = match.view(viewer)
    data = {
        "game": match.game.name,
        "players": match.players,
        "names": match.names,
        "seat": seat,
        "revision": match.revision,
        "to_act": match.to_act,
        "view": to_data(view),
        **choices_data(match, seat),
        "can_take_back": seat is not None and match.can_take_back(seat),
        "result": to_data(match.result),
        "commitment": match.commitment,
    }
    if drawing:
        data["drawing"] = drawing_of(match.game, match.names, viewer, view)
    return data


def log_json(
    match: Match[Any], viewer: Viewer, since: int | None, views: bool, drawing: bool = False
) -> str:
    """What brings a client from that revision, or from nothing, up to date."""
    change = match.change_since(since, viewer)
    steps = steps_data(match, viewer, change.steps, views=views, drawing=drawing)
    return change_json(change, steps, views or drawing)


def change_json(change: Change, steps: Iterable[dict[str, Any]], has_views: bool = False) -> str:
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
    return f'{{"revision":{change.revision},"keep":{change.keep},"steps":[{",".join(texts)}]}}'


def save(match: Match[Any], viewer: Viewer, format: Format) -> bytes:
    return dumps(match, format, seat=viewer if match.result is None else HOST)


def allowed(match: Match[Any], caller: Viewer, wanted: Viewer | None) -> Viewer:
    """The viewer that a caller asked to see as, if they may."""
    if wanted not in (None, caller, SPECTATOR) and match.result is None:
        raise Forbidden("another seat's log is shown only once the match is over")
    return caller if wanted is None else wanted
