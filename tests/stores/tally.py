"""A game that never ends, in which everyone may always add a number."""

from attrs import define, frozen

from turnfold import Action, Event, Game, Result, Seat


@define
class Slate:
    total: int = 0


@frozen
class Add(Action):
    amount: int


@frozen
class Added(Event):
    seat: Seat
    amount: int

    def apply(self, slate):
        slate.total += self.amount


class Tally(Game[Slate]):
    name = "tally"
    players = (2,)

    def empty(self, players):
        return Slate()

    def setup(self, slate, rng):
        return ()

    def to_act(self, slate):
        return (0, 1)

    def legal(self, slate, seat):
        return map(Add, range(10))

    def decide(self, slate, seat, action, rng):
        yield Added(seat, action.amount)

    def result(self, slate):
        return Result.highest([0, 0])
