"""Determinism between processes. A set of strings has another order in each.

Move lists are played again by new interpreters with other values of PYTHONHASHSEED. This module is
also the program that they run.
"""

import json
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module, util
from itertools import zip_longest
from subprocess import TimeoutExpired, run
from typing import Any

from turnfold.core.codec.encoding import to_data
from turnfold.core.match import Match, start_match
from turnfold.testing.comparing import difference
from turnfold.testing.move_lists import MoveList
from turnfold.testing.violations import Law, Violation

_PROGRAM = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    f"from {__name__} import _serve; _serve()"
)
_TIMEOUT = 300  # Seconds.


class CannotImport(Exception):
    """Another process cannot import this game."""


def first_divergence(move_lists: list[MoveList], count: int) -> tuple[MoveList, Violation] | None:
    """The shortest of these move lists that another process plays differently."""
    if not count or not move_lists:
        return None
    module = type(move_lists[0].game).__module__
    if module == "__main__":
        raise CannotImport("it is defined in the script that is running")
    try:
        home = (module, getattr(sys.modules.get(module), "__file__", None))
        request = b"".join(map(pickle.dumps, (sys.path, home, move_lists)))
    except Exception as error:
        raise CannotImport(str(error)) from error
    seeds = range(1, count + 1)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        replies = list(pool.map(partial(_ask, request), seeds))
    runs = {f"with PYTHONHASHSEED={seed}": replies[seed - 1] for seed in seeds}
    # This process comes last, so that the result does not depend on its hash seed if it need not.
    runs["in this process"] = json.loads(_transcripts(move_lists))
    (first, expected), *others = runs.items()
    for name, actual in others:
        found = [
            (step, at, mismatch)
            for at in range(len(move_lists))
            for step, (one, other) in enumerate(zip_longest(expected[at], actual[at]))
            if one != other and (mismatch := difference(one, other))
        ]
        if found:
            step, at, mismatch = min(found, key=lambda each: each[:2])
            violation = Law.DETERMINISM.violation(
                f"the match differs from one process to the next: {mismatch.describe(first, name)}",
                "The order of a set, and hash() of a string, change with each run. Use sorted().",
                step,
            )
            return move_lists[at].until(step), violation
    return None


def _ask(request: bytes, seed: int) -> Any:
    command, env = [sys.executable, "-c", _PROGRAM], {**os.environ, "PYTHONHASHSEED": str(seed)}
    try:
        done = run(command, input=request, capture_output=True, env=env, timeout=_TIMEOUT)
    except (OSError, TimeoutExpired) as error:
        raise CannotImport(str(error)) from error
    if done.returncode or not done.stdout:
        raise CannotImport(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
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


def _transcripts(move_lists: list[MoveList]) -> str:
    return json.dumps([_transcript(move_list) for move_list in move_lists])


def _transcript(move_list: MoveList) -> list[Any]:
    steps: list[Any] = []
    try:
        match = start_match(move_list.config)
        steps.append(_entry(match, len(move_list.moves)))
        for move in move_list.moves:
            match.play(*move)
            steps.append(_entry(match, len(move_list.moves)))
    except Exception as error:
        steps.append(f"{type(error).__name__}: {error}")
    return steps


def _entry(match: Match[Any], last: int) -> dict[str, Any]:
    step, seats = match.steps[-1], range(len(match.players))
    # A state is large, and an order that gets into one mostly stays there.
    has_state = step.index < 20 or step.index % 10 == 0 or step.index == last
    return {
        "events": to_data(step.events),
        "to_act": match.to_act,
        "legal": [to_data(match.legal(seat)) for seat in match.to_act],
        "forms": [to_data(match.forms(seat)) for seat in match.to_act],
        "optional": [to_data(match.optional(s) + match.forms(s, optional=True)) for s in seats],
        "state": to_data(match.state) if has_state else None,
    }
