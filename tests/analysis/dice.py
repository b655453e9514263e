"""A game in which no choice is better than another: call one of six faces, and a die is rolled."""

from attrs import define, frozen

from turnfold import Action, Event, Game, Result


@define
class Table:
    won: bool | None = None


@frozen
class Call(Action):
    face: int


@frozen
class Rolled(Event):
    won: bool

    def apply(self, table):
        table.won = self.won


class CallTheDie(Game[Table]):
    name = "call-the-die"
    players = (1,)

    def empty(self, players):
        return Table()

    def setup(self, table, rng):
        return ()

    def to_act(self, table):
        return [0] if table.won is None else []

    def legal(self, table, seat):
        return [Call(face) for face in range(1, 7)]

    def decide(self, table, seat, action, rng):
        yield Rolled(rng.roll() == action.face)

    def result(self, table):
        return Result([int(table.won)], [0] if table.won else [])
