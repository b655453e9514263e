from attrs import define, frozen
import turnfold
from turnfold import NOBODY, Action, Event, Game, Result, Seat, Secret, seen_by

@define
class Table:
    number: Secret[int] = 0
    winner: Seat | None = None

@frozen
class Guess(Action):  # What a player asks to do.
    number: int

@frozen
class Rolled(Event):  # What happened. Only events change the state.
    number: int = seen_by(NOBODY)
    def apply(self, table): table.number = self.number

@frozen
class Won(Event):
    seat: Seat
    def apply(self, table): table.winner = self.seat

class Guessing(Game[Table]):  # The first to guess the die wins if right, and loses if wrong.
    name, players = "guessing", (2,)
    def empty(self, players): return Table()
    def setup(self, table, rng): yield Rolled(rng.roll(6))
    def to_act(self, table): return [0, 1] if table.winner is None else []
    def legal(self, table, seat): return [Guess(number) for number in range(1, 7)]
    def decide(self, table, seat, guess, rng): yield Won(seat if guess.number == table.number else 1 - seat)
    def result(self, table): return Result.highest(int(seat == table.winner) for seat in (0, 1))

# Embed it in your app:
match = turnfold.new(Guessing, ["Ann", "Bo"])
assert turnfold.is_hidden(match.view(0).number)  # Ann, in seat 0, cannot see the die.
match.play(0, Guess(3))
turnfold.save(match, "friday.turnfold")
print(turnfold.load("friday.turnfold", game=Guessing).result)
