"""Notes on what looks like a hook, but is not called or cannot be used."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from turnfold.core.annotations import signature_of
from turnfold.core.declarations import LATER_HOOKS, ignored_hooks
from turnfold.core.explanations import how_to_play
from turnfold.core.game import Game
from turnfold.testing.violations import GAME_ERRORS


def hook_notes(game: Game[Any]) -> Iterator[str]:
    cls = type(game)
    for name in ignored_hooks(cls):
        parameters = ", ".join(signature_of(getattr(Game, name)).parameters)
        hook = f"`def {name}({parameters})`" + ", or True" * (name == "moves_compete")
        yield f"{cls.__name__}.{name} is left alone: the hook is {hook}."
    own = [name for name in dir(cls) if not name.startswith("_") and not hasattr(Game, name)]
    for hook in LATER_HOOKS:
        if getattr(cls, hook) is getattr(Game, hook):
            for name in get_close_matches(hook, own, cutoff=0.82):
                yield f"{cls.__name__}.{name} is no hook: did you mean {hook}?"
    try:
        how_to_play(game)
    except GAME_ERRORS as error:  # It breaks no law, and an older game's helper may have the name.
        yield f"{cls.__name__}.how_to_play cannot be shown: {type(error).__name__}: {error}"
