"""Workers on this machine. Each has its own pipe, so a death costs only that worker's job.

The standard pools do not suit: one hangs when a worker dies, and the other fails every job.
"""

import multiprocessing
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pickle import PicklingError
from typing import Any, Self

from turnfold.core.errors import SetupError
from turnfold.core.match import Match
from turnfold.core.records import Step
from turnfold.saves import restore
from turnfold.simulation.interrupts import uninterrupted
from turnfold.simulation.plan import Plan
from turnfold.simulation.playing import Batch, Failed, failed, play_batch
from turnfold.simulation.schedule import Job


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Processes:
    def __init__(self, plan: Plan, count: int) -> None:
        self._plan = plan
        self._count = count
        self._idle: list[_Worker] = []
        self._busy: dict[Any, tuple[_Worker, Job]] = {}
        self._workers: set[_Worker] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            for worker in self._workers:
                worker.stop()

    def capacity(self) -> int:
        return self._count

    def submit(self, job: Job) -> None:
        with uninterrupted():
            worker = self._idle.pop() if self._idle else _Worker(self._plan)
            self._workers.add(worker)
        self._busy[worker.pipe] = worker, job
        with suppress(OSError):  # If it has died, `collect` will find that out.
            worker.pipe.send(job)

    def collect(self) -> tuple[Job, Batch | Failed]:
        while True:
            pipe = wait(list(self._busy))[0]
            worker, job = self._busy[pipe]
            try:
                ending: Batch | Failed | None = worker.receive()
            except (EOFError, OSError):
                self._workers.remove(worker)
                ending = worker.failure(job)
            if isinstance(ending, Batch):
                self._idle.append(worker)
            if ending is not None:
                del self._busy[pipe]
                return job, ending


class _Worker:
    """It says that it has started, and then sends batches. On a retry it sends each step too."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._has_started = False
        self._header: Any = None
        self._steps: list[Step] = []
        self.pipe, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.Process(
            target=_work, args=(plan, far_end, self.pipe), daemon=True
        )
        with far_end:
            try:
                self._process.start()
            except (PicklingError, AttributeError) as error:
                raise SetupError(f"a worker cannot be sent the game: {error}") from None

    def receive(self) -> Batch | None:
        message = self.pipe.recv()
        self._has_started = True
        if isinstance(message, Batch):
            self._steps = []
            return message
        if message is not None:
            self._header, step = message
            self._steps.append(step)
        return None

    def failure(self, job: Job) -> Failed:
        self._process.join(1)
        code = self.stop()
        if job.is_retry and not self._has_started:
            raise SetupError(
                "the workers die as they start: put the game in a module that they can import, "
                'and a script\'s work under `if __name__ == "__main__":`, or use one worker'
            )
        match: Match[Any] | None = None
        if self._steps:
            match = restore(self._header, self._steps, game=self._plan.game)
        return failed("died", f"its worker died twice, with exit code {code}", match)

    def stop(self) -> int | None:
        self.pipe.close()
        self._process.kill()
        self._process.join()
        return self._process.exitcode


def _work(plan: Plan, pipe: Connection, parents_end: Connection) -> None:
    def on_step(match: Match[Any]) -> None:
        pipe.send((match.header, match.steps[-1]))

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A terminal sends Ctrl-C to the workers too.
    parents_end.close()  # Or this process would never see the parent go.
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            job = pipe.recv()
            pipe.send(play_batch(plan, job.indices, on_step if job.is_retry else None))
