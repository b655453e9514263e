"""From schema 1, which had no rooms. It needs no game, and a damaged match does not stop it."""

import json
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Any

from turnfold.core.records import Result
from turnfold.stores.database import Database
from turnfold.stores.room_state import RoomState, new_stamp, result_text, room_inserts
from turnfold.stores.rows import read_seats, to_text
from turnfold.stores.seating import Occupant, Seating
from turnfold.stores.times import now

_LAST = "(SELECT {} FROM turnfold_log WHERE match_id = id ORDER BY revision DESC LIMIT 1)"
_MATCHES = f"""
    SELECT id, players, status, {_LAST.format("revision")}, {_LAST.format("to_act")},
        CASE status WHEN 'finished' THEN {_LAST.format("step")} END,
        CASE WHEN header NOT LIKE '%"metadata":{{}},"viewer":"host"}}' THEN header END
    FROM turnfold_matches WHERE id > ? ORDER BY id LIMIT 200
"""
_SET_METADATA = "UPDATE turnfold_matches SET metadata = ? WHERE id = ?"
_SEATS = "SELECT match_id, seat, token_hash, bot FROM turnfold_seats WHERE match_id BETWEEN ? AND ?"


def copy_into_rooms(database: Database, connection: Any) -> None:
    """A few matches at a time, so that memory stays flat and no one statement takes long."""
    run, after, upgraded_at = partial(database.run, connection), "", now()
    while matches := run(_MATCHES, [after])[0]:
        after, states = matches[-1][0], {}
        occupants = defaultdict[str, dict[int, Occupant]](dict)
        for id, seat, token_hash, bot in run(_SEATS, [matches[0][0], after])[0]:
            occupants[id][seat] = Occupant(bot=bot, token_hashes=(token_hash,) * bool(token_hash))
        for id, players, status, revision, to_act, step, header in matches:
            with suppress(ValueError, TypeError, LookupError):
                run(_SET_METADATA, [to_text(json.loads(header)["metadata"]), id])
            count, seats = len(occupants[id]), tuple[int, ...]()
            with suppress(ValueError, TypeError, AttributeError):
                count, seats = len(json.loads(players)), read_seats(to_act)
            result = _result_in(step) if status == "finished" else None
            seating = Seating(tuple(occupants[id].get(seat, Occupant()) for seat in range(count)))
            times = None, None, upgraded_at
            states[id] = RoomState(new_stamp(), revision or 0, seats, result, *times, seating)
        for statement in room_inserts(states):
            run(*statement)


def _result_in(step: Any) -> str | None:
    try:
        return result_text(Result(**json.loads(step)["events"][-1]["result"]))
    except Exception:  # A row that was edited can fail in any way. The match is still over.
        return "null"
