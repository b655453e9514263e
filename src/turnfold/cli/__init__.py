"""The command line. A command is a module with `configure(parser)` and `run(args) -> int`."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from turnfold.cli.terminal import say, say_error
from turnfold.core.errors import TurnfoldError

_COMMANDS = {
    "demo": "watch bots play a match, which is then saved, loaded, verified and replayed",
    "games": "list the installed games, or show how one is played",
    "examples": "list the example games, or print the source of one",
    "play": "play in the terminal",
    "replay": "narrate a save, or write it as a web page",
    "review": "judge one seat's moves by what it knew",
    "verify": "audit saves against their seeds and the rules",
    "convert": "change a save's format, export one seat, or salvage a damaged save",
    "export": "write saves or a store as tables, in CSV or JSON Lines",
    "check": "test a game against the laws",
    "schema": "print a game's JSON Schema or TypeScript types",
    "client": "write the JavaScript client as a package, with a game's types",
    "site": "write a static site that plays a game with no server",
    "simulate": "play many matches and report on them",
    "serve": "run the HTTP API and the web table",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say_error(f"{message} (see {self.prog} --help)")
        raise SystemExit(2)


class _ShowVersion(argparse.Action):
    def __call__(self, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version  # Slow to import.

        say(f"turnfold {version('turnfold')}")
        raise SystemExit(0)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    say_error(f"warning: {message}")


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else list(argv)
    parser = _Parser(prog="turnfold", description="Play, replay and test turnfold games.")
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show turnfold's version")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if arguments[:1] == [name]:  # Only the command that runs is imported.
            module = import_module(f"turnfold.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run, usage_error=command.error)
    if not arguments:
        parser.error(f"give a command: {', '.join(_COMMANDS)}")
    args = parser.parse_args(arguments)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            status: int = args.run(args)
        sys.stdout.flush()
    except TurnfoldError as error:
        say_error(str(error))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # Such as `| head`. Python must not try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if os.environ.get("TURNFOLD_TRACEBACK"):
            raise
        say_error(f"{type(error).__name__}: {error} (set TURNFOLD_TRACEBACK=1 to see where)")
    else:
        return status
    return 1
