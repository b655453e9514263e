"""The installed games, ours among them, from the entry point group `turnfold.games`.

The examples are not installed games, so their names are free for anyone's own.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from turnfold.core.errors import SetupError, brief, listing, suggestion
from turnfold.core.game import Game
from turnfold.core.memo import memo
from turnfold.core.spec import spec_of

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

EXAMPLE_KEY = "turnfold.example"
"""In a match's metadata, true says that its game is the example of that name."""

_EXAMPLES = "turnfold.examples"


def list_games() -> list[str]:
    """The sorted names of the installed games. None of them is imported."""
    return sorted(_entry_points())


def find_game(game: object) -> Game[Any]:
    """The game with this name, or this class or object itself, with its declarations checked.

    A name is never taken for a module: it may have come from a save or from a stranger.
    """
    if isinstance(game, str):
        return _installed(game)
    if isinstance(game, type) and issubclass(game, Game):
        game = game()
    if not isinstance(game, Game):
        raise SetupError(f"a game is a name or a Game, not {brief(game)}")
    spec_of(type(game))
    return game


def list_examples() -> list[str]:
    """The names of the examples, which are those of their modules. None of them is imported."""
    from pkgutil import iter_modules

    modules = iter_modules(import_module(_EXAMPLES).__path__)
    return sorted(module.name.replace("_", "-") for module in modules)


def find_example(name: str) -> Game[Any]:
    """The example with this name, whatever is installed."""
    if name not in (names := list_examples()):
        raise SetupError(f"unknown example {brief(name)}; {suggestion(name, names)}")
    members = vars(import_module(f"{_EXAMPLES}.{name.replace('-', '_')}")).values()
    classes = (each for each in members if isinstance(each, type) and issubclass(each, Game))
    return find_game(next(cls for cls in classes if vars(cls).get("name") == name))


def is_example(game: Game[Any]) -> bool:
    """A copy or a subclass of an example is none."""
    return type(game).__module__.startswith(f"{_EXAMPLES}.")


def find_saved_game(name: str, metadata: object) -> Game[Any]:
    """The game that a save names. It is an example only if the save says so."""
    if isinstance(metadata, dict) and metadata.get(EXAMPLE_KEY) is True:
        return find_example(name)
    return _installed(name)


@memo
def _installed(name: str) -> Game[Any]:
    entry_points = _entry_points()
    if name not in entry_points:
        if name in list_examples():
            cls = type(find_example(name))
            raise SetupError(
                f"unknown game {brief(name)}; if it is the example of that name, give a command "
                f"--game {name}, or in Python, use {cls.__module__}.{cls.__name__}"
            )
        raise SetupError(f"unknown game {brief(name)}; {suggestion(name, sorted(entry_points))}")
    # A save names its game, so no plug-in may take over a name in silence.
    candidates = entry_points[name]
    ours = [each for each in candidates if each.module.startswith("turnfold.games.")]
    entry_point, *others = ours[:1] or candidates
    if others:
        places = listing(sorted(each.value for each in candidates))
        raise SetupError(f"the game {name} is installed twice, as {places}; uninstall one")
    try:
        found = entry_point.load()
    except (Exception, SystemExit) as error:
        raise SetupError(
            f"the game {name} failed to import from {entry_point.value}: "
            f"{type(error).__name__}: {error}"
        ) from error
    game = None if isinstance(found, str) else find_game(found)
    if game is None or game.name != name:
        raise SetupError(f"the entry point {name} must point at a Game with name = {name!r}")
    return game


def _entry_points() -> "dict[str, list[EntryPoint]]":
    from importlib.metadata import entry_points  # Slow to import, and to run.

    found: dict[str, list[EntryPoint]] = {}
    for entry in entry_points(group="turnfold.games"):
        found.setdefault(entry.name, []).append(entry)
    return found
