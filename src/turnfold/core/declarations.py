"""Checks of a game's settings and methods, for slips that would otherwise fail late or never."""

import inspect
import re
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import attrs

from turnfold.core.annotations import signature_of
from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game
from turnfold.core.records import Action, Event

_RULES = ("empty", "setup", "to_act", "legal", "decide", "result")
LATER_HOOKS = (
    "could_be",
    "describe_progress",
    "estimate_result",
    "fill_secrets",
    "how_to_play",
    "moves_compete",
    "optional_actions",
    "result_on_resigning",
)
"""A game that is older than one of these may have a helper of that name, which is left alone."""
_METHODS = [
    name
    for name, value in vars(Game).items()
    if inspect.isfunction(value) and not name.startswith("_") and name not in LATER_HOOKS
]


def check_game(cls: type[Game[Any]]) -> None:
    _check_settings(cls)
    if missing := [rule for rule in _RULES if getattr(cls, rule) is getattr(Game, rule)]:
        raise SetupError(f"it lacks the methods {', '.join(missing)}")
    for name in _RULES:
        _check_method(cls, Game, name)


def fault_in_words(cls: type[Game[Any]]) -> str | None:
    """A slip in the optional methods. It keeps a match from starting, but no save from loading."""
    try:
        for name in _METHODS:
            _check_method(cls, Game, name)
        _check_spelling(cls, Game, _METHODS)
    except SetupError as error:
        return f"the game {cls.__name__} cannot load: {error}"
    return None


def check_part(cls: type) -> None:
    """An action or an event."""
    name = cls.__name__
    if issubclass(cls, Action):
        if issubclass(cls, Event):
            raise SetupError(f"{name} is both an action and an event; make it two classes")
        if hasattr(cls, "private_to"):
            raise SetupError(f"{name}: only its own seat ever sees an action; drop private_to")
        return
    _check_method(cls, Event, "apply")
    _check_spelling(cls, Event, ["apply", "private_to"])
    if inspect.isgeneratorfunction(inspect.getattr_static(cls, "apply")):
        raise SetupError(f"{name}.apply must change the state itself; yield events in decide")


def ignored_hooks(cls: type[Game[Any]]) -> list[str]:
    """The hooks whose names the game uses for something else."""
    return [
        name
        for name in LATER_HOOKS
        if not _fits(cls, Game, name)
        and not (name == "moves_compete" and isinstance(cls.moves_compete, bool))
    ]


def later_hooks(cls: type[Game[Any]]) -> frozenset[str]:
    """Those that the game defines, and that the engine may call."""
    defined = {name for name in LATER_HOOKS if getattr(cls, name) is not getattr(Game, name)}
    return frozenset(defined.difference(ignored_hooks(cls)))


def _check_settings(cls: type[Game[Any]]) -> None:
    name, counts = getattr(cls, "name", None), getattr(cls, "players", None)
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", name):
        raise SetupError('give it a name in lower case, such as name = "kuhn-poker"')
    if not counts or not _all_are(int, counts) or min(counts) < 1:
        raise SetupError("give it its player counts, such as players = (2,) or range(2, 5)")
    if isinstance(cls.options, type):
        raise SetupError(f"options holds the defaults: write options = {cls.options.__name__}()")
    if not attrs.has(type(cls.options)):
        raise SetupError("options is an instance of a @frozen class, such as options = Options()")
    if not _all_are(str, cls.draws):
        raise SetupError('draws is a tuple of names, such as draws = ("deck",)')
    if not _all_are((type, ModuleType), cls.parts):
        raise SetupError("parts is a tuple of classes or modules, as in parts = (actions, events)")
    for part in cls.parts:
        if isinstance(part, type) and not issubclass(part, (Action, Event)):
            raise SetupError(f"parts: {brief(part)} must subclass Action or Event")
    if type(cls.version) is not int or cls.version < 1:
        raise SetupError("version is a whole number from 1 up, such as version = 2")
    if stray := [number for number in cls.upgrades if number not in range(1, cls.version)]:
        raise SetupError(f"upgrades[{stray[0]}] starts from no version before {cls.version}")


def _all_are(kind: type | tuple[type, ...], items: object) -> bool:
    return isinstance(items, (range, tuple, list)) and all(isinstance(it, kind) for it in items)


def _check_method(cls: type, base: type, name: str) -> None:
    if not _fits(cls, base, name):
        wanted = ", ".join(signature_of(getattr(base, name)).parameters)
        raise SetupError(f"write {cls.__name__}.{name} as a plain def {name}({wanted})")


def _fits(cls: type, base: type, name: str) -> bool:
    model, method = getattr(base, name), getattr(cls, name)
    if method is model:
        return True
    wanted = list(signature_of(model).parameters)
    takes_self = inspect.isfunction(inspect.getattr_static(cls, name))
    try:
        signature_of(method).bind(*(wanted if takes_self else wanted[1:]))
    except TypeError:
        return False
    return not (inspect.iscoroutinefunction(method) or inspect.isasyncgenfunction(method))


def _check_spelling(cls: type, base: type, names: Iterable[str]) -> None:
    """A misspelt override is ignored in silence, and a misspelt `private_to` is a leak."""
    import difflib

    unused = [name for name in names if getattr(cls, name) is getattr(base, name)]
    fields = attrs.fields_dict(cls) if attrs.has(cls) else {}
    for own in vars(cls):
        if own.startswith("_") or hasattr(base, own):
            continue
        near = difflib.get_close_matches(own, unused, 1, 0.82)
        if near and own not in fields:
            raise SetupError(
                f"{cls.__name__}.{own} is ignored: did you mean {near[0]}? If not, name it _{own}"
            )
