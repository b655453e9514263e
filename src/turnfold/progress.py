"""A progress bar on standard error, which is drawn only on a terminal."""

import sys
import time
from datetime import timedelta

_WIDTH = 24
_SECONDS_BETWEEN_DRAWS = 0.1


class Progress:
    def __init__(self, total: int, is_wanted: bool) -> None:
        self._total = total
        self._is_shown = is_wanted and sys.stderr is not None and sys.stderr.isatty()
        self._start = self._next_draw = time.monotonic()
        self._widest = 0
        self.show(0)

    def close(self) -> None:
        if self._is_shown:
            print("", " " * self._widest, "", sep="\r", end="", file=sys.stderr, flush=True)

    def show(self, done: int) -> None:
        if not self._is_shown or (now := time.monotonic()) < self._next_draw:
            return
        self._next_draw = now + _SECONDS_BETWEEN_DRAWS
        line = f"[{'#' * (_WIDTH * done // self._total):{_WIDTH}}] {done:,} of {self._total:,}"
        if done:
            left = (now - self._start) * (self._total - done) / done
            line += f", {timedelta(seconds=round(min(left, 1e9)))} left"
        self._widest = max(self._widest, len(line))
        print(f"\r{line:{self._widest}}", end="", file=sys.stderr, flush=True)
