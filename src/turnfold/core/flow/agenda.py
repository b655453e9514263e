"""Working through an agenda, from the front, until a task has to wait for a player.

No generator outlives a step. `legal` runs a question as far as its `choose`, and `decide` runs it
again and sends the answer in. So a pause is plain data, however deep in an effect it falls.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from pathlib import Path
from types import GeneratorType
from typing import Any, NoReturn, TypeAlias

from turnfold.core.errors import brief
from turnfold.core.flow.records import Agenda, Flow, Kind, Task, Together
from turnfold.core.flow.tasks import Choices
from turnfold.core.records import Action, Event
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat

MAX_TASKS = 100_000
"""In one step. Past this, the rules count as looping."""

Progress: TypeAlias = Generator[Event, None, tuple[int, list[Task]]]
"""Yields events. Returns how many of an agenda's tasks are done, and those that replace them."""

_QUESTION, _TASK = Kind.QUESTION, Kind.TASK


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

    __slots__ = ("_count", "_game", "_rng", "_state")

    def __init__(self, state: Any, game: Any, rng: Rng) -> None:
        self._state, self._game, self._rng = state, game, rng
        self._count = 0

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
            added += reversed((yield from self._perform(flow, task, action)))
            if not added and done == len(agenda):
                break
            task, action = added[-1] if added else agenda[done], None
            kind, _, run, asked_if, _ = task.definition
            if kind is _QUESTION:
                if asked_if is None or asked_if(task, state, game, None):
                    break
            elif kind is Kind.FINISH:
                raise Finished
            elif kind is Kind.SIMULTANEOUS and open_questions((task,), state, game):
                break
            if added:
                added.pop()
            else:
                done += 1
            flow = (run(task, state, game, rng) or ()) if kind is _TASK or kind is _QUESTION else ()
            if isinstance(task, Together) and (
                branches := (yield from self._settle(task.branches))
            ):
                added.append(Together(branches))
                break
        return done, added[::-1]

    def _perform(
        self, flow: Any, task: Task | None, action: Action | None
    ) -> Generator[Event, None, list[Task]]:
        """Yield one flow's events, and return its tasks."""
        following: list[Task] = []
        if isinstance(flow, (Event, Task)):
            raise TypeError(f"{_name(task)} returned {brief(flow)}: yield it instead")
        may_choose = action is None and task is not None and task.definition.kind is _QUESTION
        items = iter(flow)
        item = next(items, _END) if action is None else _sent(items, action)
        while item is not _END:
            if isinstance(item, Event):
                if following:
                    raise _fault(items, task, _EARLY.format(brief(item), _name(following[-1])))
                yield item
            elif isinstance(item, Task):
                following.append(item)
                self._count += 1
                if self._count > MAX_TASKS:
                    raise _fault(items, task, _WHILE if len(following) > 1000 else _ENDLESS)
            elif type(item) is Choices and may_choose:
                may_choose, first = False, next(iter(item.actions), None)
                item = _END if first is None else _sent(items, first)
                continue
            else:
                raise _fault(items, task, _misuse(item, task))
            may_choose, item = False, next(items, _END)
        return following

    def _answer_in_branch(
        self, agenda: Agenda, branches: Sequence[Agenda], seat: Seat, action: Action
    ) -> Progress:
        asking = [seat in open_questions(each, self._state, self._game) for each in branches]
        at = asking.index(True)
        done, added = yield from self.answer(branches[at], seat, action)
        after = (*branches[:at], (*added, *branches[at][done:]), *branches[at + 1 :])
        return (yield from self.advance(agenda, 1, [Together(after)]))

    def _settle(self, branches: tuple[Agenda, ...]) -> Generator[Event, None, tuple[Agenda, ...]]:
        """Advance each until all wait. What one does may close the question of an earlier one."""
        for _ in range(MAX_TASKS):
            after = []
            for branch in branches:
                done, added = yield from self.advance(branch, 0, ())
                after.append((*added, *branch[done:]))
            if (waiting := tuple(filter(None, after))) == branches:
                break
            branches = waiting
        return branches


_END: Any = object()
_EARLY = "yields {} after the task {}, but would run before it; move it into a task of its own"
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


def _sent(flow: Any, action: Action) -> Any:
    try:
        return flow.send(action)
    except StopIteration:
        return _END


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
