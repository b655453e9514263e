"""What a flow game's step does besides its events: the tasks that it makes, and whom it skips.

It is fed by the profile function of `call_pure`, so play itself has no hook to pay for.
"""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache
from inspect import CO_GENERATOR
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NamedTuple

from turnfold.core.codec.traversal import children
from turnfold.core.flow.records import Task
from turnfold.core.records import Event
from turnfold.source_lines import at_line, is_the_games, syntax_of


class Condition(NamedTuple):
    """One call of an `asked_if`."""

    question: Task
    after: int
    """How many of the step's events came before it."""
    is_asked: bool


class TaskTrace:
    def __init__(self, events: Sequence[Event]) -> None:
        """`events` grows as the step goes on."""
        self.conditions: list[Condition] = []
        self._events = events
        self._yielded: list[object] = []
        self._unused: list[tuple[Task | Event, str]] = []
        self._in_builtin: set[FrameType] = set()

    def observe(self, frame: FrameType, kind: str, value: Any) -> None:
        if kind == "return":
            self._on_return(frame, value)
        elif kind == "c_call":
            self._in_builtin.add(frame)
        elif kind != "call":
            self._in_builtin.discard(frame)

    def dropped(self) -> tuple[Task | Event, str] | None:
        """A task or event whose maker neither keeps nor yields it, and where that is.

        One that is compared, passed on, or kept in case it is needed does not count.
        """
        yielded = set(map(id, _with_parts(self._yielded))) if self._unused else set()
        return next((each for each in self._unused if id(each[0]) not in yielded), None)

    def _on_return(self, frame: FrameType, value: Any) -> None:
        code, caller = frame.f_code, frame.f_back
        if code.co_name == "__init__":
            value = frame.f_locals.get("self")
        if not isinstance(value, (Task, Event)):
            if code.co_filename == "<string>" and _is_a_condition(frame):
                question = frame.f_locals["task"]
                self.conditions.append(Condition(question, len(self._events), bool(value)))
        elif code.co_flags & CO_GENERATOR:
            self._yielded.append(value)
        elif caller and caller not in self._in_builtin:  # `extend(map(...))` keeps what it makes.
            file = caller.f_code.co_filename
            if is_the_games(file) and _is_unused(file, caller.f_code, caller.f_lasti):
                self._unused.append((value, at_line(file, caller.f_lineno)))


def _is_a_condition(frame: FrameType) -> bool:
    task = frame.f_locals.get("task")
    asked_if = task.definition.asked_if if isinstance(task, Task) else None
    return asked_if is not None and asked_if.__code__ is frame.f_code


def _with_parts(values: Sequence[object]) -> Iterator[object]:
    for value in values:
        yield value
        yield from _with_parts(children(value))


@lru_cache(maxsize=4096)
def _is_unused(file: str, code: CodeType, offset: int) -> bool:
    """Whether the value of the call at this instruction is thrown away."""
    return next(islice(code.co_positions(), offset // 2, None)) in _unused_calls(syntax_of(file))


@lru_cache(maxsize=32)
def _unused_calls(nodes: tuple[ast.AST, ...]) -> set[tuple[int | None, ...]]:
    """Those that make up a statement, or go to a variable that nothing reads."""
    values = [node.value for node in nodes if isinstance(node, ast.Expr)]
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        inside = list(ast.walk(function))
        read = {it.id for it in inside if isinstance(it, ast.Name) and type(it.ctx) is ast.Load}
        read.update(*(it.names for it in inside if isinstance(it, (ast.Global, ast.Nonlocal))))
        for node in inside:
            if isinstance(node, ast.Assign) and all(
                isinstance(target, ast.Name) and target.id not in read for target in node.targets
            ):
                values.append(node.value)
    calls = (call for value in values for call in _calls_that_give(value))
    return {(it.lineno, it.end_lineno, it.col_offset, it.end_col_offset) for it in calls}


def _calls_that_give(value: ast.expr) -> Iterator[ast.Call]:
    match value:
        case ast.Call():
            yield value
        case ast.IfExp(body=one, orelse=other):
            yield from (*_calls_that_give(one), *_calls_that_give(other))
        case ast.BoolOp(values=[*_, last]) | ast.ListComp(elt=last):
            yield from _calls_that_give(last)
        case ast.List(elts=items) | ast.Tuple(elts=items):
            yield from (call for item in items for call in _calls_that_give(item))
