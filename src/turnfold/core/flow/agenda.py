"""Working through an agenda, from the front, until a task has to wait for a player.

No generator outlives a step. `legal` runs a question as far as its `choose`, and `decide` runs it
again and sends the answer in. So a pause is plain data, however deep in an effect it falls.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from types import GeneratorType
from typing import Any, NoReturn, TypeAlias

from turnfold.core.choices.forms import blanks_in, offer_of
from turnfold.core.errors import brief
from turnfold.core.flow.records import Agenda, Flow, Kind, Task, Together
from turnfold.core.flow.tasks import Choices
from turnfold.core.records import Action, Event
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat

MAX_TASKS = 100_000
"""In one step. Past this, the rules count as looping."""
MAX_DEPTH = 8
"""How many `together` may lie within each other."""

Progress: TypeAlias = Generator[Event, None, tuple[int, list[Task]]]
"""Yields events. Returns how many of an agenda's tasks are done, and those that replace them."""

_QUESTION, _TASK, _FINISH, _SIMULTANEOUS = Kind.QUESTION, Kind.TASK, Kind.FINISH, Kind.SIMULTANEOUS
_NOTHING: Flow = ()


class Finished(Exception):
    """`FINISH` has come up."""


class _NoChance(Rng):
    __slots__ = ()

    def _refill(self) -> NoReturn:
        raise TypeError("what is asked cannot depend on chance: draw in a task before the question")


_NO_CHANCE = _NoChance("")


def open_questions(agenda: Agenda, state: Any, game: Any) -> dict[Seat, Task]:
    """What each seat is being asked. One that has several questions gets the first."""
    if not agenda:
        return {}
    definition = (head := agenda[0]).definition
    if definition.kind is _QUESTION:
        return {getattr(head, definition.seat_field): head}
    found: dict[Seat, Task] = {}
    if isinstance(head, Together):
        for branch in reversed(head.branches):
            found |= open_questions(branch, state, game)
    elif definition.kind is Kind.SIMULTANEOUS:
        for each in definition.run(head, state, game, _NO_CHANCE):
            if not isinstance(each, Task) or each.definition.kind is not _QUESTION:
                raise TypeError(f"{_name(head)} may give only questions, not {brief(each)}")
            found.setdefault(getattr(each, each.definition.seat_field), each)
    return dict(sorted(found.items()))


def choices_of(question: Task, state: Any, game: Any) -> Iterable[Action]:
    return _opened(question, state, game, _NO_CHANCE)[1].actions


