"""From a match to its rows, which hold only what one viewer saw."""

from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from turnfold.core.codec.encoding import to_data
from turnfold.core.header import viewer_data
from turnfold.core.match import Match
from turnfold.core.records import Action, Event
from turnfold.core.seats import HOST, Viewer

Row: TypeAlias = dict[str, Any]

STEP_COLUMNS = "match", "game", "step", "seat", "player", "type", "data"
EVENT_COLUMNS = "match", "game", "step", "event", "type", "data"
_MATCH_COLUMNS = (
    *("match", "game", "source", "viewer", "status", "steps", "seats", "winners", "reason"),
    *("rules_version", "options", "seed", "metadata", "created_at", "updated_at"),
)


class Source(NamedTuple):
    """Where a match came from: a file's path, or its id and times in a store."""

    name: str
    created_at: datetime | None = None
    updated_at: datetime | None = None


class MatchRows(NamedTuple):
    """A row lacks the columns in which it has no value."""

    match: Row
    steps: list[Row]
    events: list[Row]


def match_columns(seats: int) -> list[str]:
    by_seat = [f"{what}_{seat}" for seat in range(seats) for what in ("player", "score", "won")]
    return [*_MATCH_COLUMNS, *by_seat]


def rows_of(match: Match[Any], number: int, source: Source, viewer: Viewer) -> MatchRows:
    """`number` is what joins the tables. The match must hold all that the viewer saw."""
    key = {"match": number, "game": match.game.name}
    rows = MatchRows(key | _source_cells(source) | _match_cells(match, viewer), [], [])
    for step in match.log(viewer):
        place = {**key, "step": step.index}
        player = None if step.seat is None else match.players[step.seat]
        rows.steps.append({**place, "seat": step.seat, "player": player, **_cells(step.action)})
        for at, event in enumerate(step.events):
            rows.events.append({**place, "event": at, **_cells(event)})
    return rows


def _source_cells(source: Source) -> Row:
    name, created, updated = source
    return {
        "source": name.encode(errors="backslashreplace").decode(),  # A path may be any bytes.
        "created_at": created and created.isoformat(timespec="microseconds"),
        "updated_at": updated and updated.isoformat(timespec="microseconds"),
    }


def _match_cells(match: Match[Any], viewer: Viewer) -> Row:
    header, result = match.header, match.result
    row: Row = {
        "viewer": "all" if viewer is HOST else str(viewer_data(viewer)),
        "status": "finished" if result else "unfinished",
        "steps": len(match.steps),
        "seats": len(match.players),
        "winners": [match.players[seat] for seat in result.winners] if result else [],
        "rules_version": header.rules_version,
        "options": header.options,
    }
    row |= {f"player_{seat}": name for seat, name in enumerate(match.players)}
    if viewer is HOST:
        row["metadata"] = header.metadata
        row["seed"] = header.seed if result else None  # It tells every card that is to come.
    if result:
        row["reason"] = result.reason
        for seat, score in enumerate(result.scores):
            row |= {f"score_{seat}": score, f"won_{seat}": int(seat in result.winners)}
    return row


def _cells(record: Action | Event | None) -> Row:
    """The fields share one column, since two kinds of record may use one name for unlike values."""
    if record is None:
        return {}
    data = to_data(record)
    return {"type": data.pop("type"), "data": data}
