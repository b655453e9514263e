"""The command line as data: what each command takes, and what some runs of it give."""

import argparse
import io
import json
import shlex
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import turnfold
from tests.release.releases import fields_of
from turnfold.cli import main
from turnfold.games.kuhn_poker import Bet, KuhnPoker, Pass

LEAKY = f"{__name__}:Leaky"
SIMULATE = "simulate kuhn-poker --games 40 --seed 1 --workers 1"
REVIEW = "review hand.turnfold --budget 20 --workers 1"

# They run in this order in one folder.
RUNS = [
    "--version",
    "--help",
    "",
    "no-such-command",
    "games --no-such-flag",
    "games --json",
    "demo kuhn-poker --players Ann,Bo --seed 1 --json",
    "demo no-such-game",
    "play",
    "play kuhn-poker --json",
    "play kuhn-poker --players 2 --bots all --bot random --seed 1 --save a.turnfold --json",
    "play kuhn-poker --bots all --save a.turnfold",
    "play kuhn-poker --bots all --seed 1 --save a.turnfold --force",
    "play kuhn-poker --bots none --seed 1 --save open.json",
    "play --resume open.json --bots 1",
    "play --resume missing.turnfold",
    "play twisted-cryptids --option unicorn_frenzy=false --option cryptids=bigfoot,mothman",
    "play kuhn-poker --option no_such_option=1",
    "replay hand.turnfold --json",
    "replay hand.turnfold --seat 1 --at 1 --json",
    "replay open.json --seat spectator --json",
    "replay open.json --seat all --json",
    "replay a.turnfold --html a.html",
    "replay a.turnfold --html a.html --game turnfold.games.kuhn_poker:KuhnPoker --force",
    "replay missing.turnfold",
    "verify a.turnfold open.json --json",
    "verify a.turnfold missing.turnfold --json",
    f"verify a.turnfold --commitment {'0' * 64}",
    "convert a.turnfold b.save --format json --seat 1 --json",
    "convert a.turnfold b.save",
    "convert a.turnfold b.save --format binary --seat spectator --force",
    "convert a.turnfold c.json --salvage --json",
    "convert a.turnfold d.save --format no-such-format",
    "check kuhn-poker --players 2 --matches 2 --seed 1 --max-steps 9 --hash-seeds 0 --json",
    f"check {LEAKY} --hash-seeds 0 --json",
    "schema kuhn-poker --json",
    "schema kuhn-poker --typescript",
    f"{SIMULATE} --players 2 --bots random,ismcts@20 --no-rotate --csv a.csv --json",
    f"{SIMULATE} --max-steps 2 --failures failed --json",
    "serve --port no-number",
    "examples --json",
    "examples pig",
    "examples no-such-example",
    "play pig --bots all --bot random --seed 1 --option goal=10 --save pig.turnfold",
    "verify pig.turnfold",
    f"{REVIEW} --seat 0 --seed 1 --out study.turnfold --json",
    f"{REVIEW} --seat 0 --out study.turnfold",
    REVIEW,
    "replay study.turnfold --line 0 --json",
    "replay study.turnfold --line 9",
    "export hand.turnfold --out tables --json",
    "export hand.turnfold --out tables",
    "export hand.turnfold missing.turnfold --out lines --format jsonl --seat 1 --json",
    "export --store sqlite:///a.db --out stored --seat all --json",
    "export --out nothing",
    "client kuhn-poker --out client",
    "client crispy-critters --out client",
    "client kuhn-poker --out client --force",
    "site kuhn-poker --out site",
    "site kuhn-poker --out site --pyodide missing",
]
TABLES = ("matches", "steps", "events")


class Leaky(KuhnPoker):
    """It offers no bet against a King, so `check` fails."""

    def legal(self, table, seat):
        return [Pass()] if table.cards[1 - seat] == "K" else super().legal(table, seat)


class ControlC(io.StringIO):
    def readline(self, *_):
        raise KeyboardInterrupt


def run(words, keyboard=None):
    """The exit status, and what was printed."""
    with (
        patch("sys.stdin", keyboard or io.StringIO()),
        patch("sys.path", [*sys.path]),
        redirect_stdout(io.StringIO()) as printed,
        redirect_stderr(io.StringIO()),
    ):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
    return status, printed.getvalue()


def arguments_of(*command):
    """From the parser that would print this command's help."""
    with patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help:
        run([*command, "--help"])
    return print_help.call_args.args[0]._actions


def describe(argument):
    """What it allows is listed only where it does, so that it may come to allow more."""
    is_repeated = type(argument).__name__ in ("_AppendAction", "_ExtendAction")
    has_default = type(argument.default) in (int, str) and argument.default != argparse.SUPPRESS
    facts = {
        "is_optional": not argument.required,
        "takes_many": is_repeated or argument.nargs in ("+", "*"),
        "choices": dict.fromkeys(argument.choices or (), True),
        "default": has_default and str(argument.default),
    }
    return {"takes_a_value": argument.nargs != 0, **{k: v for k, v in facts.items() if v}}


def syntax(*command):
    arguments = arguments_of(*command)
    positionals = [each for each in arguments if not each.option_strings]
    return {
        "flags": {flag: describe(each) for each in arguments for flag in each.option_strings},
        "positionals": {str(at): describe(each) for at, each in enumerate(positionals)},
        "required": sum(each.required for each in arguments),
    }


def outcome(line):
    status, printed = run(shlex.split(line))
    if "--json" not in line or not printed:
        return {"status": status}
    data = json.loads(printed)
    if line.startswith("schema"):
        return {"status": status, "types": dict.fromkeys(data["$defs"], True)}
    if line.startswith("check"):  # What is in these depends on which matches it picks.
        for name in ("actions_never_played", "events_never_seen", "notes"):
            data[name].clear()
    return {"status": status, "json": fields_of(data)}


def columns_of(path):
    return dict.fromkeys(Path(path).read_text("utf-8-sig").splitlines()[0].split(","), True)


def written_files():
    """What the runs have left in the current folder."""

    def first_row(table):
        return json.loads(Path(f"lines/{table}.jsonl").read_text("utf-8").splitlines()[0])

    return {
        "export, as CSV": {table: columns_of(f"tables/{table}.csv") for table in TABLES},
        "export, as JSON Lines": {table: dict.fromkeys(first_row(table), True) for table in TABLES},
        "client": {path.name: True for path in sorted(Path("client").iterdir())},
        "client's name": json.loads(Path("client/package.json").read_bytes())["name"],
        "site": {"index.html": Path("site/index.html").is_file()},
    }


def command_line(folder):
    top = syntax()
    commands = {name: syntax(name) for name in top["positionals"]["0"]["choices"]}
    hand = turnfold.new("kuhn-poker", 2, seed=1)  # Not by bots, which may come to play otherwise.
    hand.play(0, Bet()), hand.play(1, Bet())
    with chdir(folder):
        turnfold.save(hand, "hand.turnfold")
        with turnfold.open_store("sqlite:///a.db") as store:
            store.add(hand)
        runs = {f"turnfold {line}".strip(): outcome(line) for line in RUNS}
        columns, files = columns_of("a.csv"), written_files()
        interrupted, _ = run(["play", "kuhn-poker"], ControlC())
    return {
        "syntax": {"turnfold": top, **commands},
        "runs": runs,
        "csv columns": columns,
        "files": files,
        "status after Ctrl-C": interrupted,
    }
