"""A program that runs one page's examples in order, in the current folder.

A block that opens with `# file: NAME` is also written to that file. A `$ turnfold` line runs in
this process, since starting one for each would take longer than the examples do.
"""

import os
import shlex
import sys
import types
from pathlib import Path


def run_command(line):
    from turnfold.cli import main

    if status := main(shlex.split(line, comments=True)[2:]):
        sys.exit(f"{line} exited with {status}")


def run_page(folder):
    sys.path[0] = os.getcwd()
    module = sys.modules["examples"] = types.ModuleType("examples")
    module.__file__ = "examples.py"
    for block in sorted(folder.glob("[0-9]*")):
        text = block.read_text("utf-8")
        if text.startswith("# file: "):
            path = Path(text.split()[2])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        if block.suffix == ".py":
            exec(compile(text, block, "exec"), vars(module))
        for line in text.splitlines() if block.suffix == ".console" else ():
            run_command(line)


if __name__ == "__main__":
    run_page(Path(sys.argv[1]))
