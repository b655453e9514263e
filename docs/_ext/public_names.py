"""Which members the reference shows, and the docstrings that Python does not keep."""

import ast
import inspect
import sys
from enum import Enum
from functools import cache
from itertools import pairwise

import turnfold

# These have no underscore because other modules of turnfold use them.
PRIVATE_MEMBERS = {
    "Blank": {"fitted", "values"},
    "CardSet": {"from_option", "to_option"},
    "Decision": {"choices"},
    "Occupant": {"invite_hash", "number", "seconds_left", "token_hashes"},
    "Task": {"definition"},
}
# A user gets these from a call, and never constructs one.
PRIVATE_CONSTRUCTORS = {
    *("AsyncStore", "Blank", "Bot", "Decision", "FeedRecord", "HttpProtocol", "Line"),
    *("Match", "Observation", "Occupant", "Position", "Report", "Rng", "Room", "Scenario"),
    *("Store", "Summary", "Task"),
}


@cache
def _syntax_of(module_name):
    return ast.parse(inspect.getsource(sys.modules[module_name]))


def _definitions(body):
    """The names that these statements define, each with the string that follows it, if any."""
    found = {}
    for statement, following in pairwise([*body, None]):
        match following:
            case ast.Expr(ast.Constant(str(text))):
                docstring = inspect.cleandoc(text)
            case _:
                docstring = ""
        match statement:
            case ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]):
                found[name] = docstring
            case ast.FunctionDef("__init__"):
                found |= _definitions(statement.body)
            case ast.AnnAssign(ast.Attribute(ast.Name("self"), name)) | ast.Assign(
                [ast.Attribute(ast.Name("self"), name)]
            ) if docstring:
                found[name] = docstring
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                found[name] = ast.get_docstring(statement) or ""
    return found


def _class_definitions(cls):
    body = _syntax_of(cls.__module__).body
    (node,) = (it for it in body if isinstance(it, ast.ClassDef) and it.name == cls.__name__)
    return _definitions(node.body)


def members_of(cls):
    """Each public member's docstring, in source order. A public base lists its own members."""
    public = [getattr(turnfold, name) for name in turnfold.__all__]
    inherited = {
        name
        for base in cls.__mro__[1:]
        if base in public
        for name in members_of(base)
        if not issubclass(cls, Exception)
    }
    found = {}
    for owner in reversed(cls.__mro__):
        if owner.__module__.startswith("turnfold") and (owner is cls or owner not in public):
            found |= _class_definitions(owner)
    if cls.__name__ == "HttpProtocol":  # Only uvicorn calls its methods.
        return {}
    left_out = inherited | PRIVATE_MEMBERS.get(cls.__name__, set())
    return {name: text for name, text in found.items() if name[0] != "_" and name not in left_out}


def is_constant(value):
    """Whether it is a constant or a type alias, which has no `__doc__` of its own."""
    return not (inspect.isfunction(value) or inspect.isclass(value))


def constant_docstring(name, value):
    """The string under its definition, in whichever module that is."""
    for path, module in list(sys.modules.items()):
        is_holder = path.startswith("turnfold") and vars(module).get(name) is value
        if is_holder and (text := _definitions(_syntax_of(path).body).get(name)):
            return text
    return ""


def has_public_constructor(cls):
    return cls.__name__ not in PRIVATE_CONSTRUCTORS and not issubclass(cls, (Enum, Exception))
