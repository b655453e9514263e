"""An author's docstrings, so that the types explain themselves to someone with no Python."""

import ast
import inspect
import sys
from itertools import pairwise

from turnfold.core.memo import memo


def class_note(cls: type) -> str:
    return inspect.cleandoc(vars(cls).get("__doc__") or "")


def field_notes(cls: type) -> dict[str, str]:
    """The string under each field that has one. Python keeps these only in the source."""
    notes = {}
    for ancestor in reversed(cls.__mro__):
        for pair in pairwise(_bodies(ancestor.__module__).get(ancestor.__qualname__, ())):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(note))):
                    notes[name] = inspect.cleandoc(note)
    return notes


@memo
def _bodies(module: str) -> dict[str, list[ast.stmt]]:
    """The statements of each class at the top level of a module, if it has a source."""
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (KeyError, OSError, TypeError, SyntaxError):
        return {}
    return {node.name: node.body for node in tree.body if isinstance(node, ast.ClassDef)}
