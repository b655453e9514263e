"""The store. Every call acts on the latest match, whichever process wrote it."""

import builtins
import re
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from types import EllipsisType
from typing import Any, Self, TypeVar, get_args

from turnfold.catalog import find_game
from turnfold.core.codec.plain import MAX_INT, as_int, as_scalar
from turnfold.core.errors import StoreError, brief, suggestion
from turnfold.core.game import Game
from turnfold.core.listeners import Change, Listener, OnError
from turnfold.core.match import Match, read_revision
from turnfold.core.records import Action, Step
from turnfold.core.seats import HOST, SPECTATOR, Seat, Viewer, read_viewer
from turnfold.stores.cache import Cache
from turnfold.stores.following import changes_after
from turnfold.stores.occupants import read_occupants, seat_with
from turnfold.stores.queries import Occupant, Queries, Status, Summary, no_such_match
from turnfold.stores.rows import RowEncoder, status_of
from turnfold.stores.stored_match import StoredMatch
from turnfold.stores.subscriptions import Subscriptions

T = TypeVar("T")

_ID = re.compile("[0-9a-f]{36}")


class Store:
    """Get one from `open_store`. It is safe to share between threads.

    When a call that changes a match returns, the change is durable.
    """

    def __init__(self, queries: Queries, games: dict[str, Game[Any]], cache: int) -> None:
        self._queries = queries
        self._games = games
        self._encoder = RowEncoder()
        load = partial(StoredMatch, queries, self._encoder, games=games)
        self._cache = Cache(cache, queries.database, load)
        self._subscriptions = Subscriptions(queries, self._cache)

    @property
    def is_in_memory(self) -> bool:
        """Whether the database lasts only until it is closed, and so never waits for a disk."""
        return self._queries.database.is_in_memory

    def add_game(self, game: object) -> None:
        """Read matches of this game from now on, though it is not installed."""
        rules = find_game(game)
        self._games[rules.name] = rules

    def add(
        self,
        match: Match[Any],
        *,
        bots: Mapping[Seat, str] | None = None,
        tokens: Mapping[Seat, str] | None = None,
    ) -> str:
        """Store a copy of a match, with a bot's name or a token for any seat. Returns its id."""
        if not isinstance(match, Match):
            raise StoreError(f"a store holds matches, not {brief(match)}")
        if match.viewer is not HOST:
            raise StoreError("this replay holds only what one viewer saw, so it cannot be stored")
        occupants = read_occupants(len(match.players), bots, tokens)
        head, rows = self._encoder.match(match)
        self._games.setdefault(match.game.name, match.game)
        id = self._new_id()
        self._queries.add(id, head, status_of(match.steps[-1]), rows, occupants)
        return id

    def get(self, id: str) -> Match[Any]:
        """A detached copy of the match as it stands. Playing on it stores nothing."""
        return self._use(id, lambda stored: stored.match.copy(), is_fresh=True)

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
        return self.submit(id, seat, action, revision=revision, key=key).steps[0]

    def submit(
        self,
        id: str,
        seat: Seat,
        action: Action | Mapping[str, Any],
        *,
        revision: int | None = None,
        key: str | None = None,
        allow_optional: bool = True,
    ) -> Change:
        """As `play`, but it returns the whole change, which has the move's own revision.

        Without `allow_optional`, an optional action that repeats no `key` raises an
        `IllegalAction` whose code is "optional_action".
        """
        return self._use(id, lambda it: it.play(seat, action, revision, key, allow_optional))

    def undo(self, id: str, *, to: int | EllipsisType = ..., revision: int | None = None) -> None:
        """As `Match.undo`. With a `revision`, only if the match is still there."""
        undo = partial(Match.undo, to=to)
        self._use(id, lambda stored: stored.at_revision(revision).go_back(undo))

    def take_back(self, id: str, seat: Seat, *, revision: int | None = None) -> None:
        """As `Match.take_back`. With a `revision`, only if the match is still there."""
        undo = partial(Match.take_back, seat=seat)
        self._use(id, lambda stored: stored.at_revision(revision).go_back(undo))

    def end(
        self,
        id: str,
        reason: str,
        winners: Iterable[Seat] = (),
        *,
        scores: Iterable[float] | None = None,
        revision: int | None = None,
    ) -> Step:
        """As `Match.end`. With a `revision`, only if the match is still there."""
        winners, scores = _repeatable(winners), _repeatable(scores)

        def end(stored: StoredMatch) -> Change:
            match = stored.at_revision(revision).match
            return stored.append(match.propose_end(reason, winners, scores=scores))

        return self._use(id, end).steps[0]

    def subscribe(
        self,
        id: str,
        listener: Listener,
        seat: Viewer,
        *,
        since: int | None = None,
        on_error: OnError | None = None,
    ) -> Callable[[], None]:
        """As `Match.subscribe`, for the changes that any process makes.

        With `since`, the listener is first told what has changed after that revision, or for 0,
        the whole log. `on_error` is told why if the subscription ends by itself.
        """
        return self._subscriptions.add(_checked(id), listener, seat, since, on_error)

    def follow(
        self, id: str, seat: Viewer = SPECTATOR, *, since: int = 0, timeout: float | None = None
    ) -> Iterator[Change]:
        """Each change after revision `since`, as this viewer may see it.

        With `since` at 0, the first change holds the whole log so far. The changes stop when the
        match is over, the store is closed, or `timeout` seconds pass without one.
        """
        timeout = as_scalar(timeout)
        if timeout is not None and not (type(timeout) in (int, float) and timeout >= 0):
            raise StoreError(f"timeout is a number of seconds, not {brief(timeout)}")
        stored, match = self._use(id, lambda it: (it, it.match.copy()), is_fresh=True)
        viewer = read_viewer(seat, len(match.players))
        start = read_revision(match, 0 if since is None else since)
        first = []
        if not start or start < stored.added_at_revision:  # No row says what happened until then.
            first, start = [match.change_since(start or None, viewer)], match.revision
        sources = self._queries, self._subscriptions
        return changes_after(*sources, id, stored.decode, viewer, first, start, timeout)

    def seat_of(self, id: str, token: str) -> Seat | None:
        """The seat that was added with this token, if any."""
        return seat_with(token, self._occupants(id))

    def bots(self, id: str) -> dict[Seat, str]:
        """The names of the match's bots, by seat."""
        return {seat: each.bot for seat, each in enumerate(self._occupants(id)) if each.bot}

    def waiting_for_bots(self) -> dict[str, int]:
        """The revision of each match in which a bot is to act, by id. None is loaded for it."""
        self._cache.trim()
        return self._queries.waiting_for_bots()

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
        if type(limit := as_int(limit)) is not int or not 0 < limit <= MAX_INT:
            raise StoreError(f"limit is a number of matches, 1 or more, not {brief(limit)}")
        start = "" if after is None else _checked(after)
        self._cache.trim()
        return self._queries.summaries(game, status, start, limit)

    def delete(self, id: str) -> None:
        """Remove a match for good."""
        self._cache.drop(_checked(id))
        self._queries.delete(id)
        self._cache.drop(id)  # Another thread may have loaded it in between.
        self._subscriptions.end(id, no_such_match(id))

    def close(self) -> None:
        self._queries.database.close()
        if not self._queries.database.pool.is_inherited:  # The listeners are the parent's.
            self._subscriptions.close()
        self._cache.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{self._queries.database.name}>"

    def _new_id(self) -> str:
        """The time orders a listing. The rest cannot be guessed, since an id admits spectators.

        A clock may be coarse, be set back or differ between machines, so the latest id counts too.
        """
        latest = self._queries.latest_id()
        now = max(time.time_ns(), int(latest[:16], 16) + 1 if _ID.fullmatch(latest) else 0)
        return f"{now:016x}{secrets.token_hex(10)}"

    def _occupants(self, id: str) -> builtins.list[Occupant]:
        """They never change, so any copy in memory will do, with no lock."""
        stored = self._cache.peek(_checked(id))
        return stored.occupants if stored else self._use(id, lambda stored: stored.occupants)

    def _use(self, id: str, work: Callable[[StoredMatch], T], *, is_fresh: bool = False) -> T:
        return self._cache.use(_checked(id), work, is_fresh)


def _checked(id: object) -> str:
    if not isinstance(id, str) or not _ID.fullmatch(id):
        raise no_such_match(id)
    return id


def _repeatable(given: Any) -> Any:
    """Work is done again if another writer comes first, and an iterator would then be empty."""
    return [*given] if isinstance(given, Iterator) else given
