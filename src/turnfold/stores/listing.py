"""Finding matches by index, with none of them loaded.

One index drives each query, and any other test is made on the rows that it gives. They are written
as scalar subqueries, which no planner turns into a join that reads a whole table.
"""

import json
from collections.abc import Mapping
from datetime import datetime
from types import MappingProxyType
from typing import Any, NamedTuple, get_args

from turnfold.core.codec.plain import MAX_INT
from turnfold.core.records import Result
from turnfold.core.seats import Seat
from turnfold.stores.database import Database
from turnfold.stores.room_state import STATE_COLUMNS, RoomState, Status, read_state, user_hash
from turnfold.stores.rows import read_result
from turnfold.stores.times import now, optional_datetime

_FEW_PAGES = 10
"""No more idle matches than would fill these are found by age. More are easy to find by id."""
_IDLE = """SELECT * FROM (
    SELECT match_id FROM turnfold_rooms WHERE status = ? AND idle_at <= ? ORDER BY idle_at LIMIT ?
) AS idle"""
_HAS_USER = "(SELECT 1 FROM turnfold_users WHERE match_id = d.match_id AND user_hash = ?) = 1"


class _Fields(NamedTuple):
    id: str
    """The match's id in the store."""
    game: str
    """The game's name."""
    players: tuple[str, ...]
    """The players' names, by seat."""
    status: Status
    """Either "active" or "finished"."""
    revision: int
    """The match's latest revision."""
    to_act: tuple[Seat, ...]
    """The seats that may act now."""


class Summary(_Fields):
    """A match in a listing.

    It unpacks, compares and hashes as the tuple of `id`, `game`, `players`, `status`, `revision`
    and `to_act`, which hold no secret. Do not send `users` or `metadata` to players.
    """

    result: Result | None = None
    """The result, or None until the match is over."""
    users: tuple[str | None, ...] = ()
    """The user in each seat, or None for a seat without one."""
    forfeited: tuple[Seat, ...] = ()
    """The seats whose people resigned and left a bot to play on."""
    created_at: datetime | None = None
    """When the match was added, or None if turnfold 0.1.0 added it."""
    updated_at: datetime | None = None
    """When the match last changed, or None if that was under turnfold 0.1.0."""
    metadata: Mapping[str, Any] = MappingProxyType({})
    """The match's metadata."""


def summary_of(id: str, game: str, players: str, metadata: str, state: RoomState) -> Summary:
    seats, names = state.seating.seats, tuple(json.loads(players))
    summary = Summary(id, game, names, state.status, state.revision, state.to_act)
    summary.result = read_result(state.result)
    summary.users = tuple(each.user for each in seats)
    summary.forfeited = state.seating.forfeited
    summary.created_at = optional_datetime(state.created_at)
    summary.updated_at = optional_datetime(state.updated_at)
    summary.metadata = json.loads(metadata)
    return summary


class Filters(NamedTuple):
    game: str | None
    status: Status | None
    user: str | None
    waiting_for: str | None
    idle_since: int | None


def summaries(
    database: Database, filters: Filters, newest_first: bool, after: str | None, limit: int
) -> list[Summary]:
    order = "ORDER BY found DESC" if newest_first else "ORDER BY found"
    page, values = _page(database, filters, "<" if newest_first else ">", after, limit)
    return _read(database, f"{page} {order} LIMIT ?", order, *values, limit)


def summaries_of(database: Database, id: str) -> list[Summary]:
    return _read(database, "SELECT id AS found FROM turnfold_matches WHERE id = ?", "", id)


def _read(database: Database, page: str, order: str, *values: object) -> list[Summary]:
    rows = database.read(
        f"SELECT m.id, m.game, m.players, m.metadata, {STATE_COLUMNS} FROM ({page}) AS page "
        "CROSS JOIN turnfold_matches m CROSS JOIN turnfold_rooms "
        f"WHERE m.id = found AND match_id = found {order}",
        *values,
    )
    try:
        return [
            summary_of(id, game, players, metadata, read_state(state))
            for id, game, players, metadata, *state in rows
        ]
    except Exception as error:
        raise database.fault("cannot list the matches: a row is damaged") from error


def waiting_for_bots(database: Database, idle_since: int) -> dict[str, int]:
    sql = "SELECT match_id, revision FROM turnfold_rooms WHERE waits_for_bot = 1 AND idle_at <= ?"
    return dict(database.read(f"{sql} ORDER BY idle_at", idle_since))


def overdue(database: Database) -> list[str]:
    sql = "SELECT match_id FROM turnfold_rooms WHERE due_at <= ? ORDER BY due_at"
    return [id for (id,) in database.read(sql, now())]


def _page(
    database: Database, filters: Filters, beyond: str, after: str | None, limit: int
) -> tuple[str, list[object]]:
    """A query for the ids, as the column `found`, and its values."""
    game, status, user, waiting_for, idle_since = filters
    source, id, values = "turnfold_matches", "d.id", list[object]()
    tests: dict[str, object] = {"d.status = ?": status, "d.game = ?": game}
    if (person := user if waiting_for is None else waiting_for) is not None:
        source, id = "turnfold_users", "d.match_id"
        tests = {"d.user_hash = ?": user_hash(person)}
        if waiting_for is None:
            tests["d.status = ?"] = status
        else:
            tests["d.is_waiting = 1 AND 'active' = ?"] = status or "active"
            tests[_HAS_USER] = user and user_hash(user)
    elif idle_since is not None and (idle := _few_idle(database, status, idle_since, limit)):
        (source, values), id, tests, idle_since = idle, "d.match_id", {}, None
    if source != "turnfold_matches":
        tests["(SELECT game FROM turnfold_matches WHERE id = d.match_id) = ?"] = game
    tests[f"(SELECT idle_at FROM turnfold_rooms WHERE match_id = {id}) <= ?"] = idle_since
    tests[f"{id} {beyond} ?"] = after
    given = {test: value for test, value in tests.items() if value is not None}
    sql = f"SELECT {id} AS found FROM {source} AS d WHERE {' AND '.join(given) or '1 = 1'}"
    return sql, [*values, *given.values()]


def _few_idle(
    database: Database, status: Status | None, since: int, limit: int
) -> tuple[str, list[object]] | None:
    """A subquery for all the idle matches, unless there are many."""
    most = min(limit * _FEW_PAGES, MAX_INT)
    statuses = [status] if status else get_args(Status)
    source = f"({' UNION ALL '.join([_IDLE] * len(statuses))})"
    values: list[object] = [value for each in statuses for value in (each, since, most)]
    [(count,)] = database.read(f"SELECT count(*) FROM {source} AS d", *values)
    return (source, values) if count < most else None
