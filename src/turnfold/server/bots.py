"""The bots' turns. All that they need is in the store, so any process can take them up."""

import logging
import os
import threading
from collections.abc import Container
from functools import partial
from itertools import islice
from typing import Any

from turnfold import bots
from turnfold.core.codec.plain import as_json_int
from turnfold.core.errors import (
    Conflict,
    IllegalAction,
    NotFound,
    SetupError,
    StoreError,
    brief,
    suggestion,
)
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.seats import Seat, read_seat
from turnfold.server.bot_processes import BotProcesses
from turnfold.server.choices import question_to
from turnfold.server.problems import log_fault
from turnfold.server.thread_pool import ThreadPool
from turnfold.stores import Store

MAX_MOVES_IN_A_ROW = 10_000
MAX_SEARCHES = 3
"""For one move, where optional actions keep ruling out what the bot has chosen."""
SWEEP_SECONDS = 10.0
_RETRY_SECONDS = 1.0


def bots_by_seat(players: int, wanted: list[Any] | dict[str, Any]) -> dict[Seat, str]:
    """From what a client asked for: a list of seats, or names by seat."""
    if isinstance(wanted, list):
        pairs = [(as_json_int(seat), bots.OPPONENT) for seat in wanted]
    else:
        seats = {str(seat): seat for seat in range(players)}
        pairs = [(seats.get(key, key), name) for key, name in wanted.items()]
    for seat, name in pairs:
        read_seat(seat, players, SetupError)
        _check_name(name)
    return dict(pairs)


class BotRunner:
    """A job is one move, so matches take turns. No match is locked while a bot thinks."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._pool = ThreadPool("bot's move", (os.cpu_count() or 1) + 2)
        self._processes = BotProcesses()
        self._lock = threading.Lock()
        self._queued: set[str] = set()
        self._closed = threading.Event()
        threading.Thread(target=self._sweep, name="turnfold bot sweep", daemon=True).start()

    def wake(self, id: str) -> None:
        with self._lock:
            if id not in self._queued:
                self._queued.add(id)
                self._pool.submit(id, partial(self._run, id))

    def close(self) -> None:
        self._closed.set()
        self._pool.close()
        self._processes.close()

    def _sweep(self) -> None:
        """Take up every waiting match at the start, and later those that nobody has moved."""
        pause, before = 0.0, None
        while not self._closed.wait(pause):
            try:
                waiting = self._store.waiting_for_bots()
            except Exception as error:
                if not self._closed.is_set():
                    log_fault(error, "looking for bots' turns")
                pause = _RETRY_SECONDS
                continue
            for id, revision in waiting.items():
                if before is None or (id in before and self._is_unmoved(id, before[id], revision)):
                    self.wake(id)
            pause, before = SWEEP_SECONDS, waiting

    def _is_unmoved(self, id: str, earlier: int, revision: int) -> bool:
        if earlier == revision:
            return True
        try:
            match = self._store.get(id)
            return _are_optional(match, match.steps.kept_since(earlier))
        except Exception:
            return True  # Its job meets the same fault, and reports it.

    def _run(self, id: str) -> None:
        with self._lock:
            self._queued.discard(id)
        try:
            if not self._closed.is_set():
                self._move(id)
        except Conflict:
            self.wake(id)  # A person has moved first, perhaps through an app that runs no bots.
        except (IllegalAction, NotFound):
            pass  # Somebody else changed the match, and it is for them to carry on.
        except StoreError:
            if not self._closed.is_set():
                raise

    def _move(self, id: str) -> None:
        match, names = self._store.get(id), self._store.bots(id)
        seat = next((seat for seat in names if seat in match.to_act), None)
        if seat is None:
            return
        if _are_looping(match, names):
            reason = f"the bots made {MAX_MOVES_IN_A_ROW} moves in a row without finishing"
            self._store.end(id, reason, revision=match.revision)
            return
        for name in [names[seat]] * MAX_SEARCHES + ["random"]:
            action = self._choose(name, match, seat)
            try:
                self._play(id, seat, action, match)
                return
            except IllegalAction:
                match = self._store.get(id)
                if seat not in match.to_act:
                    return

    def _play(self, id: str, seat: Seat, action: Action, match: Match[Any]) -> None:
        """The choice stands, whatever optional actions come and go, if they ask nothing else."""
        while not self._closed.is_set():
            try:
                self._store.submit(id, seat, action, revision=match.revision, allow_optional=False)
                self.wake(id)
                return
            except Conflict:
                earlier, match = match, self._store.get(id)
                kept = match.steps.kept_since(earlier.revision)
                if not (_are_optional(earlier, kept) and _are_optional(match, kept)):
                    raise
                if question_to(seat, earlier) != question_to(seat, match):
                    raise

    def _choose(self, name: str, match: Match[Any], seat: Seat) -> Action:
        observation = match.observe(seat)
        if name != "random" and (len(observation.legal) > 1 or observation.forms):
            try:
                _check_name(name)
                return _accepted(match, seat, self._processes.choose(name, observation))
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


def _check_name(name: Any) -> None:
    """`bots.get` would also take a module or a budget, which no client or database may choose."""
    if name not in bots.NAMES:
        raise SetupError(f"unknown bot {brief(name)}; {suggestion(name, bots.NAMES)}")


def _are_looping(match: Match[Any], seats: Container[Seat | None]) -> bool:
    steps = match.steps
    return len(steps) > MAX_MOVES_IN_A_ROW and all(
        step.seat in seats for step in islice(reversed(steps), MAX_MOVES_IN_A_ROW)
    )
