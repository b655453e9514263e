"""Between a match and the rows that hold it."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from turnfold.core.codec.encoding import to_data
from turnfold.core.match import Match
from turnfold.core.records import Result, Step
from turnfold.core.seats import Seat
from turnfold.core.timeline import Timeline, timeline_of
from turnfold.saves.headers import read_header
from turnfold.saves.writing import Writer

T = TypeVar("T")

# As ASCII, which a database of any encoding can hold.
to_text = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode

_REMEMBERED_CHARACTERS = 1 << 20
_LARGE_CHARACTERS = 64 << 10


class Head(NamedTuple):
    """What is written once, when a match is added."""

    game: str
    players: str
    added_at_revision: int
    plays_since: int
    header: str
    metadata: str
    """It is in the header too, which a listing does not read."""

    @property
    def is_large(self) -> bool:
        return len(self.header) > _LARGE_CHARACTERS


class Row(NamedTuple):
    """A change: keep so many steps, then append this one. An undo has none."""

    revision: int
    keep: int
    to_act: str
    retry_key: str | None
    step: str | None


class RowEncoder:
    """Writes headers and steps that are sure to load again.

    A `Writer` checks each distinct event once. Matches of one game have most events in common, so
    they share one, which is replaced before it grows large.
    """

    def __init__(self) -> None:
        self._writers: dict[tuple[type, int], Writer] = {}
        self._written = 0

    def step(self, match: Match[Any], step: Step) -> str:
        if self._written > _REMEMBERED_CHARACTERS:
            self._writers, self._written = {}, 0
        game, players = match.game, len(match.players)
        writer = self._writers.get((type(game), players))
        if writer is None:
            writer = self._writers[type(game), players] = Writer(game, players=players)
        text = to_text(writer.step(step))
        self._written += len(text)
        return text

    def match(self, match: Match[Any]) -> tuple[Head, list[Row]]:
        """A row a step, then an undo if there are steps to redo. The last has its revision."""
        header = to_data(match.header)
        read_header(header, match.game)
        changes: list[tuple[int, str | None]]
        changes = [(step.index, self.step(match, step)) for step in match.steps + match.redo_steps]
        if match.can_redo:
            changes.append((len(match.steps), None))
        numbered = enumerate(changes, match.revision + 1 - len(changes))
        rows = [Row(revision, keep, "", None, step) for revision, (keep, step) in numbered]
        rows[-1] = rows[-1]._replace(to_act=seats_text(match.to_act))
        revisions = match.revision, match.steps.plays_since
        players, text, metadata = map(to_text, (match.players, header, header["metadata"]))
        return Head(match.game.name, players, *revisions, text, metadata), rows


def stored_timeline(head: Head, rows: list[Row], read: Callable[[str], Step]) -> Timeline[Step]:
    """Reads the steps in order, and none that has been replaced."""
    texts: list[str] = []
    for row in rows:
        if row.step is not None:
            texts[row.keep :] = [row.step]
    added = [row for row in rows if row.revision <= head.added_at_revision]
    blanks = ["" for row in added if row.step is not None]  # All alike, so none causes a copy.
    count = added[-1].keep + (added[-1].step is not None)
    timeline = timeline_of(blanks, count, added[-1].revision, head.plays_since)
    for row in rows[len(added) :]:
        timeline = timeline_after(timeline, row, None if row.step is None else "")
    return timeline.with_items([*map(read, texts)])


def timeline_after(timeline: Timeline[T], row: Row, step: T | None) -> Timeline[T]:
    fits = 0 < row.keep < len(timeline) if step is None else row.keep == len(timeline)
    if not fits or row.revision != timeline.revision + 1:
        raise ValueError("this row does not follow the one before it")
    return timeline.undone(row.keep) if step is None else timeline.with_step(step)


def seats_text(seats: Iterable[Seat]) -> str:
    return f" {' '.join(map(str, seats))} "


def read_seats(text: str) -> tuple[Seat, ...]:
    return tuple(map(int, text.split()))


def read_result(text: str | None) -> Result | None:
    data = text and json.loads(text)
    return Result(**data) if data else None
