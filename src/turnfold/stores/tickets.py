"""A queue of threads, served in order of arrival, that an interrupt cannot leave blocked.

A signal's handler may raise between any two calls, so no step that gives something back can be
relied on. Instead a ticket counts only while its lock is held, and a `with` statement holds that
lock, which the interpreter releases whatever is raised. Leaving the queue and waking the next
thread only save time: a thread that is not woken looks for itself.

No thread ever blocks on a lock anywhere in a store. Python 3.14 may run a handler after `with` has
taken a lock and before it guards it, which is harmless only because a ticket is not yet queued.
"""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Lock, get_ident
from typing import Generic, TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

POLL_SECONDS = 0.02


class Ticket:
    """Stands for one call, and for all that the call holds."""

    __slots__ = ("_wakeups", "active", "thread")

    def __init__(self) -> None:
        self.active = Lock()
        self.thread = get_ident()
        self._wakeups: SimpleQueue[None] | None = None  # Most tickets never wait.

    def wait(self, attempt: Callable[[], T], timeout: float) -> T:
        """Repeat `attempt` until it gives something true or the time is up. Returns its last."""
        deadline = time.monotonic() + timeout
        self._wakeups = wakeups = SimpleQueue[None]()
        while not (outcome := attempt()) and (left := deadline - time.monotonic()) > 0:
            with suppress(Empty):
                wakeups.get(timeout=min(left, POLL_SECONDS))
        return outcome

    def wake(self) -> None:
        if self._wakeups is not None:
            self._wakeups.put(None)


K = TypeVar("K", bound=Ticket)


class TicketQueue(Generic[K]):
    """Admits the first `capacity` tickets. Each step on its dict is atomic, so it has no lock."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._tickets: dict[K, None] = {}

    def hold(self, ticket: K, work: Callable[[K, *Ts], T], *arguments: *Ts) -> T:
        """Keep the ticket in the queue during `work(ticket, *arguments)`, which awaits its turn."""
        try:
            with ticket.active:
                self._tickets[ticket] = None
                return work(ticket, *arguments)
        finally:
            self._tickets.pop(ticket, None)
            if self._tickets:
                for admitted in self.tickets()[: self._capacity]:
                    admitted.wake()

    def try_join(self, ticket: K) -> bool:
        """Admit an active ticket until its call ends, if that needs no wait."""
        self._tickets[ticket] = None
        if len(self._tickets) == 1 or self.is_admitted(ticket):
            return True
        self.leave(ticket)
        return False

    def is_admitted(self, ticket: K) -> bool:
        return len(self._tickets) <= self._capacity or ticket in self.tickets()[: self._capacity]

    def leave(self, ticket: K) -> None:
        self._tickets.pop(ticket, None)

    def tickets(self) -> list[K]:
        """Those whose calls are under way, oldest first."""
        active = []
        for ticket in self._tickets.copy():
            if ticket.active.locked():
                active.append(ticket)
            else:
                self.leave(ticket)
        return active


class Mutex(TicketQueue[Ticket]):
    """Admits one thread at a time."""

    def __init__(self) -> None:
        super().__init__(1)

    def call(self, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        return self.hold(Ticket(), self._enter, work, arguments)

    def _enter(self, ticket: Ticket, work: Callable[[*Ts], T], arguments: tuple[*Ts]) -> T:
        if not self.is_admitted(ticket):
            ticket.wait(partial(self.is_admitted, ticket), math.inf)
        return work(*arguments)
