"""Writes that arrive during one commit share the next, and so its wait for the disk."""

import copy
import math
import threading
from collections.abc import Callable, Sequence
from typing import TypeAlias

from turnfold.core.errors import StoreError
from turnfold.stores.database import Statement
from turnfold.stores.tickets import Ticket, TicketQueue

Commit: TypeAlias = Callable[[list[Sequence[Statement]]], list[bool]]


class _Write(Ticket):
    __slots__ = ("_taken", "outcome", "statements")

    def __init__(self, statements: Sequence[Statement]) -> None:
        super().__init__()
        self.statements = statements
        self.outcome: bool | Exception | None = None
        self._taken = threading.Lock()

    def take(self) -> bool:
        """True for one caller only, who then commits the write or withdraws it."""
        return self._taken.acquire(False)


class GroupCommit:
    """The first writer in the queue commits for all who are in it. None returns before that.

    The main thread always commits alone. Signals' handlers run there, and an interrupt must not
    hide another thread's outcome, nor leave a write behind for another thread to make later.
    """

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._queue = TicketQueue[_Write](1)

    def write(self, statements: Sequence[Statement], commit: Commit) -> bool | None:
        """What `commit` says of it. None, with nothing written, if its turn comes too late."""
        return self._queue.hold(_Write(statements), self._complete, commit)

    def _complete(self, write: _Write, commit: Commit) -> bool | None:
        if not self._queue.is_admitted(write) and not self._await_turn(write):
            return None
        main = threading.main_thread().ident
        if write.thread == main:
            return commit([write.statements])[0]
        if write.take():
            others = [each for each in self._queue.tickets() if each.thread != main and each.take()]
            self._lead(write, others, commit)
        if write.outcome is None:
            raise StoreError("the commit was interrupted, so the change may or may not be stored")
        if isinstance(write.outcome, Exception):
            raise copy.copy(write.outcome)  # Each thread gives its own a traceback.
        return write.outcome

    def _await_turn(self, write: _Write) -> bool:
        """Wait until the write is first in the queue or has its outcome, or else withdraw it."""

        def is_due() -> bool:
            return write.outcome is not None or self._queue.is_admitted(write)

        if write.wait(is_due, self._timeout):
            return True
        # One that a commit has taken cannot be withdrawn, and must be told its outcome.
        return not write.take() and write.wait(is_due, math.inf)

    def _lead(self, leader: _Write, others: list[_Write], commit: Commit) -> None:
        group = [leader, *others]
        outcomes: Sequence[bool | Exception]
        try:
            outcomes = commit([write.statements for write in group])
        except Exception as error:
            outcomes = [error] * len(group)
        for at, write in enumerate(group):
            write.outcome = outcomes[at]
        for write in others:
            self._queue.leave(write)
            write.wake()
