"""How an author's functions become tasks: records that can be saved, and run later."""

import inspect
from collections.abc import Callable, Generator, Iterable, Mapping
from functools import partial
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast, overload

import attrs

from turnfold.core.annotations import evaluate, own_annotations, signature_of
from turnfold.core.codec.codegen import compiled
from turnfold.core.errors import SetupError, brief
from turnfold.core.flow.records import FINISH, Definition, Flow, Kind, Task, Together
from turnfold.core.game import Game
from turnfold.core.records import Action
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat

A = TypeVar("A", bound=Action)
P = ParamSpec("P")
S = TypeVar("S")
G = TypeVar("G", bound=Game[Any])

_RESERVED = ("definition", "tag", "type")


class _Decorator(Protocol):
    """To a type checker, the supplied parameters are those that directly follow the state."""

    @overload
    def __call__(self, rule: Callable[Concatenate[S, G, Rng, P], Flow]) -> Callable[P, Task]: ...
    @overload
    def __call__(self, rule: Callable[Concatenate[S, Rng, P], Flow]) -> Callable[P, Task]: ...
    @overload
    def __call__(self, rule: Callable[Concatenate[S, G, P], Flow]) -> Callable[P, Task]: ...
    @overload
    def __call__(self, rule: Callable[Concatenate[S, P], Flow]) -> Callable[P, Task]: ...


@overload
def task(rule: Callable[Concatenate[S, G, Rng, P], Flow], /) -> Callable[P, Task]: ...
@overload
def task(rule: Callable[Concatenate[S, Rng, P], Flow], /) -> Callable[P, Task]: ...
@overload
def task(rule: Callable[Concatenate[S, G, P], Flow], /) -> Callable[P, Task]: ...
@overload
def task(rule: Callable[Concatenate[S, P], Flow], /) -> Callable[P, Task]: ...
@overload
def task(*, tag: str | None = None) -> _Decorator: ...
def task(rule: Any = None, /, *, tag: str | None = None) -> Any:
    """Make a function into a kind of task, which can be yielded now and done later.

    The function takes the state first. Parameters typed `Rng` or `Game` are supplied. Calling it
    with the others only records them, and everyone sees them. `@task(tag=...)` names it in saves.
    """
    return _define(Kind.TASK, rule, tag)


@overload
def question(rule: Callable[Concatenate[S, G, Rng, P], Flow], /) -> Callable[P, Task]: ...
@overload
def question(rule: Callable[Concatenate[S, Rng, P], Flow], /) -> Callable[P, Task]: ...
@overload
def question(rule: Callable[Concatenate[S, G, P], Flow], /) -> Callable[P, Task]: ...
@overload
def question(rule: Callable[Concatenate[S, P], Flow], /) -> Callable[P, Task]: ...
@overload
def question(
    *, asked_if: Callable[..., object] | None = None, tag: str | None = None
) -> _Decorator: ...
def question(
    rule: Any = None, /, *, asked_if: Callable[..., object] | None = None, tag: str | None = None
) -> Any:
    """Like `task`, for a function that begins with `choose` and so waits for an answer.

    The question is put to its parameter `seat`, or else to its first `Seat`. It is always asked,
    since skipping it could reveal a secret. Where everyone can tell that there is nothing to
    decide, `asked_if(state, ...)` may return false, and then `choose` gives the first choice.
    """
    return _define(Kind.QUESTION, rule, tag, asked_if)


@overload
def simultaneous(rule: Callable[Concatenate[S, G, Rng, P], Flow], /) -> Callable[P, Task]: ...
@overload
def simultaneous(rule: Callable[Concatenate[S, Rng, P], Flow], /) -> Callable[P, Task]: ...
@overload
def simultaneous(rule: Callable[Concatenate[S, G, P], Flow], /) -> Callable[P, Task]: ...
@overload
def simultaneous(rule: Callable[Concatenate[S, P], Flow], /) -> Callable[P, Task]: ...
@overload
def simultaneous(*, tag: str | None = None) -> _Decorator: ...
def simultaneous(rule: Any = None, /, *, tag: str | None = None) -> Any:
    """Like `task`, for a function that gives the questions that are open now.

    The task waits until the function gives none.
    """
    return _define(Kind.SIMULTANEOUS, rule, tag)


class Choices:
    """What `choose` yields to the agenda's loop."""

    __slots__ = ("actions",)
    actions: Iterable[Action]


def choose(actions: Iterable[A]) -> Generator[Task, Any, A]:
    """`action = yield from choose(...)` offers actions and forms, and gives the seat's answer."""
    choices: Any = Choices()
    choices.actions = actions
    answer: A = yield choices
    return answer


def together(tasks: Iterable[Task]) -> Task:
    """A task that does these side by side, so that their seats answer in any order.

    A seat with several questions gets the first. These tasks nest at most 8 deep.
    """
    branches = tuple((each,) for each in tasks)
    for (each,) in branches:
        if not isinstance(each, Task):
            raise TypeError(f"together takes tasks, such as ask(seat), not {brief(each)}")
    return Together(branches)