class Run:
    """One step's work on the agenda."""

    __slots__ = ("_count", "_depth", "_game", "_rng", "_state")

    def __init__(self, state: Any, game: Any, rng: Rng) -> None:
        self._state, self._game, self._rng = state, game, rng
        self._count = self._depth = 0

    def answer(self, agenda: Agenda, seat: Seat, action: Action) -> Progress:
        """Send the action to the seat's question, and go on from there."""
        head, state, game = agenda[0], self._state, self._game
        if isinstance(head, Together):
            return self._answer_in_branch(agenda, head.branches, seat, action)
        is_question = head.definition.kind is _QUESTION
        question = head if is_question else open_questions(agenda, state, game)[seat]
        flow, _ = _opened(question, state, game, self._rng)
        return self.advance(agenda, int(is_question), flow, question, action)

    def advance(
        self,
        agenda: Agenda,
        done: int,
        flow: Flow,
        task: Task | None = None,
        action: Action | None = None,
    ) -> Progress:
        """Do the flow, and then the agenda after its first `done` tasks, until somebody is asked.

        The flow is that of `task`. With an `action`, it stands at its `choose`.
        """
        state, game, rng = self._state, self._game, self._rng
        added: list[Task] = []  # The next task comes last.
        while True:
            if flow is not _NOTHING:
                added += reversed((yield from self._perform(flow, task, action)))
            if not added and done == len(agenda):
                break
            task, action = added[-1] if added else agenda[done], None
            kind, _, run, asked_if, _ = task.definition
            if kind is _QUESTION:
                if asked_if is None or asked_if(task, state, game, None):
                    break
            elif kind is _FINISH:
                raise Finished
            elif kind is _SIMULTANEOUS and open_questions((task,), state, game):
                break
            if added:
                added.pop()
            else:
                done += 1
            if kind is _TASK or kind is _QUESTION:
                flow = run(task, state, game, rng) or _NOTHING
                continue
            flow = _NOTHING
            if isinstance(task, Together) and (waiting := (yield from self._settle(task.branches))):
                added += reversed(waiting[0]) if len(waiting) == 1 else [Together(waiting)]
                break
        return done, added[::-1]

    def _perform(
        self, flow: Any, task: Task | None, action: Action | None
    ) -> Generator[Event, None, list[Task]]:
        """Yield one flow's events, and return its tasks."""
        following: list[Task] = []
        items: Any = flow
        if type(flow) is not GeneratorType:
            if isinstance(flow, (Event, Task)):
                raise _fault(None, task, _RETURNS.format(brief(flow)))
            items = (item for item in flow)
        may_choose = action is None and task is not None and task.definition.kind is _QUESTION
        while True:
            try:
                item, action = items.send(action), None
            except StopIteration as end:
                if end.value is not None:
                    raise _fault(None, task, _RETURNS.format(brief(end.value))) from None
                return following
            if isinstance(item, Event):
                if following:
                    raise _fault(items, task, _EARLY.format(brief(item), _name(following[-1])))
                yield item
            elif isinstance(item, Task):
                following.append(item)
                self._count += 1
                if self._count > MAX_TASKS:
                    raise _fault(items, task, _WHILE if len(following) > 1000 else _ENDLESS)
                if type(item) is Together and self._depth == MAX_DEPTH:
                    raise _fault(items, task, _TOO_DEEP)
            elif type(item) is not Choices or not may_choose:
                raise _fault(items, task, _misuse(item, task))
            elif (action := self._first_choice(item, task)) is None:
                return following
            may_choose = False

    def _first_choice(self, choices: Choices, question: Any) -> Action | None:
        """What `legal` would begin with, had the question been asked."""
        for action in choices.actions:
            if not (isinstance(action, Action) and blanks_in(action)):
                return action
            seat = getattr(question, question.definition.seat_field)
            for example in offer_of([action], partial(self._game.why_not, self._state, seat))[0]:
                return example
        return None

    def _answer_in_branch(
        self, agenda: Agenda, branches: Sequence[Agenda], seat: Seat, action: Action
    ) -> Progress:
        asking = [seat in open_questions(each, self._state, self._game) for each in branches]
        at = asking.index(True)
        self._depth += 1
        done, added = yield from self.answer(branches[at], seat, action)
        self._depth -= 1
        after = (*branches[:at], (*added, *branches[at][done:]), *branches[at + 1 :])
        return (yield from self.advance(agenda, 1, [Together(after)]))

    def _settle(self, branches: tuple[Agenda, ...]) -> Generator[Event, None, tuple[Agenda, ...]]:
        """Advance each until all wait. What one does may close the question of an earlier one."""
        self._depth += 1
        while True:
            after = []
            for branch in branches:
                done, added = yield from self.advance(branch, 0, ())
                after.append((*added, *branch[done:]))
            if (waiting := tuple(filter(None, after))) == branches:
                self._depth -= 1
                return branches
            branches = waiting


_END: Any = object()
_EARLY = "yields {} after the task {}, but would run before it; move it into a task of its own"
_RETURNS = "returns {}; yield it instead"
_TOO_DEEP = f"yields a together within {MAX_DEPTH} others; to repeat one, yield a task after it"
_WHILE = (
    "yields tasks without end. They are done only after it returns, so no loop can wait for one: "
    "yield this task again instead"
)
_ENDLESS = f"goes on yielding tasks, and {MAX_TASKS} in one step have asked nobody anything"


def _opened(question: Task, state: Any, game: Any, rng: Rng) -> tuple[Flow, Choices]:
    """Run a question as far as its `choose`."""
    flow = iter(question.definition.run(question, state, game, rng) or ())
    if type(first := next(flow, _END)) is not Choices:
        found = "ends" if first is _END else f"yields {brief(first)}"
        raise _fault(flow, question, f"{found} before `action = yield from choose(...)`")
    return flow, first


def _misuse(item: object, task: Task | None) -> str:
    if type(item) is Choices:
        if task is None or task.definition.kind is not _QUESTION:
            return "uses choose, which only a @question may"
        return "may choose only once, and first; yield another question"
    if isinstance(item, type):
        return f"yields {item.__qualname__} itself; call it"
    if isinstance(item, (Iterator, list, tuple)):
        return "yields a generator or a list; use `yield from`"
    return f"yields {brief(item)}, which is neither an event nor a task"


def _fault(flow: object, task: Task | None, problem: str) -> TypeError:
    """A fault in the game's code, with the line at which its generator stands."""
    frame = None
    while isinstance(flow, GeneratorType) and flow.gi_frame:
        if flow.gi_frame.f_globals["__name__"] != Choices.__module__:
            frame = flow.gi_frame
        flow = flow.gi_yieldfrom
    line = f", at {Path(frame.f_code.co_filename).name}:{frame.f_lineno}," if frame else ""
    return TypeError(f"{_name(task)}{line} {problem}")


def _name(task: Task | None) -> str:
    return "the flow" if task is None else type(task).__qualname__.rpartition(".")[2]
