"""Sharing matches among workers, and handing the results on in order.

Only a few batches are out or waiting at a time, so memory does not grow with the run.
"""

from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from turnfold.simulation.plan import Plan
from turnfold.simulation.playing import Batch, Failed, ends_the_run, play_batch

_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 250
_BATCHES_AHEAD = 8
"""How far each worker may get ahead of a slow match."""


class Job(NamedTuple):
    indices: range
    is_retry: bool = False


class Executor(Protocol):
    """Somewhere to play matches."""

    def capacity(self) -> int:
        """How many jobs it can have at once."""

    def submit(self, job: Job) -> None: ...

    def collect(self) -> tuple[Job, Batch | Failed]:
        """Wait for any job. A `Failed` means that its worker died."""


class ThisProcess:
    """One worker, with nothing to start and nothing to pickle."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def capacity(self) -> int:
        return 1

    def submit(self, job: Job) -> None:
        self._job = job

    def collect(self) -> tuple[Job, Batch | Failed]:
        return self._job, play_batch(self._plan, self._job.indices)


def in_order(executor: Executor, games: int) -> Iterator[Batch]:
    """Matches 0 to `games - 1`. When a worker dies, each of its matches gets one more try.

    The first match in which a rule loops is the last, whichever worker met such a match first.
    """
    retries: deque[Job] = deque()
    waiting: dict[int, Batch] = {}
    ready: list[Batch] = []
    handed_on = started = running = 0
    size = 1
    while handed_on < games:
        capacity = executor.capacity()
        while running < capacity:
            if retries:
                executor.submit(retries.popleft())
            elif started < games and len(waiting) < capacity * _BATCHES_AHEAD:
                # Smaller towards the end, so that the workers finish together.
                stop = started + max(1, min(size, (games - started) // (2 * capacity)))
                executor.submit(Job(range(started, stop)))
                started = stop
            else:
                break
            running += 1
        yield from ready  # Only now, so that no worker stands idle while they are tallied.
        ready.clear()
        job, batch = executor.collect()
        running -= 1
        if isinstance(batch, Batch):
            waiting[job.indices.start] = batch
            in_time = int(_BATCH_SECONDS * len(job.indices) / max(batch.seconds, 1e-6))
            size = max(1, min(in_time, 2 * size, _LARGEST_BATCH))
        elif job.is_retry:
            waiting[job.indices.start] = Batch([batch], Counter(), 0.0)
        else:
            retries += [Job(range(index, index + 1), is_retry=True) for index in job.indices]
        while handed_on in waiting:
            ready.append(waiting.pop(handed_on))
            handed_on += len(ready[-1].endings)
            if ends_the_run(ready[-1].endings[-1]):
                games = handed_on
                break
    yield from ready
