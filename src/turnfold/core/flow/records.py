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
    """A part of the rules that is still to be done, as a frozen record.

    It has a `tag`, and its function's arguments as attributes. `@task`, `@question` and
    `@simultaneous` make the subclasses.
    """

    __slots__ = ()
    definition: ClassVar[Definition]

    if TYPE_CHECKING:  # Its fields are the function's parameters.

        def __getattr__(self, name: str) -> Any: ...


Agenda: TypeAlias = tuple[Task, ...]
"""A tuple of the tasks that are left. Between steps, the first is what is being asked."""

Flow: TypeAlias = Iterable[Event | Task]
"""What a task yields: events, which happen at once, and then tasks, which are done next in order.

One step may yield 100,000 tasks.
"""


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
    """Ends a step that changed the agenda: its first `done` tasks are replaced by `tasks`."""

    done: int
    tasks: tuple[Task, ...]

    def apply(self, state: Any) -> None:
        state.agenda = self.tasks + state.agenda[self.done :]
