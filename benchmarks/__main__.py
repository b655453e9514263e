"""Print each figure beside its peer and its target. Run it on a quiet machine."""

import argparse
import importlib
import os
import platform

SUITES = (
    "engine",
    "poker",
    "saves",
    "stores",
    "server",
    "fairness",
    "search",
    "simulate",
    "strength",
    "rival",
)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
    suites = parser.parse_args().suites or SUITES
    if unknown := [suite for suite in suites if suite not in SUITES]:
        parser.error(f"there is no suite {unknown[0]!r} (choices: {', '.join(SUITES)})")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| work | turnfold | peer | ratio | target |\n|---|---|---|---|---|")
    for suite in suites:
        for row in importlib.import_module(f"benchmarks.{suite}").run():
            print("| " + " | ".join(cells(row)) + " |", flush=True)


def cells(row):
    yield row.work + (f" ({row.note})" if row.note else "")
    yield f"{number(row.ours)} {row.unit}".strip()
    yield "" if row.peer is None else f"{number(row.peer)}, {row.peer_name}"
    yield "" if row.peer is None else number(row.figure)
    bounds = {"at least": row.at_least, "at most": row.at_most}
    target = " and ".join(f"{word} {number(b)}" for word, b in bounds.items() if b is not None)
    yield target and f"{target}: {'met' if row.is_met else 'MISSED'}"


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    main()
