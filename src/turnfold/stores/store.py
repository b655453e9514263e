"""The store. Every call acts on the latest match, whichever process wrote it."""

import builtins
import re
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from types import EllipsisType
from typing import Any, Self, TypeVar, get_args

from turnfold.catalog import find_game
from turnfold.core.codec.plain import MAX_INT, as_int, as_scalar
from turnfold.core.errors import IllegalAction, SetupError, StoreError, brief, suggestion
from turnfold.core.game import Game
from turnfold.core.listeners import Change, Listener, OnError
from turnfold.core.match import Match, is_sampled, read_revision
from turnfold.core.records import Action, Step
from turnfold.core.seats import HOST, SPECTATOR, Seat, Viewer, read_viewer
from turnfold.start import new
from turnfold.stores import clocks, consent, feed, listing, seat_changes
from turnfold.stores.cache import Cache
from turnfold.stores.database import Statement
from turnfold.stores.feed import FeedRecord
from turnfold.stores.following import changes_after
from turnfold.stores.listing import Filters, Summary
from turnfold.stores.occupants import hash_of, new_token, read_bot, read_occupants, read_user
from turnfold.stores.presence import Presence
from turnfold.stores.queries import Queries, match_inserts, no_such_match
from turnfold.stores.room import Room
from turnfold.stores.room_state import RoomState, Status, new_stamp, result_text
from turnfold.stores.rows import RowEncoder
from turnfold.stores.seating import Occupant, Seating
from turnfold.stores.stored_match import StoredMatch
from turnfold.stores.subscriptions import Subscriptions
from turnfold.stores.times import now, read_time

T = TypeVar("T")

_ID = re.compile("[0-9a-f]{36}")


