"""One move by a bot, for its own seat or for one that has run out of time. No match is locked."""

import logging
import secrets
import threading
from datetime import UTC, datetime
from functools import partial
from typing import Any

from turnfold import bots
from turnfold.api.bot_limit import end_if_over_limit
from turnfold.api.catalog import Catalog
from turnfold.api.choices import question_to
from turnfold.core.errors import Conflict, IllegalAction, brief
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.seats import Seat
from turnfold.server.bot_processes import BotProcesses
from turnfold.stores import Room, Store
from turnfold.stores.clocks import MAX_TIMEOUTS

MAX_SEARCHES = 3
"""For one move, where optional actions keep ruling out what the bot has chosen."""


class BotMoves:
    def __init__(
        self, store: Store, catalog: Catalog, closed: threading.Event, niceness: int
    ) -> None:
        self._store = store
        self._catalog = catalog
        self._closed = closed
        self._processes = BotProcesses(niceness)

    def take_turn(self, room: Room) -> bool:
        """Whether a bot had one to take."""
        if not (asked := [seat for seat in room.match.to_act if room.seats[seat].bot]):
            return False
        if not end_if_over_limit(self._store, room):
            self._move(room, seat := min(asked), room.seats[seat].bot)
        return True

    def time_out(self, room: Room, hurry: bool) -> None:
        """For one seat that is late. There is no search in a `hurry`, nor if it will resign."""
        now = datetime.now(UTC)
        for seat, each in enumerate(room.seats):
            if each.deadline and each.deadline <= now:
                is_resigning = each.timeouts + 1 >= MAX_TIMEOUTS
                self._move(room, seat, None if hurry or is_resigning else bots.OPPONENT)
                return

    def close(self) -> None:
        self._processes.close()

    def _move(self, room: Room, seat: Seat, bot: str | None) -> None:
        for name in [*([bot] * MAX_SEARCHES if bot else []), "random"]:
            try:
                self._play(room, seat, self._choose(name, room.match, seat))
                return
            except IllegalAction as error:
                earlier, room = room, self._store.room(room.id)
                if seat not in room.match.to_act or room.seats[seat] != earlier.seats[seat]:
                    return
                if room.match.revision == earlier.match.revision:  # It would never get further.
                    raise RuntimeError(f"the game refuses what it offers: {error}") from error

    def _play(self, room: Room, seat: Seat, action: Action) -> None:
        """The choice stands, whatever optional actions come and go, if they ask nothing else."""
        store, id, occupant, match = self._store, room.id, room.seats[seat], room.match
        while not self._closed.is_set():
            at = match.revision
            try:
                if occupant.bot:
                    submit = partial(store.submit, allow_optional=False, occupant=occupant)
                    submit(id, seat, action, revision=at)
                else:
                    store.time_out(id, seat, action, revision=at)
                return
            except Conflict:
                earlier, match = match, store.get(id)
                kept = match.steps.kept_since(at)
                optional = _are_optional(earlier, kept) and _are_optional(match, kept)
                is_same = optional and question_to(seat, earlier) == question_to(seat, match)
                if match.revision == at or not is_same:
                    raise

    def _choose(self, name: str, match: Match[Any], seat: Seat) -> Action:
        observation = match.observe(seat)
        if len(observation.legal) > 1 or observation.forms:
            try:
                bot = self._catalog.bot(name)
                if not isinstance(bot, str):
                    return _accepted(match, seat, bot(secrets.token_hex(16)).choose(observation))
                if bot != "random":
                    return _accepted(match, seat, self._processes.choose(bot, observation))
            except Exception as error:
                if not self._closed.is_set():
                    words = "the bot %s failed, so it moves at random: %s"
                    logging.getLogger("turnfold").warning(words, name, error)
        return bots.get("random").choose(observation)


def _accepted(match: Match[Any], seat: Seat, answer: Action | dict[str, Any]) -> Action:
    """A bot may answer with any legal action, or any that fits a form and is not refused."""
    step = match.copy().propose(seat, answer)
    if step.action is None or match.is_optional(step):
        raise IllegalAction(f"{brief(step.action)} is an optional action, and no move")
    return step.action


def _are_optional(match: Match[Any], start: int) -> bool:
    """Whether every step from this index on is that of an optional action."""
    return all(map(match.is_optional, match.steps.between(start)))
