"""A pause as data: the tasks that are left to do, and the one event that changes them."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, Final, NamedTuple, TypeAlias

from attrs import frozen

from turnfold.core.records import Event, Tagged


class Kind(Enum):
    TASK = auto()
    QUESTION = auto()
    SIMULTANEOUS = auto()
    TOGETHER = auto()
    FINISH = auto()


class Definition(NamedTuple):
    """What a kind of task does. Its callables take a task, the state, the game and an `Rng`."""

    kind: Kind
    function: Callable[..., Any] | None = None
    """As its author wrote it."""
    run: Any = None
    asked_if: Any = None
    seat_field: str = ""
    """The field that holds the seat to which a question is put."""


class Task(Tagged):
    """A part of the rules that is still to be done: a frozen record of a function's arguments.

    `@task`, `@question` and `@simultaneous` make the subclasses.
    """

    __slots__ = ()
    definition: ClassVar[Definition]

    if TYPE_CHECKING:  # Its fields are the function's parameters.

        def __getattr__(self, name: str) -> Any: ...


Agenda: TypeAlias = tuple[Task, ...]
"""What is left to do. Between steps, the first task is what is being asked."""

Flow: TypeAlias = Iterable[Event | Task]
"""Events, which happen at once, and then tasks, which are done next and in this order."""


@frozen
class Together(Task):
    """Agendas that go on side by side. The task after this one waits for them all."""

    definition: ClassVar[Definition] = Definition(Kind.TOGETHER)
    branches: tuple[tuple[Task, ...], ...]


@frozen
class FinishMatch(Task):
    """Drops every task that is left."""

    definition: ClassVar[Definition] = Definition(Kind.FINISH)


FINISH: Final[Task] = FinishMatch()
"""Yield this task to end the match, from any depth."""


@frozen
class Paused(Event):
    """The first `done` tasks of the agenda are over, and these take their place."""

    done: int
    tasks: tuple[Task, ...]

    def apply(self, state: Any) -> None:
        state.agenda = self.tasks + state.agenda[self.done :]
