"""Who is listening to which match, and the frames that wait for each of them."""

import asyncio
import threading
from collections import deque

from turnfold.core.seats import SPECTATOR, Viewer
from turnfold.server import responses
from turnfold.server.executor import Executor
from turnfold.server.problems import log_fault
from turnfold.stores.stored import StoredMatch

MAX_BACKLOG = 4 << 20


class Subscriber:
    """One socket. Any thread may hand it a frame, and none ever waits for it."""

    def __init__(self, executor: Executor, revision: int | None, views: bool) -> None:
        self.viewer: Viewer = SPECTATOR
        self.revision = revision
        self.views = views
        self.has_left = False
        self.overflow: asyncio.Future[None] = executor.loop.create_future()
        """Done once too much waits for the client."""
        self._executor = executor
        self._waiting: deque[str | Exception] = deque()
        self._arrival: asyncio.Future[None] | None = None
        self._backlog = 0

    def send(self, frame: str | Exception) -> None:
        """An error ends the subscription."""
        self._executor.post(self._queue, frame)

    async def next_frame(self) -> str:
        while not self._waiting:
            self._arrival = self._executor.loop.create_future()
            await self._arrival
        frame = self._waiting.popleft()
        if isinstance(frame, Exception):
            raise frame
        self._backlog -= len(frame)
        return frame

    def _queue(self, frame: str | Exception) -> None:
        if self.overflow.done():
            return
        if self._backlog > MAX_BACKLOG:
            self.overflow.set_result(None)
            return
        self._backlog += len(frame) if isinstance(frame, str) else 0
        self._waiting.append(frame)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)


class Hub:
    """It holds no match, so one that is watched but idle still leaves memory."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._subscribers: dict[str, tuple[Subscriber, ...]] = {}

    def join(self, match: StoredMatch, subscriber: Subscriber) -> None:
        """Call this with the match locked, so that no change falls between two frames."""
        match.kept_since(subscriber.revision)  # Refuses a revision that the match never had.
        with self._lock:
            if subscriber.has_left:  # While its request waited for a thread.
                return
            self._subscribers[match.id] = (*self._subscribers.get(match.id, ()), subscriber)
        self.publish(match)

    def leave(self, id: str, subscriber: Subscriber) -> None:
        with self._lock:
            subscriber.has_left = True
            if others := [each for each in self._subscribers.get(id, ()) if each is not subscriber]:
                self._subscribers[id] = tuple(others)
            else:
                self._subscribers.pop(id, None)

    def publish(self, match: StoredMatch) -> None:
        """Bring everyone up to date. The change is stored already, so this never raises."""
        frames: dict[tuple[Viewer, int | None, bool], str | Exception] = {}
        for subscriber in self._subscribers.get(match.id, ()):
            if subscriber.revision != match.revision:
                need = subscriber.viewer, subscriber.revision, subscriber.views
                if need not in frames:
                    frames[need] = _frame(match, *need)
                subscriber.revision = match.revision
                subscriber.send(frames[need])

    def dismiss(self, id: str, error: Exception) -> None:
        for subscriber in self._subscribers.get(id, ()):
            subscriber.send(error)

    def watched(self) -> list[str]:
        return list(self._subscribers)

    def is_behind(self, id: str, revision: int | None) -> bool:
        """With no revision, the match has been deleted."""
        held = (each.revision for each in self._subscribers.get(id, ()))
        return revision is None or any(each is None or each < revision for each in held)


def _frame(match: StoredMatch, viewer: Viewer, since: int | None, views: bool) -> str | Exception:
    try:
        return responses.change(match, viewer, since, views)
    except Exception as error:
        log_fault(error, "a push")
        return error
