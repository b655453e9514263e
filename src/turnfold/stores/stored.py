"""A match that writes each change to the database before it makes it in memory.

If the write fails, or another writer took the revision, the match is as it was. So memory never
runs ahead of what is stored.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from turnfold.core.codec.plain import DataError
from turnfold.core.errors import Conflict, IllegalAction, SaveError, StoreError, brief
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.records import Action, Step
from turnfold.core.seats import HOST, Seat, check_seat
from turnfold.saves.reading import Reader
from turnfold.stores.queries import Occupant, Queries, Row, seats_text
from turnfold.stores.rows import Scribe, status_of, to_text

MAX_KEY = 200


class StoredMatch(Match[Any]):
    """It is for one thread at a time, and never leaves the store."""

    def __init__(
        self,
        tables: Queries,
        scribe: Scribe,
        id: str,
        games: Mapping[str, Game[Any]],
        on_change: Callable[["StoredMatch"], None],
    ) -> None:
        head, rows, occupants = tables.load(id)
        self.id = id
        self.occupants: Sequence[Occupant] = occupants
        self.added_at_revision = head.added_at_revision
        self._queries = tables
        self._scribe = scribe
        self._on_change = on_change
        self._counts: list[int] = []  # Of steps, at each revision since the match was added.
        self._keys: dict[str, int] = {}
        self._pending_key: str | None = None
        with self._reading():
            self._reader = Reader(json.loads(head.header), games.get(head.game))
            texts: list[str] = []
            plays_since = head.plays_since
            for row in rows:
                self._note(row)
                if row.step is not None:
                    texts[row.keep :] = [row.step]
                elif row.revision > head.added_at_revision:
                    plays_since = row.revision
            for text in texts:
                self._reader.read(json.loads(text))
            read = self._reader.match(self._counts[-1])
        super().__init__(read._config, read._line, read._count, rows[-1].revision, plays_since)
        self._folds = read._folds

    def catch_up(self) -> bool:
        """Take in what other writers have stored. False if the database has lost what we hold."""
        rows = self._queries.rows_from(self.id, self._revision)
        if not rows or rows[0] != self._latest:
            return False
        for row in rows[1:]:
            with self._reading():
                self._position = None
                if row.step is None:
                    super()._move_to(row.keep)
                else:
                    super()._append(self.decode(row.step))
                self._resume()
            self._note(row)
            self._on_change(self)
        return True

    def play_once(
        self, seat: Seat, action: Action | Mapping[str, Any], revision: int | None, key: str | None
    ) -> tuple[int, Step]:
        """Play, unless this key has been used. Returns the revision that the step made."""
        scoped = None if key is None else self._scoped(seat, key)
        if scoped is not None and scoped in self._keys:
            row = self._queries.row(self.id, self._keys[scoped])
            step = self.decode(row.step or "")
            if step.action != (self._position or self._resume())._read(action):
                raise Conflict(f"seat {seat} has used the key {brief(key)} for another action")
            return row.revision, step
        self._pending_key = scoped
        try:
            step = self.play(seat, action, revision=revision)
        finally:
            self._pending_key = None
        return self._revision, step

    def expect(self, revision: object) -> None:
        """For an undo or an end, which must not fall on a match that the caller has not seen."""
        if revision is not None and (type(revision) is not int or revision != self._revision):
            raise self._not_at(revision)

    def kept_since(self, revision: int | None) -> int:
        """How many of the steps that stood at that revision have stood ever since."""
        if revision is None:
            return 0
        if type(revision) is not int or not 0 <= revision <= self._revision:
            raise self._not_at(revision)
        age = revision - self.added_at_revision
        if age >= 0:
            return min(self._counts[age:])
        # The changes before it was added are unknown, but each added one step at most.
        return max(0, min(self._counts[0] + age, *self._counts))

    def detached(self) -> Match[Any]:
        line = self._line.copy()
        copy: Match[Any] = Match(self._config, line, self._count, self._revision, self._plays_since)
        copy._fold(HOST).adopt(self.state, self._count)
        return copy

    def decode(self, text: str) -> Step:
        """A stored step, which is not folded. It needs no lock."""
        with self._reading():
            data = json.loads(text)
            index, raw = data.pop("index"), data.pop("events")
            move = self._reader.move(data)
            read = self._reader.events
            events = [event for at, one in enumerate(raw) for event in read(one, at, move.version)]
        return Step(index, move.seat, move.action, tuple(events), self.game.version, move.stacked)

    def _append(self, step: Step) -> None:
        position, self._position = self._position, None  # It is already past the step.
        to_act = position.to_act if position else ()
        self._write(self._count, self._scribe.step(self, step), step, to_act)
        self._position = position
        super()._append(step)
        self._on_change(self)

    def _move_to(self, count: int) -> None:
        to_act = tuple(self.game.to_act(self._seen(HOST, count)))
        self._write(count, None, self._line[count - 1], to_act)
        super()._move_to(count)
        self._on_change(self)

    def _write(self, keep: int, text: str | None, last: Step, to_act: Sequence[Seat]) -> None:
        row = Row(self._revision + 1, keep, seats_text(to_act), self._pending_key, text)
        is_same_status = (last.result is None) == (self.result is None)
        self._queries.append(
            self.id, self._latest, row, None if is_same_status else status_of(last)
        )
        self._note(row)

    def _note(self, row: Row) -> None:
        self._latest = row
        if row.revision >= self.added_at_revision:
            self._counts.append(row.keep + (row.step is not None))
        if row.retry_key is not None:
            self._keys[row.retry_key] = row.revision

    def _scoped(self, seat: Seat, key: object) -> str:
        check_seat(seat, len(self.players), IllegalAction)
        if not isinstance(key, str) or not 0 < len(key) <= MAX_KEY:
            raise IllegalAction(f"a key is text of 1 to {MAX_KEY} characters, not {brief(key)}")
        return to_text([seat, key])

    def _not_at(self, revision: object) -> Conflict:
        return Conflict(f"the match is at revision {self._revision}, not {brief(revision)}")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise
        except Exception as error:  # A row that was edited can fail in any way.
            cause = error if isinstance(error, (SaveError, DataError)) else "a row is damaged"
            raise self._queries.database.fault(f"cannot read match {self.id}: {cause}") from error
