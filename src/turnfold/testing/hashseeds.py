"""Determinism between processes. A set of strings has another order in each.

Lines are played again by new interpreters with other values of PYTHONHASHSEED. This module is
also the program that they run.
"""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module, util
from itertools import zip_longest
from typing import Any

from turnfold.core.codec.encoding import to_data
from turnfold.core.match import Match
from turnfold.testing.comparing import difference
from turnfold.testing.lines import Line
from turnfold.testing.verdicts import Broken, Law

_PROGRAM = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    f"from {__name__} import _serve; _serve()"
)
_PATIENCE = 300


class Unreachable(Exception):
    """Another process cannot get at this game."""


def first_divergence(lines: Sequence[Line], count: int) -> tuple[Line, Broken] | None:
    """The shortest of these lines that another process plays differently."""
    if not count or not lines:
        return None
    module = type(lines[0].game).__module__
    if module == "__main__":
        raise Unreachable("it is defined in the script that is running")
    try:
        home = (module, getattr(sys.modules.get(module), "__file__", None))
        request = b"".join(map(pickle.dumps, (sys.path, home, list(lines))))
    except Exception as error:
        raise Unreachable(str(error)) from error
    seeds = range(1, count + 1)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        replies = pool.map(partial(_ask, request), seeds)
        runs = {
            f"with PYTHONHASHSEED={seed}": run for seed, run in zip(seeds, replies, strict=True)
        }
    # This process comes last, so that the verdict does not depend on its hash seed if it need not.
    runs["in this process"] = json.loads(_transcripts(lines))
    (first, expected), *others = runs.items()
    for name, run in others:
        found = [
            (step, at, mismatch)
            for at in range(len(lines))
            for step, (one, other) in enumerate(zip_longest(expected[at], run[at]))
            if one != other and (mismatch := difference(one, other))
        ]
        if found:
            step, at, mismatch = min(found, key=lambda each: each[:2])
            broken = Broken(
                Law.DETERMINISM,
                f"the match differs from one process to the next: {mismatch.told(first, name)}",
                "The order of a set, and hash() of a string, change with each run. Use sorted().",
            )
            broken.step = step
            return lines[at].until(step), broken
    return None


def _ask(request: bytes, hash_seed: int) -> Any:
    try:
        done = subprocess.run(
            [sys.executable, "-c", _PROGRAM],
            input=request,
            capture_output=True,
            env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
            timeout=_PATIENCE,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Unreachable(str(error)) from error
    if done.returncode or not done.stdout:
        raise Unreachable(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return json.loads(done.stdout.splitlines()[-1])  # The game may have printed too.


def _serve() -> None:
    module, path = pickle.load(sys.stdin.buffer)
    try:
        import_module(module)
    except ImportError:  # pytest may load a test module from a folder that is on no path.
        spec = util.spec_from_file_location(module, path)
        if spec is None or spec.loader is None:
            raise
        sys.modules[module] = util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[module])
    print("\n" + _transcripts(pickle.load(sys.stdin.buffer)))


def _transcripts(lines: Sequence[Line]) -> str:
    return json.dumps([_transcript(line) for line in lines])


def _transcript(line: Line) -> list[Any]:
    steps: list[Any] = []
    try:
        match = line.start()
        steps.append(_entry(match, len(line.moves)))
        for move in line.moves:
            match.play(*move)
            steps.append(_entry(match, len(line.moves)))
    except Exception as error:
        steps.append(f"{type(error).__name__}: {error}")
    return steps


def _entry(match: Match[Any], last: int) -> dict[str, Any]:
    step = match.steps[-1]
    # A state is large, and an order that gets into one mostly stays there.
    has_state = step.index < 20 or step.index % 10 == 0 or step.index == last
    return {
        "events": to_data(step.events),
        "to_act": match.to_act,
        "legal": [to_data(match.legal(seat)) for seat in match.to_act],
        "state": to_data(match.state) if has_state else None,
    }
