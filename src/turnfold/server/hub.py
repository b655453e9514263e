"""Who is listening to which match, and the frames that wait for each of them."""

import asyncio
import threading

from turnfold.core.seats import SPECTATOR, Viewer
from turnfold.server import answers
from turnfold.server.problems import TooSlow, log_fault, to_json
from turnfold.server.workers import call_soon
from turnfold.stores.stored import StoredMatch

MAX_BACKLOG = 4 << 20


class Subscriber:
    """One socket. Any thread may hand it a frame, and none ever waits for it."""

    def __init__(self, revision: int | None, views: bool) -> None:
        self.viewer: Viewer = SPECTATOR
        self.revision = revision
        self.views = views
        self._loop = asyncio.get_running_loop()
        self._waiting: asyncio.Queue[str | Exception] = asyncio.Queue()
        self._backlog = 0
        self._is_ended = False

    def send(self, frame: str | Exception) -> None:
        """An error ends the subscription."""
        call_soon(self._loop, self._queue, frame)

    async def next_frame(self) -> str:
        frame = await self._waiting.get()
        if isinstance(frame, Exception):
            raise frame
        self._backlog -= len(frame)
        return frame

    def _queue(self, frame: str | Exception) -> None:
        if self._is_ended:
            return
        if self._backlog > MAX_BACKLOG:
            while not self._waiting.empty():
                self._waiting.get_nowait()
            frame = fell_behind()
        if isinstance(frame, str):
            self._backlog += len(frame)
        else:
            self._is_ended = True
        self._waiting.put_nowait(frame)


def fell_behind() -> TooSlow:
    return TooSlow("this client stopped reading: connect again, with your revision")


class Hub:
    """It holds no match, so one that is watched but idle still leaves memory."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._subscribers: dict[str, tuple[Subscriber, ...]] = {}

    def join(self, match: StoredMatch, subscriber: Subscriber) -> None:
        """Call this with the match locked, so that no change falls between two frames."""
        match.kept_since(subscriber.revision)  # Refuses a revision that the match never had.
        with self._lock:
            self._subscribers[match.id] = (*self._subscribers.get(match.id, ()), subscriber)
        self.publish(match)

    def leave(self, id: str, subscriber: Subscriber) -> None:
        with self._lock:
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
        return any(each.revision != revision for each in self._subscribers.get(id, ()))


def _frame(match: StoredMatch, viewer: Viewer, since: int | None, views: bool) -> str | Exception:
    try:
        return to_json(answers.change(match, viewer, since, views))
    except Exception as error:
        log_fault(error, "a push")
        return error
