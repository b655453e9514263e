"""Seat 0 holds a number from 1 to 10. It takes a draw, or challenges seat 1 to guess the number."""

from attrs import define, frozen

from turnfold import Action, Event, Game, Result, Seat, Secret, seen_by


@define
class Table:
    number: Secret[int] = 0
    turn: Seat = 0
    scores: tuple[int, ...] = ()


@frozen
class Challenge(Action): ...


@frozen
class Draw(Action): ...


@frozen
class Guess(Action):
    number: int


@frozen
class Dealt(Event):
    seat: Seat
    number: int = seen_by("seat")

    def apply(self, table):
        table.number = self.number


@frozen
class Moved(Event):
    scores: tuple[int, ...]

    def apply(self, table):
        table.turn, table.scores = 1, self.scores


class Dare(Game[Table]):
    name = "dare"
    players = (2,)

    def empty(self, players):
        return Table()

    def setup(self, table, rng):
        yield Dealt(0, rng.roll(10))

    def to_act(self, table):
        return [] if table.scores else [table.turn]

    def legal(self, table, seat):
        return [*map(Guess, range(1, 11))] if seat else [Challenge(), Draw()]

    def decide(self, table, seat, action, rng):
        if isinstance(action, Guess):
            yield Moved((0, 1) if action.number == table.number else (1, 0))
        else:
            yield Moved((0, 0) if action == Draw() else ())

    def result(self, table):
        return Result.highest(table.scores)

    def guess(self, view, place, rng):
        return rng.roll(10)
