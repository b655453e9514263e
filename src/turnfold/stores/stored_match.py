"""A match with its rows. Each change is proposed, written, and only then made in memory.

So memory never runs ahead of the database. If a failure or an interrupt leaves it behind, that is
the same as if another process had made the change, and the next call catches up.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from turnfold.core.choices.forms import Offer
from turnfold.core.codec.plain import DataError, as_json_int
from turnfold.core.engine import read_action
from turnfold.core.errors import Conflict, IllegalAction, SaveError, StoreError, brief
from turnfold.core.game import Game
from turnfold.core.listeners import Change
from turnfold.core.match import Match, stale_revision
from turnfold.core.records import Action, Step
from turnfold.core.seats import HOST, Seat, read_seat
from turnfold.core.spec import spec_of
from turnfold.saves.reading import Reader
from turnfold.stores.queries import Queries, Row, seats_text
from turnfold.stores.rows import RowEncoder, status_of, stored_timeline, timeline_after, to_text

MAX_KEY = 200


class OptionalAction(IllegalAction):
    """The action is an optional one, and the caller allowed none."""

    code = "optional_action"


class StoredMatch:
    """It is for one thread at a time, and never leaves the store."""

    def __init__(
        self, queries: Queries, encoder: RowEncoder, id: str, games: Mapping[str, Game[Any]]
    ) -> None:
        head, rows, self.occupants = queries.load(id)
        self.id = id
        self.added_at_revision = head.added_at_revision
        self._queries = queries
        self._encoder = encoder
        self._keys = {row.retry_key: row.revision for row in rows if row.retry_key is not None}
        with self._reading():
            self._reader = reader = Reader(json.loads(head.header), games.get(head.game))
            timeline = stored_timeline(head, rows, lambda text: reader.read(json.loads(text)))
            self._folds = reader.folds()
        self.match: Match[Any] = Match(reader.config, timeline, self._folds)
        self._latest = rows[-1]

    def catch_up(self, on_change: Callable[["StoredMatch"], None]) -> bool:
        """Take in what other writers have stored. False if the database has lost what we hold."""
        rows = self._queries.rows_from(self.id, self.match.revision)
        if not rows or rows[0] != self._latest:
            return False
        for row in rows[1:]:
            with self._reading():
                step = None if row.step is None else self.decode(row.step)
                timeline = timeline_after(self.match.steps, row, step)
                self._folds.state(timeline, len(timeline), HOST)  # Refuses a step that is damaged.
            self._note(row)
            self.match = Match(self._reader.config, timeline, self._folds)
            on_change(self)
        return True

    def play(
        self,
        seat: Seat,
        action: Action | Mapping[str, Any],
        revision: int | None,
        key: str | None,
        allow_optional: bool,
    ) -> Change:
        """If the key has been used, nothing is played, and the change is the one that it made."""
        scoped = None if key is None else self._scoped(seat, key)
        if scoped is None or scoped not in self._keys:
            if not allow_optional and _is_optional(self.match, seat, action):
                raise OptionalAction(f"seat {seat} may not take an optional action now")
            return self.append(self.match.propose(seat, action, revision=revision), scoped)
        row = self._queries.row(self.id, self._keys[scoped])
        step = self.decode(row.step or "")
        if not self._repeats(action, step, row.revision):
            raise Conflict(f"seat {seat} has used the key {brief(key)} for another action")
        return Change(row.revision, row.keep, (step,))

    def append(self, step: Step, key: str | None = None) -> Change:
        """Write a proposed step, and commit it."""
        match = self.match
        self._write(
            step.index, self._encoder.step(match, step), step, match.to_act_after(step), key
        )
        match.commit(step)
        return Change(match.revision, step.index, (step,))

    def go_back(self, undo: Callable[[Match[Any]], None]) -> None:
        """The undo is tried on a copy, and made once it has been written."""
        after = self.match.copy()
        undo(after)
        self._write(len(after.steps), None, after.steps[-1], after.to_act, None)
        self.match.undo(to=len(after.steps) - 1)

    def at_revision(self, given: object) -> "StoredMatch":
        """For an undo or an end, which must not fall on a match that the caller has not seen."""
        revision = as_json_int(given)
        if revision is not None and (type(revision) is not int or revision != self.match.revision):
            raise stale_revision(self.match.revision, given)
        return self

    def decode(self, text: str) -> Step:
        """A stored step, which is not folded. It needs no lock."""
        with self._reading():
            return self._reader.decode(json.loads(text))

    def _repeats(self, action: Action | Mapping[str, Any], step: Step, revision: int) -> bool:
        """Whether this action makes the step that was stored at that revision."""
        spec, played = spec_of(type(self.match.game)), step.action
        wanted = read_action(spec, action, [played] if played else [])
        if wanted == played or not spec.has_forms or type(wanted) is not type(played):
            return wanted == played
        # A form puts a selection in order. Only the match as it was can say which form applied.
        try:
            return self._as_of(revision - 1).propose(step.seat or 0, wanted).action == played
        except IllegalAction:
            return False

    def _as_of(self, revision: int) -> Match[Any]:
        if self.match.steps.plays_since <= revision:
            return self.match.at(self.match.steps.kept_since(revision) - 1)
        head, rows, _ = self._queries.load(self.id)  # Its steps may have been undone since.
        with self._reading():
            earlier = [row for row in rows if row.revision <= revision]
            return Match(self._reader.config, stored_timeline(head, earlier, self.decode))

    def _write(
        self, keep: int, text: str | None, last: Step, to_act: Sequence[Seat], key: str | None
    ) -> None:
        row = Row(self.match.revision + 1, keep, seats_text(to_act), key, text)
        is_same_status = (last.result is None) == (self.match.result is None)
        status = None if is_same_status else status_of(last)
        self._queries.append(self.id, self._latest, row, status)
        self._note(row)

    def _note(self, row: Row) -> None:
        """Comes before the match changes, so that no key is lost. `catch_up` notices a gap."""
        if row.retry_key is not None:
            self._keys[row.retry_key] = row.revision
        self._latest = row

    def _scoped(self, seat: Seat, key: object) -> str:
        seat = read_seat(seat, len(self.match.players), IllegalAction)
        if not isinstance(key, str) or not 0 < len(key) <= MAX_KEY:
            raise IllegalAction(f"a key is text of 1 to {MAX_KEY} characters, not {brief(key)}")
        return to_text([seat, key])

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise
        except Exception as error:  # A row that was edited can fail in any way.
            cause = error if isinstance(error, (SaveError, DataError)) else "a row is damaged"
            raise self._queries.database.fault(f"cannot read match {self.id}: {cause}") from error


def _is_optional(match: Match[Any], seat: Seat, action: Action | Mapping[str, Any]) -> bool:
    """It proposes no step, so that refusing one is cheap and leaves nothing behind."""
    spec = spec_of(type(match.game))
    if "optional_actions" not in spec.hooks:
        return False
    legal = Offer(match.legal(seat), match.forms(seat))
    optional = Offer(match.optional(seat), match.forms(seat, optional=True))
    wanted = read_action(spec, action, legal.actions + optional.actions)
    return optional.includes(wanted) and not legal.includes(wanted)
