"""The bots' turns. All that they need is in the store, so any process can take them up."""

import logging
import os
import threading
from functools import partial
from typing import Any, NamedTuple

from turnfold import bots
from turnfold.core.errors import Conflict, IllegalAction, NotFound, StoreError
from turnfold.core.observation import Observation
from turnfold.core.records import Action
from turnfold.server.auth import bot_to_act
from turnfold.server.bot_processes import BotProcesses
from turnfold.server.thread_pool import ThreadPool
from turnfold.stores import Store
from turnfold.stores.stored import StoredMatch

MAX_MOVES_IN_A_ROW = 10_000


class Turn(NamedTuple):
    bot: str
    observation: Observation[Any]
    revision: int


class BotRunner:
    """A job is one move, so matches take turns. No match is locked while a bot thinks."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._workers = ThreadPool("bot's move", (os.cpu_count() or 1) + 2)
        self._processes = BotProcesses()
        self._lock = threading.Lock()
        self._queued: set[str] = set()
        self._waiting_at: dict[str, int] | None = None
        self._is_closed = False

    def wake(self, id: str) -> None:
        with self._lock:
            if id not in self._queued:
                self._queued.add(id)
                self._workers.submit(id, partial(self._move, id))

    def sweep(self) -> None:
        """Take up every waiting match at the start, and later those that nobody has moved."""
        tables, before = self._store._queries, self._waiting_at
        self._waiting_at = tables.revisions(tables.waiting_for_bots())
        for id, revision in self._waiting_at.items():
            if before is None or before.get(id) == revision:
                self.wake(id)

    def close(self) -> None:
        self._is_closed = True
        self._workers.close()
        self._processes.close()

    def _move(self, id: str) -> None:
        with self._lock:
            self._queued.discard(id)
        try:
            if not self._is_closed and (turn := self._store._use(id, _next_turn)):
                action = self._choose(turn)
                if not self._is_closed:
                    self._store.play(id, turn.observation.seat, action, revision=turn.revision)
                    self.wake(id)
        except (Conflict, IllegalAction, NotFound):
            pass  # Somebody else changed the match, and it is for them to carry on.
        except StoreError:
            if not self._is_closed:
                raise

    def _choose(self, turn: Turn) -> Action:
        if turn.bot != "random" and len(turn.observation.legal) > 1:
            try:
                return self._processes.choose(turn.bot, turn.observation)
            except Exception as error:
                if not self._is_closed:
                    words = "the bot %s failed, so it moves at random: %s"
                    logging.getLogger("turnfold").warning(words, turn.bot, error)
        return bots.get("random").choose(turn.observation)


def _next_turn(match: StoredMatch) -> Turn | None:
    due = bot_to_act(match)
    if due is None:
        return None
    if _bots_are_looping(match):
        match.end(f"the bots made {MAX_MOVES_IN_A_ROW} moves in a row without finishing")
        return None
    seat, bot = due
    return Turn(bot, match.observe(seat), match.revision)


def _bots_are_looping(match: StoredMatch) -> bool:
    if len(match.steps) <= MAX_MOVES_IN_A_ROW:
        return False
    seats = {step.seat for step in match.steps[-MAX_MOVES_IN_A_ROW:]}
    return all(seat is not None and match.occupants[seat].bot for seat in seats)
