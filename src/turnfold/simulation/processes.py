"""Workers on this machine. Each has its own pipe, so a death costs only that worker's job.

The standard pools do not suit: one hangs when a worker dies, and the other fails every job.
"""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from turnfold.core.errors import SetupError
from turnfold.core.match import Match
from turnfold.core.records import Step
from turnfold.interrupts import uninterrupted
from turnfold.saves import restore
from turnfold.simulation.plan import Plan, unpickle_plan
from turnfold.simulation.playing import Batch, Failed, failed, play_batch
from turnfold.simulation.schedule import Job
from turnfold.simulation.starting import start_worker, stop_worker

_MOST_ON_WINDOWS = 60  # A wait takes 64 handles there, and Python needs some of them.


def default_workers() -> int:
    if multiprocessing.current_process().daemon:  # A pool's worker: the pool shares out the cores.
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def within_limit(workers: int) -> int:
    return min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers


class Processes:
    def __init__(self, plan: Plan, count: int) -> None:
        self._plan = plan
        self._count = within_limit(count)
        self._idle: list[_Worker] = []
        self._busy: dict[Any, tuple[_Worker, Job]] = {}

    def start(self, count: int) -> None:
        """Raises `SetupError` unless they are all ready to play."""
        try:
            for _ in range(count):
                with uninterrupted():
                    self._idle.append(_Worker(self._plan))
            refusal = next(filter(None, (worker.pipe.recv() for worker in self._idle)), None)
        except (OSError, EOFError, RuntimeError) as error:
            refusal = f"a worker cannot start: {str(error) or 'it died'}"
        if refusal:
            raise SetupError(refusal)

    def close(self) -> None:
        with uninterrupted():
            for worker in [*self._idle, *(worker for worker, _ in self._busy.values())]:
                worker.stop()

    def capacity(self) -> int:
        return self._count

    def submit(self, job: Job) -> None:
        if not self._idle:
            self.start(1)
        pipe = self._idle[-1].pipe
        with uninterrupted(), suppress(OSError):  # If it has died, `collect` will find that out.
            self._busy[pipe] = self._idle.pop(), job
            pipe.send(job)

    def collect(self) -> tuple[Job, Batch | Failed]:
        while True:
            pipe = wait(list(self._busy))[0]
            worker, job = self._busy[pipe]
            if (ending := worker.receive()) is not None:
                if isinstance(ending, Batch):
                    self._idle.append(worker)
                del self._busy[pipe]
                return job, ending


class _Worker:
    """It sends None or why it cannot play, and then batches. On a retry it sends each step too."""

    def __init__(self, plan: Plan) -> None:
        self._game = plan.game
        self._header: Any = None
        self._steps: list[Step] = []
        self._process, self.pipe = start_worker(_work, plan)

    def receive(self) -> Batch | Failed | None:
        try:
            message = self.pipe.recv()
        except (EOFError, OSError):
            self._process.join(1)
            error = f"its worker died twice, with exit code {self.stop()}"
            match = restore(self._header, self._steps, game=self._game) if self._steps else None
            return failed("died", error, match)
        if isinstance(message, Batch):
            self._steps = []
            return message
        self._header, step = message
        self._steps.append(step)
        return None

    def stop(self) -> int | None:
        self.pipe.close()
        return stop_worker(self._process)


def _work(sent: Plan | bytes, running: list[str], pipe: Connection, other_end: Connection) -> None:
    def send_step(match: Match[Any]) -> None:
        pipe.send((match.header, match.steps[-1]))

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A terminal sends Ctrl-C to the workers too.
    other_end.close()  # Or this process would never see the parent go.
    for name in running:  # To import one of these would call `simulate` again.
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
    with suppress(EOFError, OSError):
        try:
            plan = unpickle_plan(sent) if isinstance(sent, bytes) else sent
        except Exception as error:
            return pipe.send(f"a worker cannot import the game or a bot: {error}")
        pipe.send(None)
        while True:
            job = pipe.recv()
            pipe.send(play_batch(plan, job.indices, send_step if job.is_retry else None))
