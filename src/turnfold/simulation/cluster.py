"""Workers on a Dask cluster. Dask itself moves the jobs of a worker that is lost."""

import logging
from concurrent.futures import CancelledError
from typing import Any

from turnfold.core.errors import SetupError, brief
from turnfold.importing import needing_extra
from turnfold.simulation.plan import Plan, unpickle_plan
from turnfold.simulation.playing import Batch, Failed, failed, play_batch
from turnfold.simulation.schedule import Job

with needing_extra("dask"):
    from distributed import Client, KilledWorker, as_completed

_SECONDS_TO_CONNECT = 10


class Cluster:
    """`cluster` is a scheduler's address, or a `Client`, which is then left open."""

    def __init__(self, plan: Plan, cluster: Any) -> None:
        self._plan = plan.pickled()
        self._is_ours = not isinstance(cluster, Client)
        self._client: Any = _connect(cluster) if self._is_ours else cluster
        self._jobs: dict[Any, Job] = {}
        self._done = as_completed(loop=self._client.loop)

    def close(self) -> None:
        for future in self._jobs:
            future.release()
        if self._is_ours:
            self._client.close()

    def capacity(self) -> int:
        """Two jobs a thread, so that none waits on the network. Workers may join on the way."""
        if self._client.status != "running":
            raise _lost()
        threads = sum(self._client.nthreads().values())
        if not threads and not self._jobs:
            logging.getLogger("turnfold").warning("waiting for a worker to join the Dask cluster")
        return 2 * max(threads, 1)

    def submit(self, job: Job) -> None:
        future = self._client.submit(_play_remotely, self._plan, job.indices, pure=False)
        self._jobs[future] = job
        self._done.add(future)

    def collect(self) -> tuple[Job, Batch | Failed]:
        future = next(self._done)
        job = self._jobs.pop(future)
        try:
            return job, future.result()
        except KilledWorker:
            return job, failed("died", "every worker that played it died", None)
        except (CancelledError, OSError):
            raise _lost() from None
        except Exception as error:
            raise SetupError(
                f"a Dask worker cannot play ({type(error).__name__}: {error}): "
                "install turnfold, the game and the bots on every worker"
            ) from error


def _connect(address: object) -> Any:
    if not isinstance(address, str) or not address.strip():
        raise SetupError(f"dask is a scheduler's address or a Client, not {brief(address)}")
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SetupError(f"cannot reach a Dask scheduler at {brief(address)}: {error}") from None


def _lost() -> SetupError:
    return SetupError("the Dask scheduler was lost, or cancelled the run")


def _play_remotely(pickled: bytes, indices: range) -> Batch:
    return play_batch(unpickle_plan(pickled), indices)
