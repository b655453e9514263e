import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest


class Clock:
    def __init__(self):
        self.seconds = int(time.time())

    @property
    def now(self):
        return self.after(0)

    def after(self, seconds):
        return datetime.fromtimestamp(self.seconds + seconds, UTC)

    def advance(self, seconds):
        self.seconds += seconds


@pytest.fixture
def clock(monkeypatch):
    """The stores' clock, which stands still until it is advanced."""
    clock = Clock()
    time_ns = SimpleNamespace(time_ns=lambda: clock.seconds * 10**9)
    monkeypatch.setattr("turnfold.stores.times.time", time_ns)
    return clock
