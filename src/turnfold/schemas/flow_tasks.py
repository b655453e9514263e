"""Which of the library's own tasks a flow game can put on its agenda.

Every game can read them. But a client must handle each member of `Task`, so the schema has one only
if the game's source names it.
"""

import ast
import inspect
import sys
from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType

from turnfold.core.flow.records import FinishMatch, Together

_PUBLIC_NAMES = {Together: "together", FinishMatch: "FINISH"}
_NAMING = ("id", "attr", "name")
"""The fields of a syntax tree that hold a variable, an attribute and what is imported."""


def unused_tasks(classes: Iterable[type]) -> set[type]:
    """Those that are named neither in the modules of these classes, nor in what they import."""
    try:
        own = [sys.modules[cls.__module__] for cls in classes]
        trees = [ast.parse(inspect.getsource(module)) for module in _with_imports(own)]
    except (KeyError, OSError, TypeError, SyntaxError):
        return set()  # With no source, as in a notebook, any may be used.
    nodes = (node for tree in trees for node in ast.walk(tree))
    names = {getattr(node, field, None) for node in nodes for field in _NAMING}
    return {task for task, name in _PUBLIC_NAMES.items() if name not in names}


def _with_imports(modules: Iterable[ModuleType]) -> list[ModuleType]:
    """An import is followed only into a module that itself uses turnfold."""
    found = [module for module in dict.fromkeys(modules) if not _is_library(module)]
    for module in found:
        for imported in set(_modules_of(vars(module).values())):
            is_new = imported not in found and not _is_library(imported)
            if is_new and any(map(_is_library, _modules_of(vars(imported).values()))):
                found.append(imported)
    return found


def _modules_of(values: Iterable[object]) -> Iterator[ModuleType]:
    for value in list(values):
        kind = type(value)  # isinstance would run the code of a proxy.
        owner = value if kind is FunctionType or issubclass(kind, type) else kind
        name = vars(value).get("__name__") if kind is ModuleType else owner.__module__
        is_standard = str(name).partition(".")[0] in sys.stdlib_module_names
        if not is_standard and (module := sys.modules.get(str(name))):
            yield module


def _is_library(module: ModuleType) -> bool:
    return module.__name__ == "turnfold" or module.__name__.startswith("turnfold.core.")
