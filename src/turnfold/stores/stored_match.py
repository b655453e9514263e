"""A match with its rows. Each change is proposed, written, and only then made in memory.

So memory never runs ahead of the database. If a failure or an interrupt leaves it behind, that is
the same as if another process had made the change, and the next call catches up. `state` is
always assigned last, since it is what lets a write through.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from turnfold.core.choices.forms import Offer, is_only_optional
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
from turnfold.stores import clocks, feed
from turnfold.stores.database import Statement
from turnfold.stores.queries import Queries, log_row
from turnfold.stores.room_state import RoomState, new_stamp
from turnfold.stores.rows import (
    Row,
    RowEncoder,
    seats_text,
    stored_timeline,
    timeline_after,
    to_text,
)
from turnfold.stores.seating import Occupant, SeatChanged, Seating, UndoRequest

MAX_KEY = 200


class OptionalAction(IllegalAction):
    """The action is an optional one, and the caller allowed none."""

    code = "optional_action"


class StoredMatch:
    """It is for one thread at a time, and never leaves the store."""

    def __init__(
        self, queries: Queries, encoder: RowEncoder, id: str, games: Mapping[str, Game[Any]]
    ) -> None:
        head, rows, self.state = queries.load(id)
        self.id = id
        self.head = head
        self._queries = queries
        self._encoder = encoder
        self._keys = {row.retry_key: row.revision for row in rows if row.retry_key is not None}
        with self._reading():
            self._reader = reader = Reader(json.loads(head.header), games.get(head.game))
            timeline = stored_timeline(head, rows, lambda text: reader.read(json.loads(text)))
            if timeline.revision != self.state.revision:
                raise ValueError("the last rows are missing")
            self._folds = reader.folds()
        self.match: Match[Any] = Match(reader.config, timeline, self._folds)
        self.commitment = self.match.commitment  # It takes long if the options are large.
        self._latest = rows[-1]

    @property
    def seating(self) -> Seating:
        return self.state.seating

    def catch_up(self, on_change: Callable[["StoredMatch"], None]) -> bool:
        """Take in what other writers have stored. False if the database has lost what we hold."""
        if (state := self._queries.state(self.id, self.state)) is self.state:
            return True
        rows = self._queries.rows_from(self.id, self.match.revision, state.revision)
        if not rows or rows[0] != self._latest:
            return False
        # This comes first, so that no step is told to one who has lost the seat.
        self.state = self.state._replace(seating=state.seating)
        for row in rows[1:]:
            with self._reading():
                step = None if row.step is None else self.decode(row.step)
                timeline = timeline_after(self.match.steps, row, step)
                self._folds.state(timeline, len(timeline), HOST)  # Refuses a step that is damaged.
            self._note(row)
            self.match = Match(self._reader.config, timeline, self._folds)
            on_change(self)
        self.state = state
        return self.match.revision == state.revision

    def at_revision(self, given: object) -> "StoredMatch":
        """For an undo or an end, which must not fall on a match that the caller has not seen."""
        revision = as_json_int(given)
        if revision is not None and (type(revision) is not int or revision != self.match.revision):
            raise stale_revision(self.match.revision, given)
        return self

    def seat(self, given: object, occupant: Occupant | None = None) -> Seat:
        """A seat of the match, which must still be held by `occupant` if there is one."""
        seat = read_seat(given, len(self.match.players), IllegalAction)
        if occupant is not None and (error := self.why_not_held(seat, occupant)):
            raise error
        return seat

    def why_not_held(self, seat: Seat, occupant: Occupant) -> SeatChanged | None:
        return self.seating.why_not_held(seat, occupant)

    def decode(self, text: str) -> Step:
        """A stored step, which is not folded. It needs no lock."""
        with self._reading():
            return self._reader.decode(json.loads(text))

    # Adding a step.

    def play(
        self,
        seat: Seat,
        action: Action | Mapping[str, Any],
        revision: int | None,
        key: str | None,
        allow_optional: bool,
    ) -> Change:
        """If the key has been used, nothing is played, and the change is the one that it made."""
        scoped = None if key is None else _scoped(seat, key)
        if scoped is None or scoped not in self._keys:
            if not allow_optional and _is_optional(self.match, seat, action):
                raise OptionalAction(f"seat {seat} may not take an optional action now")
            return self.append(self.match.propose(seat, action, revision=revision), scoped)
        row = self._queries.row(self.id, self._keys[scoped])
        step = self.decode(row.step or "")
        if not self._repeats(action, step, row.revision):
            raise Conflict(f"seat {seat} has used the key {brief(key)} for another action")
        return Change(row.revision, row.keep, (step,))

    def append(self, step: Step, key: str | None = None, seating: Seating | None = None) -> Change:
        """Write a proposed step, and commit it."""
        match, is_optional = self.match, self.match.is_optional(step)
        state = self.state.changed(seating or self.seating_after(step, is_optional), is_optional)
        state = state.after(match.to_act_after(step), step.result)
        self._write(state, step.index, key, self._encoder.step(match, step))
        match.commit(step)
        self.state = state
        return Change(match.revision, step.index, (step,))

    def seating_after(self, step: Step, is_optional: bool = False) -> Seating:
        seating, mover = self.seating, None if is_optional else step.seat
        if step.result or (mover is not None and seating.undo_request):
            has_ended = seating.has_ended or step.result is not None
            seating = seating._replace(has_ended=has_ended, undo_request=None)
        if mover is not None and seating.seats[mover].invited:  # To move is to accept a rematch.
            seating = seating.with_seat(mover, invited=bool(seating.seats[mover].invite_hash))
        return clocks.after_step(seating, self.match.to_act_after(step), step.seat, is_optional)

    # Going back. Each is tried on a copy, and made once it has been written.

    def undo(self, to: Any = ...) -> None:
        after = self.match.copy()
        after.undo(to=to)
        self._go_back(after, clocks.after_undo(self.seating, after.to_act), is_idle=False)

    def take_back(self, seat: Seat) -> None:
        if reason := clocks.why_not_take_back(self.seating, self.match, seat):
            raise IllegalAction(f"seat {seat} cannot take back: {reason}")
        after, is_optional = self.match.copy(), self.match.is_optional(self.match.steps[-1])
        after.undo()
        self._go_back(after, clocks.after_take_back(self.seating, after.to_act), is_optional)

    def settle(self, request: UndoRequest | None) -> None:
        """Keep a request for an undo, or carry it out if nobody is left to answer."""
        if request and not request.waiting_for:
            self.undo(request.to)
        elif request != self.seating.undo_request:
            self.keep(self.seating._replace(undo_request=request))

    # Changing the seating alone.

    def reseat(self, seating: Seating) -> None:
        """A seat has a new occupant, which the feed tells."""
        seating = clocks.with_deadlines(seating._replace(earlier_clocks=()), self.state.to_act)
        state = self.state.changed(seating)
        self._queries.update(self.id, self.state, state, [feed.record(self.id, state)])
        self.state = state

    def keep(self, seating: Seating, also: Sequence[Statement] = ()) -> None:
        """Write what is no change to the match, nor to who plays it."""
        state = self.state._replace(stamp=new_stamp(), seating=seating)
        self._queries.update(self.id, self.state, state, also)
        self.state = state

    def _go_back(self, after: Match[Any], seating: Seating, is_idle: bool) -> None:
        last = after.steps[-1].index
        seating = seating._replace(
            undo_floor=min(seating.undo_floor, last),
            undo_request=seating.undo_request if is_idle else None,
        )
        state = self.state.changed(seating, is_idle).after(after.to_act, None)
        self._write(state, last + 1, None, None)
        self.match.undo(to=last)
        self.state = state

    def _write(self, state: RoomState, keep: int, key: str | None, step: str | None) -> None:
        id, row = self.id, Row(state.revision, keep, seats_text(state.to_act), key, step)
        self._queries.update(id, self.state, state, [log_row(id, row), feed.record(id, state)])
        self._note(row)

    def _note(self, row: Row) -> None:
        """Comes before the match changes, so that no key is lost. `catch_up` notices a gap."""
        if row.retry_key is not None:
            self._keys[row.retry_key] = row.revision
        self._latest = row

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
    return is_only_optional(wanted, legal, optional)


def _scoped(seat: Seat, key: object) -> str:
    if not isinstance(key, str) or not 0 < len(key) <= MAX_KEY:
        raise IllegalAction(f"a key is text of 1 to {MAX_KEY} characters, not {brief(key)}")
    return to_text([seat, key])
