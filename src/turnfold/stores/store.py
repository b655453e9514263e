"""The store. Every call acts on the latest match, whichever process wrote it."""

import builtins
import re
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self, TypeVar, get_args

from turnfold.core.codec.plain import MAX_INT
from turnfold.core.errors import Conflict, IllegalAction, StoreError, brief, suggestion
from turnfold.core.game import Game
from turnfold.core.listeners import Change
from turnfold.core.match import Match
from turnfold.core.records import Action, Step
from turnfold.core.seats import HOST, SPECTATOR, Seat, Viewer
from turnfold.stores.cache import Cache, Slot
from turnfold.stores.database import WriteConflict
from turnfold.stores.following import Followers
from turnfold.stores.queries import Occupant, Queries, Status, Summary, no_such_match
from turnfold.stores.rows import Scribe, status_of
from turnfold.stores.stored import StoredMatch

T = TypeVar("T")

_ID = re.compile("[0-9a-f]{36}")


class Store:
    """Get one from `open_store`. It is safe to share between threads.

    When a call that changes a match returns, the change is durable.
    """

    def __init__(self, tables: Queries, games: dict[str, Game[Any]], cache: int) -> None:
        self._queries = tables
        self._games = games
        self._scribe = Scribe()
        self._cache = Cache(cache)
        self._followers = Followers(tables)
        # Each is called with the match locked, after it is loaded and after every change.
        self._watchers: builtins.list[Callable[[StoredMatch], None]] = []

    def add(self, match: Match[Any]) -> str:
        """Store a copy of a match, and return its new id."""
        return self._add(match, ())

    def get(self, id: str) -> Match[Any]:
        """A detached copy of the match as it stands. Playing on it stores nothing."""
        return self._use(id, StoredMatch.detached)

    def play(
        self,
        id: str,
        seat: Seat,
        action: Action | Mapping[str, Any],
        *,
        revision: int | None = None,
        key: str | None = None,
    ) -> Step:
        """As `Match.play`. A `key` that this seat has used gets the first answer again."""
        return self._change(id, lambda match: match.play_once(seat, action, revision, key))[1]

    def undo(self, id: str, *, revision: int | None = None) -> None:
        """As `Match.undo`. With a `revision`, only if the match is still there."""
        self._change(id, Match.undo, revision)

    def take_back(self, id: str, seat: Seat, *, revision: int | None = None) -> None:
        """As `Match.take_back`. With a `revision`, only if the match is still there."""
        self._change(id, lambda match: match.take_back(seat), revision)

    def end(
        self, id: str, reason: str, winners: Iterable[Seat] = (), *, revision: int | None = None
    ) -> Step:
        """As `Match.end`. With a `revision`, only if the match is still there."""
        seats = [*winners] if isinstance(winners, Iterator) else winners  # It may be tried twice.
        return self._change(id, lambda match: match.end(reason, seats), revision)

    def follow(
        self, id: str, seat: Viewer = SPECTATOR, *, since: int = 0, timeout: float | None = None
    ) -> Iterator[Change]:
        """Each change after revision `since`, as this viewer may see it.

        With `since` at 0, the first change holds the whole log so far. The changes stop when the
        match is over, the store is closed, or `timeout` seconds pass without one.
        """
        if timeout is not None and (type(timeout) not in (int, float) or not timeout >= 0):
            raise StoreError(f"timeout is a number of seconds, not {brief(timeout)}")
        return self._use(id, lambda match: self._followers.start(match, seat, since, timeout))

    def list(
        self,
        *,
        game: str | None = None,
        status: Status | None = None,
        after: str | None = None,
        limit: int = 100,
    ) -> builtins.list[Summary]:
        """A page of matches, oldest first. For the next page, pass the last id as `after`."""
        if game is not None and not (isinstance(game, str) and game.isprintable()):
            raise StoreError(f"game is a game's name, not {brief(game)}")
        if status is not None and status not in get_args(Status):
            choices = suggestion(status, get_args(Status))
            raise StoreError(f"unknown status {brief(status)}; {choices}")
        if type(limit) is not int or not 0 < limit <= MAX_INT:
            raise StoreError(f"limit is a number of matches, 1 or more, not {brief(limit)}")
        return self._queries.summaries(
            game, status, "" if after is None else _checked(after), limit
        )

    def delete(self, id: str) -> None:
        """Remove a match for good."""
        self._queries.delete(_checked(id))
        slot = self._cache.take(id)
        with slot.lock:
            slot.match = None
        self._cache.give_back(id, slot)

    def close(self) -> None:
        self._queries.database.close()
        self._cache.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{self._queries.database.name}>"

    def _add(self, match: Match[Any], occupants: Sequence[Occupant]) -> str:
        if not isinstance(match, Match):
            raise StoreError(f"a store holds matches, not {brief(match)}")
        if match._config.viewer is not HOST:
            raise StoreError("this replay holds only what one viewer saw, so it cannot be stored")
        # The time orders a listing. The rest cannot be guessed, since an id admits spectators.
        id = f"{time.time_ns():016x}{secrets.token_hex(10)}"
        head, rows = self._scribe.match(match)
        self._queries.add(id, head, status_of(match.steps[-1]), rows, occupants)
        self._games.setdefault(match.game.name, match.game)
        return id

    def _change(self, id: str, work: Callable[[StoredMatch], T], revision: int | None = None) -> T:
        """As `_use`, for work that ends in a write, which fails if the match in memory is stale."""

        def expecting(match: StoredMatch) -> T:
            match.expect(revision)
            return work(match)

        return self._use(id, expecting, is_write=True)

    def _use(self, id: str, work: Callable[[StoredMatch], T], *, is_write: bool = False) -> T:
        """Do something with the latest match, and do it afresh if another writer comes first."""
        slot = self._cache.take(_checked(id))
        try:
            with slot.lock:
                if is_write and slot.match is not None:
                    try:
                        return work(slot.match)
                    except (Conflict, IllegalAction, WriteConflict):
                        pass  # Only the latest match may refuse.
                return self._use_latest(id, slot, work)
        finally:
            self._cache.give_back(id, slot)

    def _use_latest(self, id: str, slot: Slot, work: Callable[[StoredMatch], T]) -> T:
        refused_at = None
        while (match := self._refresh(id, slot)).revision != refused_at:
            try:
                return work(match)
            except WriteConflict:
                refused_at = match.revision
        raise self._queries.database.fault("a constraint refuses the change")

    def _refresh(self, id: str, slot: Slot) -> StoredMatch:
        match, slot.match = slot.match, None  # If this fails half-way, the match is read anew.
        if match is None or not match.catch_up():
            match = StoredMatch(self._queries, self._scribe, id, self._games, self._tell)
            self._tell(match)
        slot.match = match
        return match

    def _tell(self, match: StoredMatch) -> None:
        self._followers.wake(match.id)
        for watcher in self._watchers:
            watcher(match)


def _checked(id: object) -> str:
    if not isinstance(id, str) or not _ID.fullmatch(id):
        raise no_such_match(id)
    return id
