"""Keeping long work in one thread from holding up short work in the others.

A thread that wants the interpreter's lock waits a switch interval for a busy one, 5 ms by default.
A move takes the lock some twenty times, once after each call to the database. So while long work
goes on, the interval is short.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SHORT_SECONDS = 0.0002

_lock = threading.Lock()
_usual: list[float] = []
"""The interval as each long job found it."""


@contextmanager
def long_work() -> Iterator[None]:
    with _lock:
        _usual.append(sys.getswitchinterval())
        sys.setswitchinterval(min(_SHORT_SECONDS, _usual[0]))
    try:
        yield
    finally:
        with _lock:
            last = _usual.pop()
            if not _usual:
                sys.setswitchinterval(last)
