"""Finding the line of a game's own code that a report should name."""

import ast
import linecache
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType

import attr

_ENGINE = (
    *(str(Path(__file__).parent / part) for part in ("core", "saves", "testing", "cli")),
    *(str(Path(__file__).parent / part) for part in ("bots", "simulation", "watchdog")),
    str(Path(attr.__file__).parent),
    "<",
)
_STANDARD_LIBRARY = str(Path(re.__file__).parents[1])


def is_the_games(file: str) -> bool:
    is_standard = file.startswith(_STANDARD_LIBRARY) and "-packages" not in file
    return not (is_standard or file.startswith(_ENGINE))


def at_line(file: str, line: int | None) -> str:
    """As the end of a sentence."""
    return f", at {Path(file).name}:{line}"


def loop_location(stack: Collection[tuple[CodeType, Collection[int]]]) -> str:
    """Given the lines at which each of some functions was seen, from the outermost function in.

    It names the head of the loop, which is the same whichever of its lines were seen. A `while` is
    likelier to be at fault than a `for`.
    """
    own = [(code, lines) for code, lines in stack if is_the_games(code.co_filename)]
    for kind in (ast.While, ast.For):
        for code, lines in reversed(own):
            if heads := [*_loops_around(code, lines, kind)]:
                return at_line(code.co_filename, (max if kind is ast.While else min)(heads))
    return at_line(own[-1][0].co_filename, min(own[-1][1])) if own else ""


def syntax_of(file: str) -> tuple[ast.AST, ...]:
    """Every node of a file. There are none if its source cannot be read."""
    return _nodes("".join(linecache.getlines(file)))


@lru_cache(maxsize=32)
def _nodes(source: str) -> tuple[ast.AST, ...]:
    with suppress(SyntaxError, ValueError):
        return tuple(ast.walk(ast.parse(source)))
    return ()


def _loops_around(
    code: CodeType, lines: Collection[int], kind: type[ast.While | ast.For]
) -> Iterator[int]:
    for node in syntax_of(code.co_filename):
        if isinstance(node, kind) and code.co_firstlineno <= node.lineno <= min(lines):
            yield from [node.lineno] * (max(lines) <= (node.end_lineno or 0))