def _define(
    kind: Kind, rule: Any, tag: str | None, asked_if: Callable[..., object] | None = None
) -> Any:
    """The record class of a function. With no function, a decorator that makes one."""
    if rule is None:
        return partial(_define, kind, tag=tag, asked_if=asked_if)
    if not inspect.isfunction(rule):
        raise SetupError(f"@{kind.name.lower()} goes on a function, not on {brief(rule)}")
    try:
        return _record_class(kind, rule, tag or rule.__name__.strip("_"), asked_if)
    except SetupError as error:
        raise SetupError(f"the task {rule.__name__}: {error}") from None


def _record_class(
    kind: Kind, rule: Callable[..., Any], tag: str, asked_if: Callable[..., object] | None
) -> type[Task]:
    if tag in (FINISH.tag, Together.tag):
        raise SetupError(f"the tag {tag!r} is turnfold's own; choose another name")
    parameters = _after_the_state(rule)
    written = own_annotations(rule)
    hints = {each.name: _hint(rule, written.get(each.name)) for each in parameters}
    supplied = {name: source for name, hint in hints.items() if (source := _supplied(name, hint))}
    saved = [each for each in parameters if each.name not in supplied]
    for each in saved:
        if each.name in _RESERVED:
            raise SetupError(f"the name {each.name!r} is taken; choose another")
        if each.name not in written:
            raise SetupError(f"{each.name} is saved, so give it a type, as in seat: Seat")
    namespace = {
        "__annotations__": {each.name: written[each.name] for each in saved},
        "__doc__": rule.__doc__,
        "__module__": rule.__module__,
        "__qualname__": rule.__qualname__,
        "tag": tag,
        **{each.name: _field(each) for each in saved},
    }
    cls = cast(type[Task], attrs.frozen(type(tag.title().replace("_", ""), (Task,), namespace)))
    sources = {each.name: f"task.{each.name}" for each in saved} | supplied
    cls.definition = Definition(
        kind,
        rule,
        _caller(rule, parameters, sources),
        asked_if and _condition(asked_if, {k: v for k, v in sources.items() if v != "rng"}),
        _seat_field({each.name: hints[each.name] for each in saved})
        if kind is Kind.QUESTION
        else "",
    )
    return cls


def _after_the_state(function: Callable[..., Any]) -> list[inspect.Parameter]:
    parameters = list(signature_of(function).parameters.values())
    if not parameters or parameters[0].kind is inspect.Parameter.KEYWORD_ONLY:
        raise SetupError(f"{function.__name__} must take the state first")
    if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in parameters):
        raise SetupError(f"name each parameter of {function.__name__}, with no * or **")
    return parameters[1:]


def _hint(rule: Callable[..., Any], written: object) -> Any:
    """None if there is no annotation, or if it names something that is defined later."""
    try:
        return written and evaluate(written, type("Scope", (), {"__module__": rule.__module__}))
    except Exception:  # A field's annotation is read again when the game loads.
        return None


def _supplied(name: str, hint: Any) -> str | None:
    """A game's class comes after its tasks, so where the type cannot tell, the name does."""
    cls = getattr(hint, "__origin__", hint)
    if hint is None:
        return name if name in ("game", "rng") else None
    if isinstance(cls, type) and issubclass(cls, (Game, Rng)):
        return "game" if issubclass(cls, Game) else "rng"
    return None


def _field(parameter: inspect.Parameter) -> Any:
    default = attrs.NOTHING if parameter.default is parameter.empty else parameter.default
    return attrs.field(default=default, kw_only=parameter.kind is parameter.KEYWORD_ONLY)


def _seat_field(hints: Mapping[str, Any]) -> str:
    seats = [name for name, hint in hints.items() if hint == Seat]
    if "seat" not in hints and not seats:
        raise SetupError("a question is put to somebody, so give it the parameter seat: Seat")
    return "seat" if "seat" in hints else seats[0]


def _condition(asked_if: Callable[..., object], sources: Mapping[str, str]) -> Callable[..., Any]:
    wanted = [
        it for it in _after_the_state(asked_if) if it.name in sources or it.default is it.empty
    ]
    if unknown := [each.name for each in wanted if each.name not in sources]:
        raise SetupError(
            f"asked_if takes the state, and then any of {', '.join(sources)}, but not {unknown[0]}"
        )
    return _caller(asked_if, wanted, sources)


def _caller(
    function: Callable[..., Any], parameters: list[inspect.Parameter], sources: Mapping[str, str]
) -> Callable[..., Any]:
    arguments = [
        sources[it.name] if it.kind is it.POSITIONAL_ONLY else f"{it.name}={sources[it.name]}"
        for it in parameters
    ]
    line = f"return rule({', '.join(['state', *arguments])})"
    return compiled("task, state, game, rng", [line], {"rule": function})
