"""Starting a worker process from any program, without running the program's top level again."""

import multiprocessing
import os
import sys
import threading
import traceback
import warnings
from collections import defaultdict
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from turnfold.core.errors import SetupError
from turnfold.simulation.plan import Plan

_NAME = "turnfold-worker"
_locks: dict[int, threading.Lock] = defaultdict(threading.Lock)
"""By process id, since a fork may copy a lock that is held."""


def start_worker(work: Callable[..., None], plan: Plan) -> tuple[BaseProcess, Connection]:
    """`work` is given the plan, the modules whose top level is running, and a pipe's two ends."""
    this, main = multiprocessing.current_process(), sys.modules["__main__"]
    if this.name == _NAME:
        raise SetupError("a worker starts no workers of its own")
    context: Any = multiprocessing.get_context(method := _start_method())
    sent = plan if method == "fork" else plan.pickled()
    frames = [frame for frame, _ in traceback.walk_stack(None)]
    running = [f.f_globals.get("__name__") for f in frames if f.f_code.co_name == "<module>"]
    # With the lock, no worker of another thread inherits the far end of this pipe.
    with _locks[os.getpid()], warnings.catch_warnings():
        # The danger is a lock that another thread holds, and turnfold takes none in a worker.
        warnings.filterwarnings("ignore", ".*use of fork", DeprecationWarning)
        pipe, far_end = context.Pipe()
        arguments = sent, running, far_end, pipe
        process = context.Process(target=work, args=arguments, name=_NAME, daemon=True)
        before = this.daemon, getattr(main, "__spec__", None)
        try:
            this.daemon = False  # A daemon's children could outlive it. Ours end with their pipe.
            main.__spec__ = ModuleSpec("__main__", None)  # By this name, a spawn skips the module.
            process.start()
        finally:
            this.daemon, main.__spec__ = before
            far_end.close()
    return process, pipe


def stop_worker(process: BaseProcess) -> int | None:
    with _locks[os.getpid()]:  # A start in another thread reaps the dead, and would take the code.
        process.kill()
        process.join()
        return process.exitcode


def _start_method() -> str:
    """Only a fork has the game as it is here, wherever it was defined and however it was changed.

    So it is used where it was the default until Python 3.14, unless the program has chosen another.
    """
    default = multiprocessing.get_all_start_methods()[0]
    chosen = multiprocessing.get_start_method(allow_none=True) or default
    return "fork" if chosen == "fork" or chosen == default == "forkserver" else "spawn"