class Store:
    """A database of live matches. Get one from `open_store`.

    When a call that changes a match returns, the change is durable. Threads may share a store: it
    holds up to eight connections, which they get in the order in which they ask. An unknown id
    raises `NotFound`, and a failure of the database raises `StoreError`.

    A call that is given `revision` raises `Conflict` unless the match is still at that revision.

    `occupant` guards a request that is under way while a seat changes hands. Pass the `Occupant`
    from `Room.seats` that you authenticated. If the seat has a new one, the call raises a
    `Conflict` whose `code` is "seat_changed".
    """

    def __init__(self, queries: Queries, games: dict[str, Game[Any]], cache: int) -> None:
        self._queries = queries
        self._games = games
        self._encoder = RowEncoder()
        load = partial(StoredMatch, queries, self._encoder, games=games)
        self._cache = Cache(cache, queries.database, load)
        self._subscriptions = Subscriptions(queries, self._cache)
        self._presence = Presence(queries.database)

    @property
    def is_in_memory(self) -> bool:
        """Whether the database lasts only until it is closed, and so never waits for a disk."""
        return self._queries.database.is_in_memory

    def add_game(self, game: object) -> None:
        """Let the store read matches of a game that is not installed."""
        rules = find_game(game)
        self._games[rules.name] = rules

    def add(
        self,
        match: Match[Any],
        *,
        users: Sequence[str | None] | None = None,
        bots: Mapping[Seat, str] | None = None,
        tokens: Mapping[Seat, str] | None = None,
        invites: Mapping[Seat, str] | None = None,
        turn_seconds: float | None = None,
        undo: bool = False,
    ) -> str:
        """Store a copy of a match, with its revision and redo steps, and return an unguessable id.

        `users` is a list by seat of your app's own identifiers, each of up to 1,000 characters or
        None. A user may hold only one seat of a match.

        `bots`, `tokens` and `invites` are dicts by seat. The server plays each bot by its name, or
        at random if it does not know the name. A token or an invitation code has at least 22
        characters. Only its unsalted hash is stored, so generate it at random, or use `issue_token`
        and `invite`.

        `turn_seconds` is how long a person has for each decision. `undo` allows `ask_undo`.
        """
        if not isinstance(match, Match):
            raise StoreError(f"a store holds matches, not {brief(match)}")
        if match.viewer is not HOST:
            raise StoreError("this replay holds only what one viewer saw, so it cannot be stored")
        if is_sampled(match):
            raise StoreError("this line goes on from a sample, so only its study can hold it")
        if not isinstance(undo, bool):
            raise SetupError(f"undo is True or False, not {brief(undo)}")
        seats = read_occupants(len(match.players), users, bots, tokens, invites)
        seating = Seating(seats, clocks.read_turn_seconds(turn_seconds), undo, bool(match.result))
        id, statements = self._addition(match, seating)
        self._games.setdefault(match.game.name, match.game)
        self._queries.database.write(*statements)
        return id

    def get(self, id: str) -> Match[Any]:
        """Return a detached copy of the match. Playing on it stores nothing."""
        return self._use(id, lambda stored: stored.match.copy(), is_fresh=True)

    def room(self, id: str, *, fresh: bool = True) -> Room:
        """Return the match together with who holds each seat.

        With `fresh=False`, a cached copy may be used, which may lack another process's changes.
        """
        return self._use(id, Room, is_fresh=fresh)

    def delete(self, id: str) -> None:
        """Remove a match permanently. Its records in the feed remain."""
        self._cache.drop(_checked(id))
        self._queries.delete(id)
        self._cache.drop(id)  # Another thread may have loaded it in between.
        self._subscriptions.end(id, no_such_match(id))

    # Playing.

    def play(
        self,
        id: str,
        seat: Seat,
        action: Action | Mapping[str, Any],
        *,
        revision: int | None = None,
        key: str | None = None,
    ) -> Step:
        """Make a move, as `Match.play` does. The step that is returned holds every secret.

        Of two writers who play at the same `revision`, one gets `Conflict`, except that another
        seat's simultaneous move does not make yours stale. Without `revision`, the move is tried
        against the latest state of the match.

        `key` makes a retry safe. It is text of up to 200 characters, scoped to the match and the
        seat. A repeat gets the first answer and changes nothing, even after a restart or an undo of
        that move. The same key with another action is a `Conflict`, but two selections that differ
        only in their order are the same action. A refused move does not use up its key.
        """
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
        occupant: Occupant | None = None,
    ) -> Change:
        """Make a move as `play` does, and return the whole change, with the move's own revision.

        The store sets no limit on optional actions. With `allow_optional=False`, one that repeats
        no `key` raises an `IllegalAction` whose `code` is "optional_action". An app can then apply
        its own rate limit, as the server does, and submit the action again.
        """
        return self._use(
            id, lambda it: it.play(it.seat(seat, occupant), action, revision, key, allow_optional)
        )

    def undo(self, id: str, *, to: int | EllipsisType = ..., revision: int | None = None) -> None:
        """Go back as `Match.undo` does, without asking the players."""
        self._use(id, lambda stored: stored.at_revision(revision).undo(to))

    def take_back(
        self, id: str, seat: Seat, *, revision: int | None = None, occupant: Occupant | None = None
    ) -> int:
        """Withdraw the seat's latest step, as `Match.take_back` does. Returns the new revision."""
        return self._for_seat(id, seat, revision, occupant, StoredMatch.take_back)

    def ask_undo(
        self, id: str, seat: Seat, *, revision: int | None = None, occupant: Occupant | None = None
    ) -> int:
        """Ask the other people to go back to the seat's last decision. Returns the revision.

        The match must have been added with `undo=True`, and must never have ended. Bots always
        agree. The request lapses at the next move, but not at an optional action. It cannot go back
        past a time-out or a change of occupant.
        """

        def ask(stored: StoredMatch, seat: Seat) -> None:
            stored.settle(consent.asked(stored.seating, stored.match, seat))

        return self._for_seat(id, seat, revision, occupant, ask)

    def answer_undo(
        self,
        id: str,
        seat: Seat,
        agree: bool,
        *,
        to: int | None = None,
        revision: int | None = None,
        occupant: Occupant | None = None,
    ) -> int:
        """Agree to the pending request for an undo, or refuse it. Returns the revision.

        One refusal ends the request, so the seat that asked withdraws it by refusing. With `to`,
        the answer counts only for a request to go back to that step.
        """

        def answer(stored: StoredMatch, seat: Seat) -> None:
            stored.settle(consent.answered(stored.seating, seat, agree, to))

        return self._for_seat(id, seat, revision, occupant, answer)

    def resign(
        self, id: str, seat: Seat, *, revision: int | None = None, occupant: Occupant | None = None
    ) -> int:
        """Resign a seat. Returns the revision.

        In a match of two, or if no person would be left, the match ends with the game's
        `result_on_resigning`, less any winner who has forfeited. Otherwise the seat is forfeited,
        its token stops working, and the `ismcts` bot plays on.
        """
        return self._for_seat(id, seat, revision, occupant, seat_changes.resign)

    def time_out(
        self,
        id: str,
        seat: Seat,
        action: Action | Mapping[str, Any],
        *,
        revision: int | None = None,
    ) -> int:
        """Play `action` for a seat whose deadline has passed. Returns the revision.

        At the third time-out in a row, the seat resigns instead. If several processes try, one
        succeeds and the rest get `Conflict`.
        """
        move = partial(seat_changes.time_out, action=action, revision=revision)
        return self._for_seat(id, seat, None, None, move)

    def end(
        self,
        id: str,
        reason: str,
        winners: Iterable[Seat] = (),
        *,
        scores: Iterable[float] | None = None,
        revision: int | None = None,
    ) -> Step:
        """End the match early, as `Match.end` does."""
        winners, scores = _repeatable(winners), _repeatable(scores)

        def end(stored: StoredMatch) -> Change:
            match = stored.at_revision(revision).match
            return stored.append(match.propose_end(reason, winners, scores=scores))

        return self._use(id, end).steps[0]

    def rematch(self, id: str, seat: Seat, *, occupant: Occupant | None = None) -> tuple[str, str]:
        """Offer or accept a finished match's one rematch. Returns its id and the seat's token.

        A seat also accepts by moving in it. The rematch has a fresh seed, and the same game,
        options, metadata, names, users, bots, clock and `undo`.
        """

        def make(stored: StoredMatch) -> tuple[str, Occupant]:
            match, seating = stored.match, stored.seating
            seats = tuple(map(seat_changes.in_a_rematch, seating.seats))
            if (own := seats[stored.seat(seat, occupant)]).bot:
                raise IllegalAction(f"seat {seat} is a bot's, and a bot needs no rematch")
            if seating.rematch:
                return seating.rematch, own
            seat_changes.check_may_rematch(match)
            again = new(match.game, match.players, metadata=match.header.metadata)
            fresh = Seating(seats, seating.turn_seconds, seating.allows_undo)
            rematch, statements = self._addition(again, fresh)
            stored.keep(seating._replace(rematch=rematch), statements)
            return rematch, own

        (rematch, own), token = self._use(id, make, is_fresh=True), new_token()
        accept = partial(seat_changes.accept_rematch, user=own.user, token=token)
        self._for_seat(rematch, seat, None, None, accept)
        return rematch, token

    # Who holds a seat.

    def set_seat(
        self, id: str, seat: Seat, *, user: str | None = None, bot: str | None = None
    ) -> None:
        """Give a seat to a user, a bot or nobody. Its old token stops working at once."""
        if user is not None and bot is not None:
            raise SetupError("a seat has a user or a bot, not both")
        occupant = Occupant(
            None if user is None else read_user(user), None if bot is None else read_bot(bot)
        )
        self._for_seat(id, seat, None, None, partial(seat_changes.replace, occupant=occupant))

    def issue_token(self, id: str, seat: Seat) -> str:
        """Return a new token, which replaces the seat's token, invitation or bot at once.

        The seat keeps its user, and their clock runs on.
        """
        token = new_token()
        self._for_seat(id, seat, None, None, partial(seat_changes.give_token, token=token))
        return token

    def invite(self, id: str, seat: Seat) -> str:
        """Empty a seat, revoke its token, and return a code with which one person can `join`."""
        code = new_token()
        occupant = Occupant(invited=True, invite_hash=hash_of(code))
        self._for_seat(id, seat, None, None, partial(seat_changes.replace, occupant=occupant))
        return code

    def join(self, id: str, invite: str, *, user: str | None = None) -> tuple[Seat, str]:
        """Use up an invitation. Returns its seat and a token for that seat.

        A wrong code raises `NotFound`. A used code, a user who already has a seat, or a finished
        match raises `Conflict`.
        """
        token, user = new_token(), None if user is None else read_user(user)
        join = partial(seat_changes.join, invite=invite, user=user, token=token)
        return self._use(id, join, is_fresh=True), token

    def mark_connected(self, id: str, seat: Seat) -> Callable[[], None]:
        """Count the seat as connected until the function that is returned is called.

        Other processes learn of it within about 0.1 seconds, and of this process's death within 30.
        """
        return self._presence.add(id, self._use(id, lambda stored: stored.seat(seat)))

    def connected(self, id: str) -> tuple[Seat, ...]:
        """Return the seats that any process has marked as connected."""
        return self._presence.seats(_checked(id))

    # Hearing of changes.

    def subscribe(
        self,
        id: str,
        listener: Listener,
        seat: Viewer,
        *,
        since: int | None = None,
        on_error: OnError | None = None,
        occupant: Occupant | None = None,
        on_room: Callable[[], object] | None = None,
    ) -> Callable[[], None]:
        """Call `listener` with each durable change by any process, as the viewer `seat` sees it.

        Returns a function that unsubscribes. With `since`, the listener first gets what has changed
        after that revision, or for 0, the whole log.

        If the match is deleted or cannot be read, the store is closed, or `occupant` loses the
        seat, the subscription ends and `on_error` is called with the reason. `on_room()` is called
        when the `Room` may have changed without a new step.

        This store's changes are announced at once, and a thread polls for other processes' changes
        20 times a second. A match's listeners are called in order and one at a time, in that thread
        or in one that called the store. No lock is held, so they may call the store.
        """
        return self._subscriptions.add(
            _checked(id), listener, seat, since, on_error, occupant, on_room
        )

    def follow(
        self, id: str, seat: Viewer = SPECTATOR, *, since: int = 0, timeout: float | None = None
    ) -> Iterator[Change]:
        """Iterate over the changes after revision `since`, as the viewer `seat` sees them.

        With `since` at 0, the first change holds the whole log so far. The iteration stops when the
        match is over, the store is closed, or `timeout` seconds pass without a change.
        """
        timeout = as_scalar(timeout)
        if timeout is not None and not (type(timeout) in (int, float) and timeout >= 0):
            raise StoreError(f"timeout is a number of seconds, not {brief(timeout)}")
        stored, match = self._use(id, lambda it: (it, it.match.copy()), is_fresh=True)
        viewer = read_viewer(seat, len(match.players))
        start = read_revision(match, 0 if since is None else since)
        first = []
        if not start or start < stored.head.added_at_revision:  # No row covers that time.
            first, start = [match.change_since(start or None, viewer)], match.revision
        sources = self._queries, self._subscriptions
        return changes_after(*sources, id, stored.decode, viewer, first, start, timeout)

    def changes(self, after: int = 0, *, limit: int = 100) -> builtins.list[FeedRecord]:
        """Return a page of the feed, which records the changes to all matches in commit order.

        For the next page, pass the last record's `position` as `after`. Adding a match makes a
        record. So does a seat's new occupant, with the same revision and result as before.
        `ask_undo` and `delete` make none.

        On PostgreSQL the reader assigns positions to new records, so it needs permission to write.
        """
        if type(after := as_int(after)) is not int or not 0 <= after <= MAX_INT:
            raise StoreError(f"after is a position in the feed, 0 or more, not {brief(after)}")
        return feed.page(self._queries.database, after, _limit(limit, "records"))

    # Finding matches. None is loaded for it.

    def summary(self, id: str) -> Summary:
        """Return one match's `Summary`, without loading the match."""
        for summary in listing.summaries_of(self._queries.database, _checked(id)):
            return summary
        raise no_such_match(id)

    def list(
        self,
        *,
        game: str | None = None,
        status: Status | None = None,
        user: str | None = None,
        waiting_for: str | None = None,
        idle_since: datetime | None = None,
        newest_first: bool = False,
        after: str | None = None,
        limit: int = 100,
    ) -> builtins.list[Summary]:
        """Return a page of the matches that pass every filter, oldest first. None is loaded.

        `status` is "active" or "finished". `user` selects the matches in which that user has a
        seat, and `waiting_for` those in which they are to act. `idle_since` is an aware `datetime`,
        and selects those that have not changed since then, apart from optional actions. For the
        next page, pass the last id as `after`.

        Pages are read by index, but two kinds take longer in a larger store. With a user or
        `idle_since`, `game` is tested match by match. And if more than ten pages of matches are
        idle, the busy ones between and after them are skipped one by one.
        """
        if game is not None and not (isinstance(game, str) and game.isprintable()):
            raise StoreError(f"game is a game's name, not {brief(game)}")
        if status is not None and status not in get_args(Status):
            choices = suggestion(status, get_args(Status))
            raise StoreError(f"unknown status {brief(status)}; {choices}")
        filters = Filters(
            game,
            status,
            None if user is None else read_user(user, StoreError),
            None if waiting_for is None else read_user(waiting_for, StoreError),
            None if idle_since is None else read_time("idle_since", idle_since),
        )
        limit, start = _limit(limit, "matches"), None if after is None else _checked(after)
        self._cache.trim()
        return listing.summaries(self._queries.database, filters, bool(newest_first), start, limit)

    def waiting_for_bots(self, *, idle_since: datetime | None = None) -> dict[str, int]:
        """Return the revision of each match in which a bot is to act, by id.

        `idle_since` filters them as it does in `list`.
        """
        since = MAX_INT if idle_since is None else read_time("idle_since", idle_since)
        self._cache.trim()
        return listing.waiting_for_bots(self._queries.database, since)

    def overdue(self) -> builtins.list[str]:
        """Return the ids of the matches in which a deadline has passed, the longest ago first."""
        return listing.overdue(self._queries.database)

    def close(self) -> None:
        """Close the connections and end every subscription. Leaving a `with` block does this."""
        database = self._queries.database
        is_own = not database.pool.is_inherited  # After a fork, the listeners are the parent's.
        try:
            if is_own:
                self._presence.close()
        finally:
            database.close()
        if is_own:
            self._subscriptions.close()
        self._cache.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{self._queries.database.name}>"

    def _addition(self, match: Match[Any], seating: Seating) -> tuple[str, Sequence[Statement]]:
        head, rows = self._encoder.match(match)
        id, at, result = self._new_id(), now(), result_text(match.result)
        seating = clocks.with_deadlines(seating, match.to_act)
        state = RoomState(new_stamp(), match.revision, match.to_act, result, at, at, at, seating)
        return id, match_inserts(id, head, rows, state)

    def _new_id(self) -> str:
        """The time orders a listing. The rest cannot be guessed, since an id admits spectators.

        A clock may be coarse, be set back or differ between machines, so the latest id counts too.
        """
        latest = self._queries.latest_id()
        tick = max(time.time_ns(), int(latest[:16], 16) + 1 if _ID.fullmatch(latest) else 0)
        return f"{tick:016x}{secrets.token_hex(10)}"

    def _for_seat(
        self,
        id: str,
        seat: Seat,
        revision: int | None,
        occupant: Occupant | None,
        change: Callable[[StoredMatch, Seat], None],
    ) -> int:
        def work(stored: StoredMatch) -> int:
            held = stored.seat(seat, occupant)
            change(stored.at_revision(revision), held)
            return stored.match.revision

        return self._use(id, work, is_fresh=True)

    def _use(self, id: str, work: Callable[[StoredMatch], T], *, is_fresh: bool = False) -> T:
        return self._cache.use(_checked(id), work, is_fresh)


def _checked(id: object) -> str:
    if not isinstance(id, str) or not _ID.fullmatch(id):
        raise no_such_match(id)
    return id


def _limit(given: object, unit: str) -> int:
    if type(limit := as_int(given)) is not int or not 0 < limit <= MAX_INT:
        raise StoreError(f"limit is a number of {unit}, 1 or more, not {brief(limit)}")
    return limit


def _repeatable(given: Any) -> Any:
    """Work is done again if another writer comes first, and an iterator would then be empty."""
    return [*given] if isinstance(given, Iterator) else given
