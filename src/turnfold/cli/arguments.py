"""What several commands take. Only here does text become a module or a file."""

import argparse
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from turnfold.catalog import find_example, find_game, list_examples, list_games
from turnfold.core.codec.shapes import Shape
from turnfold.core.codec.traversal import data_kinds
from turnfold.core.errors import SetupError, brief, suggestion
from turnfold.core.game import Game
from turnfold.core.options import custom_option
from turnfold.core.spec import spec_of
from turnfold.importing import import_object
from turnfold.watchdog import RULE_SECONDS

GAME_HELP = "an installed game, an example, or module:object"

_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def game_named(text: str) -> Game[Any]:
    """`module:object`, or an installed game, or else an example."""
    if ":" in text:
        return find_game(import_object(text))
    if text in (installed := list_games()):
        return find_game(text)
    module, examples = text.removesuffix(".py"), list_examples()
    if os.path.isfile(f"{module}.py"):
        other = f" (the example is {example_argument(text)})" if text in examples else ""
        raise SetupError(
            f"to use the game in {module}.py, name its class too: {module}:CLASS{other}"
        )
    if text not in examples:
        names = sorted({*installed, *examples})
        raise SetupError(f"unknown game {brief(text)}; {suggestion(text, names)}")
    return find_example(text)


def example_argument(name: str) -> str:
    """What to type for an example: its name, unless an installed game or a file here has it."""
    if name not in list_games() and not os.path.isfile(f"{name}.py"):
        return name
    cls = type(find_example(name))
    return f"{cls.__module__}:{cls.__name__}"


def players_from(game: Game[Any], text: str | None) -> int | list[str]:
    """What `--players` gives: a count or names. By default, the smallest table with company."""
    if text is None:
        return min((count for count in game.players if count > 1), default=1)
    count = _number_or_text(text.strip())
    return count if isinstance(count, int) else [name.strip() for name in text.split(",")]


def add_rule_seconds_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule-seconds",
        type=float,
        default=RULE_SECONDS,
        metavar="S",
        help="processor time after which one call of a rule counts as endless (%(default)g)",
    )


def add_json_flag(parser: argparse._ActionsContainer, prints: str = "the result as JSON") -> None:
    parser.add_argument("--json", action="store_true", help=f"print {prints}")


def add_option_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        metavar="K=V",
        help="set one of the game's options; a card set may be a TOML file",
    )


def options_from(game: Game[Any], pairs: Iterable[str]) -> dict[str, Any]:
    """The options that `--option K=V` flags give."""
    shapes = {field.name: field.shape for field in spec_of(type(game)).options.fields}
    options = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise SetupError(f"an option is written NAME=VALUE, not {brief(pair)}")
        name = key.strip().replace("-", "_")
        options[name] = _option_value(text, shapes[name]) if name in shapes else text
    return options


def _option_value(text: str, shape: Shape) -> Any:
    if custom_option(shape):
        is_file = os.path.isfile(text) or "." in text or os.sep in text
        return Path(text).expanduser() if is_file else text
    kinds = data_kinds(shape)
    if bool in kinds and text.lower() in _SWITCHES:
        return _SWITCHES[text.lower()]
    try:
        value = json.loads(text)
    except ValueError:
        value = text
    if list in kinds and not isinstance(value, list) and value is not None:
        return [_number_or_text(item.strip()) for item in text.split(",")]
    return text if kinds == {str} else value


def _number_or_text(text: str) -> int | str:
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 100 else text
