"""Child processes, for work that would starve the event loop of the GIL, or may never end.

A child ends when its input does, so it does not outlive a server that is killed. Unlike
`multiprocessing`, this never runs the program's main module again.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, TypeAlias, TypeVar, cast

T = TypeVar("T")

_Child: TypeAlias = "subprocess.Popen[bytes]"
_Reply: TypeAlias = tuple[Any] | str | None
"""The result, or what went wrong, or None if the child cannot read the question."""
_PROGRAM = (
    "import os, sys; getattr(os, 'nice', int)({}); sys.path[:] = sys.argv[1:]; "
    f"from {__name__} import answer; answer()"
)


class ChildEnded(RuntimeError):
    pass


class Processes:
    """Children are started as they are needed, and used again."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._lock = threading.Lock()
        self._idle: list[_Child] = []
        self._busy: set[_Child] = set()
        self._is_closed = False

    def call(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        """It runs here, with no limit, if no other process can import what it needs."""
        try:
            question = pickle.dumps((function, arguments))
        except (pickle.PicklingError, AttributeError, TypeError):
            question = None
        reply = None if question is None else self._ask(question, seconds)
        if isinstance(reply, str):
            raise RuntimeError(reply)
        return function(*arguments) if reply is None else cast(T, reply[0])

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for child in self._busy:
                child.kill()
            while self._idle:
                _dispose(self._idle.pop())

    def _ask(self, question: bytes, seconds: float) -> _Reply:
        child = self._take()
        deadline = threading.Timer(seconds, child.kill)
        deadline.daemon = True
        deadline.start()
        try:
            _send(question, cast(IO[bytes], child.stdin))
            return cast(_Reply, pickle.load(cast(IO[bytes], child.stdout)))
        except (OSError, EOFError, pickle.UnpicklingError):
            child.kill()
            child.wait()
            raise ChildEnded("its process ended, or ran out of time") from None
        finally:
            deadline.cancel()
            with self._lock:
                self._busy.remove(child)
                if self._is_closed or child.poll() is not None:
                    _dispose(child)
                else:
                    self._idle.append(child)

    def _take(self) -> _Child:
        with self._lock:
            if self._is_closed:
                raise RuntimeError("the server is closed")
            child = self._idle.pop() if self._idle else _start(self._niceness)
            self._busy.add(child)
        return child


def answer() -> None:
    """The child's main loop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches it too, and is the parent's.
    replies = os.fdopen(os.dup(1), "wb", 0)
    os.dup2(2, 1)  # What a game prints must not get among the replies.
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            _send(_reply(pickle.load(sys.stdin.buffer)), replies)


def _reply(question: bytes) -> _Reply:
    try:
        function, arguments = pickle.loads(question)
    except Exception:
        return None
    try:
        return (function(*arguments),)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _start(niceness: int) -> _Child:
    command = [sys.executable, "-c", _PROGRAM.format(niceness), *sys.path]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _dispose(child: _Child) -> None:
    child.kill()
    child.communicate()
