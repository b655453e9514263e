"""Writes that arrive during one commit share the next, and so its wait for the disk."""

import copy
import threading
from collections.abc import Callable, Sequence

from turnfold.core.errors import StoreError
from turnfold.stores.database import Statement


class _Write:
    __slots__ = ("call", "outcome", "statements")

    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        self.outcome: bool | Exception | None = None
        self.call = threading.Lock()  # Released when the write is over, or is to lead.
        self.call.acquire()


class GroupCommit:
    """The first writer in the queue commits for all who are in it. None returns before that."""

    def __init__(
        self, commit: Callable[[list[Sequence[Statement]]], list[bool]], timeout: float
    ) -> None:
        self._commit = commit
        self._timeout = timeout
        self._lock = threading.Lock()
        self._queue: list[_Write] = []
        self._leader: _Write | None = None

    def write(self, statements: Sequence[Statement]) -> bool:
        """Raises `TimeoutError`, with nothing written, if its turn does not come in time."""
        write = _Write(statements)
        try:
            with self._lock:
                self._queue.append(write)
                if self._leader is None:
                    self._call_leader()
            if not write.call.acquire(timeout=self._timeout):
                if self._withdraw(write):
                    raise TimeoutError
                write.call.acquire()  # It is being committed, so its outcome must be told.
            if write.outcome is None:
                self._lead(write)
        except BaseException:  # After Ctrl-C, nobody may be left waiting for this thread.
            self._withdraw(write)
            raise
        if isinstance(write.outcome, Exception):
            raise copy.copy(write.outcome)  # Each thread gives its own a traceback.
        return bool(write.outcome)

    def _lead(self, leader: _Write) -> None:
        with self._lock:
            group, self._queue = self._queue, []
        outcomes: Sequence[bool | Exception] = ()
        try:
            outcomes = self._commit([write.statements for write in group])
        except Exception as error:
            outcomes = [error] * len(group)
        finally:
            for at, write in enumerate(group):
                write.outcome = outcomes[at] if outcomes else _interrupted()
                if write is not leader:
                    write.call.release()
            with self._lock:
                self._call_leader()

    def _withdraw(self, write: _Write) -> bool:
        """Leave the queue, unless a commit has taken the write up."""
        with self._lock:
            is_waiting = write in self._queue
            if is_waiting:
                self._queue.remove(write)
            if self._leader is write:
                self._call_leader()
        return is_waiting

    def _call_leader(self) -> None:
        self._leader = self._queue[0] if self._queue else None
        if self._leader:
            self._leader.call.release()


def _interrupted() -> StoreError:
    return StoreError("the commit was interrupted, so the change may or may not be stored")
