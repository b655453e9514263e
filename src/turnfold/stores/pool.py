"""A pool of connections, lent to threads in order of arrival.

A connection never leaves its slot, and a slot is free as soon as its holder's call has ended. So
there is nothing to give back, and an interrupt can lose nothing.
"""

import math
import os
import threading
from collections.abc import Callable, Sized
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from turnfold.stores.tickets import Ticket, TicketQueue

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

INHERITED = "a store cannot cross a fork: open one in each process"

# Keeps the garbage collector from closing connections that belong to a parent process.
_inherited: set["Pool"] = set()


class Unavailable(Exception):
    """No connection can be lent. The message says why."""


class _Slot:
    def __init__(self) -> None:
        self.holders = TicketQueue[Ticket](1)
        self.connection: Any = None

    def await_idle(self, ticket: Ticket, timeout: float, disconnect: bool) -> None:
        if ticket.wait(partial(self.holders.is_admitted, ticket), timeout) and disconnect:
            self.disconnect()

    def disconnect(self) -> None:
        if self.connection is not None:
            self.connection.close()
            self.connection = None


class Pool:
    """Connects on demand, and lends nothing while `pauses` holds anything.

    `reset` ends what a call left unfinished on a connection, and says whether it can be used again.
    """

    def __init__(
        self,
        connect: Callable[[], Any],
        reset: Callable[[Any], bool],
        size: int,
        timeout: float,
        pauses: Sized = (),
    ) -> None:
        self.is_closed = False
        self._connect = connect
        self._reset = reset
        self._timeout = timeout
        self._pauses = pauses
        self._process = os.getpid()
        self._queue = TicketQueue[Ticket](size)
        self._slots = [_Slot() for _ in range(size)]

    @property
    def is_inherited(self) -> bool:
        return os.getpid() != self._process

    @property
    def is_connected(self) -> bool:
        return any(slot.connection is not None for slot in self._slots)

    def use(self, work: Callable[[Any, *Ts], T], *arguments: *Ts) -> T:
        """Call `work(connection, *arguments)`."""
        if os.getpid() != self._process:
            raise Unavailable(INHERITED)
        try:
            return self._queue.hold(Ticket(), self._lend, work, arguments)
        finally:
            if self.is_closed:
                self.close()

    def close(self) -> None:
        """A connection that is in use is closed when its call ends."""
        try:
            self._close()
        except BaseException:  # An interrupt must not leave it half closed.
            self._close()
            raise

    def drain(self, *, disconnect: bool) -> None:
        """Wait until no other thread holds a connection. The pool must be paused."""
        for slot in self._slots:
            if all(holder.thread != threading.get_ident() for holder in slot.holders.tickets()):
                slot.holders.hold(Ticket(), slot.await_idle, math.inf, disconnect)

    def _close(self) -> None:
        self.is_closed = True
        if self.is_inherited:
            _inherited.add(self)
            return
        for slot in self._slots:
            while slot.connection is not None and not slot.holders.tickets():
                slot.holders.hold(Ticket(), slot.await_idle, 0, True)

    def _lend(self, ticket: Ticket, work: Callable[[Any, *Ts], T], arguments: tuple[*Ts]) -> T:
        slot = self._claim(ticket) or ticket.wait(partial(self._claim, ticket), self._timeout)
        if slot is None:
            raise Unavailable(f"every connection stayed busy for {self._timeout:g} s")
        if self.is_closed:
            raise Unavailable("the store is closed")
        if slot.connection is None or not self._reset(slot.connection):
            slot.disconnect()
            slot.connection = self._connect()
        try:
            return work(slot.connection, *arguments)
        except BaseException:
            if not self._reset(slot.connection):
                slot.disconnect()
            raise
        finally:
            slot.holders.leave(ticket)

    def _claim(self, ticket: Ticket) -> _Slot | None:
        if self._queue.is_admitted(ticket):
            for slot in self._slots:
                if slot.holders.try_join(ticket):
                    if not self._pauses:  # Checked last, so that `drain` misses no holder.
                        return slot
                    slot.holders.leave(ticket)
                    break
        return None
