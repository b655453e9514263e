"""Dice, and an option.

Roll as often as you dare and then bank the sum, but a 1 loses it. The first to the goal wins.
"""

from collections.abc import Iterable

from attrs import define, field, frozen, validators

from turnfold import Action, Event, Game, Result, Rng, Seat


@frozen
class Options:
    goal: int = field(default=20, validator=validators.ge(1))


@define
class Table:
    banked: list[int]
    at_risk: int = 0
    turn: Seat = 0


@frozen
class Roll(Action): ...


@frozen
class Hold(Action): ...


@frozen
class Rolled(Event):
    seat: Seat
    pips: int

    def apply(self, table: Table) -> None:
        table.at_risk += self.pips


@frozen
class TurnEnded(Event):
    seat: Seat
    banked: int

    def apply(self, table: Table) -> None:
        table.banked[self.seat] += self.banked
        table.at_risk = 0
        table.turn = (self.seat + 1) % len(table.banked)


class Pig(Game[Table]):
    """Roll as often as you dare and then bank the sum, but a 1 loses it."""

    name = "pig"
    players = range(2, 5)
    options: Options = Options()
    draws = ("die",)

    def empty(self, players: int) -> Table:
        return Table(banked=[0] * players)

    def setup(self, table: Table, rng: Rng) -> Iterable[Event]:
        return ()

    def to_act(self, table: Table) -> Iterable[Seat]:
        return [table.turn] if max(table.banked) < self.options.goal else []

    def legal(self, table: Table, seat: Seat) -> Iterable[Action]:
        return [Roll(), Hold()] if table.at_risk else [Roll()]

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        if isinstance(action, Hold):
            yield TurnEnded(seat, banked=table.at_risk)
            return
        pips = rng.roll(6, "die")
        yield Rolled(seat, pips)
        if pips == 1:
            yield TurnEnded(seat, banked=0)

    def result(self, table: Table) -> Result:
        return Result.highest(table.banked)
