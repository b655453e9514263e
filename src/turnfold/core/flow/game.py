"""A game that is written as tasks and questions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from turnfold.core import wording
from turnfold.core.errors import SetupError
from turnfold.core.flow.agenda import Finished, Progress, Run, choices_of, open_questions
from turnfold.core.flow.declarations import check_flow, check_tasks
from turnfold.core.flow.records import Agenda, Flow, Paused, Task
from turnfold.core.game import Game
from turnfold.core.records import Action, Event
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat, Viewer
from turnfold.core.spec import spec_of

S = TypeVar("S")

_agenda: Callable[[Any], Agenda] = attrgetter("agenda")


class FlowGame(Game[S]):
    """A `Game` that is written as tasks and questions.

    Write `empty`, `begin` and `result`, and give the state the field `agenda: Agenda = ()`.
    `setup`, `to_act`, `legal` and `decide` are derived. The match ends when no task is left.
    """

    def begin(self, state: S, rng: Rng, /) -> Flow:
        """The events of step 0, and then the first tasks."""
        raise NotImplementedError

    def questions(self, view: S, /) -> Mapping[Seat, Task]:
        """A mapping from each seat to the task that it is being asked. Any view will do."""
        return open_questions(_agenda(view), view, self)

    def run(self, state: S, flow: Flow, rng: Rng, /) -> Iterable[Event]:
        """The events of a flow that runs ahead of the agenda, for an optional action's `decide`."""
        return self._until_paused(state, Run(state, self, rng).advance(_agenda(state), 0, flow))

    def setup(self, state: S, rng: Rng, /) -> Iterable[Event]:
        check_flow_game(type(self))
        return self.run(state, self.begin(state, rng), rng)

    def to_act(self, state: S, /) -> Iterable[Seat]:
        if (agenda := _agenda(state)) and (field := agenda[0].definition.seat_field):
            return (getattr(agenda[0], field),)
        return tuple(open_questions(agenda, state, self))

    def legal(self, state: S, seat: Seat, /) -> Iterable[Action]:
        return choices_of(open_questions(_agenda(state), state, self)[seat], state, self)

    def decide(self, state: S, seat: Seat, action: Action, rng: Rng, /) -> Iterable[Event]:
        return self._until_paused(state, Run(state, self, rng).answer(_agenda(state), seat, action))

    def narrate(self, event: Event, names: Sequence[str], /) -> str | None:
        return None if isinstance(event, Paused) else super().narrate(event, names)

    def draw(self, view: S, viewer: Viewer, names: Sequence[str], /) -> Iterable[str]:
        asked = [wording.describe(each, names) for each in self.questions(view).values()]
        fields = [line for line in wording.outline(view, names) if not line.startswith("Agenda: ")]
        return [*fields, *asked]

    def _until_paused(self, state: S, progress: Progress) -> Iterator[Event]:
        agenda = _agenda(state)
        try:
            done, added = yield from progress
        except Finished:
            done, added = len(agenda), []
        if (tasks := tuple(added)) != agenda[:done]:
            check_tasks(type(self), tasks)
            yield Paused(done, tasks)


def check_flow_game(cls: type[FlowGame[Any]]) -> None:
    try:
        if cls.begin is FlowGame.begin:
            raise SetupError("it lacks the method begin")
        if "optional_actions" in spec_of(cls).hooks and cls.decide is FlowGame.decide:
            raise SetupError(
                "no question gets its optional actions, so give it a decide that handles "
                "them, and passes the rest to super().decide"
            )
        check_flow(cls)
    except SetupError as error:
        raise SetupError(f"the game {cls.__name__} cannot load: {error}") from None
