"""Stopping a rule that never returns, in any thread and at no cost to one that does.

A second thread looks at the watched one's stack a few times a second. It counts only the processor
time of one call of one rule, so neither a busy machine nor a bot that thinks for long sets it off.
"""

import inspect
import math
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

from turnfold.core.choices.forms import offer_to
from turnfold.core.engine import Engine
from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game
from turnfold.core.memo import memo
from turnfold.core.spec import spec_of
from turnfold.source_lines import loop_location

RULE_SECONDS = 10.0

_LONGEST_WAIT = 0.25
_LOOKS = 10
"""A call is seen at least half this often before it is stopped."""
_MAX_EVENTS = 1_000_000
"""In one step. A rule that yields for ever would fill the memory before its time is up."""
_SAMPLES = 24


class EndlessRule(BaseException):
    """Raised inside the rule. Its own `except Exception` does not catch this."""

    problem = "a rule does not end"


def read_seconds(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, (int, float)) or not given > 0:
        raise SetupError(f"rule_seconds is a number above 0, not {brief(given)}")
    return given


class Watchdog:
    """Within `with`, a rule that runs too long in this thread raises `EndlessRule`.

    A rule may return a generator that is other code. `readers` are the caller's own functions that
    go through one, and a call of those is timed as a rule is.
    """

    def __init__(self, game: Game[Any], seconds: float, *readers: Callable[..., object]) -> None:
        self._rules = _rules_of(type(game)).union(reader.__code__ for reader in readers)
        self._seconds = seconds
        self._watched = threading.get_ident()
        self._clock = _processor_clock(self._watched)
        self._thread = threading.Thread(target=self._watch, name="turnfold-watchdog", daemon=True)
        self._done = threading.Event()

    def __enter__(self) -> None:
        if math.isfinite(self._seconds):
            with suppress(RuntimeError):  # Where no thread can start, play goes on unwatched.
                self._thread.start()

    def __exit__(self, *_: object) -> None:
        # A rule may end just as it is stopped, and the error then arrives here. To withdraw it
        # instead would hang the next profiled call on Python 3.11.
        while True:
            try:
                self._done.set()
                if self._thread.is_alive():
                    self._thread.join()
                return
            except EndlessRule:
                continue

    def _watch(self) -> None:
        wait = min(_LONGEST_WAIT, self._seconds / _LOOKS)
        spent: dict[FrameType, float] = {}  # By each call that is under way, the outermost first.
        last = self._clock()
        while not self._done.wait(wait):
            # One long pause, such as for the garbage collector, counts for little.
            passed, last = min((now := self._clock()) - last, 2 * wait), now
            calls = [frame for frame in self._stack() if frame.f_code in self._rules]
            spent = {call: spent[call] + passed if call in spent else 0.0 for call in calls}
            for call, seconds in spent.items():
                if seconds >= self._seconds:
                    self._stop(call, f"has not ended after {self._seconds:g} s of processor time")
                    break
                if seconds and _events_so_far(call) > _MAX_EVENTS:
                    self._stop(call, f"has yielded {_MAX_EVENTS} events in one step and goes on")
                    break

    def _stack(self) -> list[FrameType]:
        """From the outermost frame in."""
        top = sys._current_frames().get(self._watched)  # noqa: SLF001 (it is documented)
        return [frame for frame, _ in walk_stack(top)][::-1] if top else []

    def _stop(self, call: FrameType, how: str) -> None:
        """The loop is in a frame that stays, while those that it calls come and go."""
        lines, depths = defaultdict[FrameType, list[int]](list), {}
        for _ in range(_SAMPLES):
            if self._done.wait(0.001) or call not in (stack := self._stack()):
                return
            for depth, frame in enumerate(stack[stack.index(call) :]):
                lines[frame].append(frame.f_lineno or frame.f_code.co_firstlineno)
                depths[frame] = depth
        staying = sorted((f for f in lines if len(lines[f]) > 1), key=depths.__getitem__)
        where = loop_location([(frame.f_code, lines[frame]) for frame in staying])
        # Only a class can be raised in another thread, so it has to carry the words.
        error = type(EndlessRule.__name__, (EndlessRule,), {"problem": f"a rule {how}{where}"})
        _raise_in(self._watched, error, lambda: call in self._stack())


@memo
def _rules_of(cls: type[Game[Any]]) -> frozenset[CodeType]:
    """The code of all that the engine calls, and of the engine's loops over what that yields."""
    spec = spec_of(cls)
    methods = [vars(each).get(name) for each in cls.__mro__ for name in vars(Game)]
    methods += [getattr(event, "apply", None) for event in spec.event_types]
    methods += [Engine.advance, Engine.legal, offer_to]
    functions = [inspect.unwrap(method) for method in methods if callable(method)]
    return frozenset(each.__code__ for each in functions if inspect.isfunction(each))


def _events_so_far(call: FrameType) -> int:
    return len(call.f_locals.get("events", ())) if call.f_code is Engine.advance.__code__ else 0


def _processor_clock(thread: int) -> Callable[[], float]:
    """The thread's own, or where the system has none, that of the process."""
    if sys.platform == "linux":
        with suppress(OSError):
            return partial(time.clock_gettime, time.pthread_getcpuclockid(thread))
    return time.process_time


def _raise_in(thread: int, error: type, is_due: Callable[[], bool]) -> None:
    import ctypes

    if is_due():  # Asked only now, since the import takes a while.
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))
