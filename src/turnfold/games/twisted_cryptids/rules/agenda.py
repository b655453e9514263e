"""How the rules pause and resume.

Tasks are done from the front of the agenda until one has to wait for a player. What is left is
then recorded in one event, so a pause is plain data, however deep in an effect it falls.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, cast

from turnfold import Action, Event, Rng, Seat
from turnfold.games.twisted_cryptids.actions import ChooseSite
from turnfold.games.twisted_cryptids.events import Paused
from turnfold.games.twisted_cryptids.table import Table, Task, Work

T = TypeVar("T")


class Question(Task):
    """A task that a seat decides. With one choice it is done unasked, and with none it is skipped.

    If the choices depend on a secret, override `waits`: not being asked would tell it.
    """

    __slots__ = ()
    seat: Seat

    def choices(self, table: Table) -> Sequence[Action]:
        raise NotImplementedError

    def answer(self, table: Table, action: Action) -> Work:
        raise NotImplementedError

    def waits(self, table: Table) -> bool:
        return len(self.choices(table)) > 1

    def run(self, table: Table, rng: Rng) -> Work:
        choices = self.choices(table)
        return self.answer(table, choices[0]) if choices else ()


class SiteQuestion(Question):
    """A question whose answer is a Site."""

    __slots__ = ()

    def sites(self, table: Table) -> Iterable[int]:
        raise NotImplementedError

    def chosen(self, table: Table, site: int) -> Work:
        raise NotImplementedError

    def choices(self, table: Table) -> Sequence[Action]:
        return [ChooseSite(site) for site in self.sites(table)]

    def answer(self, table: Table, action: Action) -> Work:
        assert isinstance(action, ChooseSite)
        return self.chosen(table, action.site)


class Together(Task):
    """A task that puts a question to several seats at once. They answer in any order."""

    __slots__ = ()

    def question(self, table: Table, seat: Seat) -> Question | None:
        """What this seat has still to answer."""
        raise NotImplementedError

    def waits(self, table: Table) -> bool:
        return any(self.question(table, seat) for seat in table.player_order())

    def run(self, table: Table, rng: Rng) -> Work:
        return ()


def question_for(table: Table, seat: Seat) -> Question:
    """What a seat that is to act is being asked."""
    task = table.agenda[0]
    return cast(Question, task.question(table, seat) if isinstance(task, Together) else task)


def to_act(table: Table) -> Sequence[Seat]:
    if not table.agenda:
        return ()
    if isinstance(task := table.agenda[0], Together):
        return [seat for seat in range(len(table.myth)) if task.question(table, seat)]
    return (cast(Question, task).seat,)


def legal(table: Table, seat: Seat) -> Sequence[Action]:
    return question_for(table, seat).choices(table)


def decide(table: Table, seat: Seat, action: Action, rng: Rng) -> Iterator[Event]:
    answer = question_for(table, seat).answer(table, action)
    return carry_on(table, answer, rng, done=0 if isinstance(table.agenda[0], Together) else 1)


def carry_on(table: Table, work: Work, rng: Rng, done: int = 0) -> Iterator[Event]:
    """Do this work, and then the agenda after its first `done` tasks, until somebody is asked."""
    agenda = table.agenda
    added: list[Task] = []
    while True:
        following = []
        for item in work:
            if isinstance(item, Event):
                yield item
            else:
                following.append(item)
        added[:0] = following
        upcoming = added or agenda[done : done + 1]
        if not upcoming or (task := upcoming[0]).waits(table):
            break
        if added:
            del added[0]
        else:
            done += 1
        work = task.run(table, rng)
    if tuple(added) != agenda[:done]:
        yield Paused(done, tuple(added))


def with_most(items: Iterable[T], measure: Callable[[T], int]) -> list[T]:
    """The items that tie for the highest measure."""
    measured = [(measure(item), item) for item in items]
    most = max([amount for amount, _ in measured], default=0)
    return [item for amount, item in measured if amount == most]
