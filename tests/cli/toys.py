"""Games and a bot that are not installed, for the commands to find as module:object."""

from attrs import define, frozen

from turnfold import Action, Event, Game, Result, Seat, Secret, seen_by

BIDS = "tests.cli.toys:Bids"


@define
class Table:
    bids: list[Secret[int] | None]
    waiting: list[Seat]


@frozen
class Bid(Action):
    coins: int


@frozen
class Sealed(Event):
    seat: Seat
    coins: int = seen_by("seat")

    def apply(self, table):
        table.bids[self.seat] = self.coins
        table.waiting.remove(self.seat)


class Bids(Game[Table]):
    """All bid at once, and the highest wins."""

    name = "bids"
    players = (2, 3)
    parts = (Bid, Sealed)

    def empty(self, players):
        return Table([None] * players, list(range(players)))

    def setup(self, table, rng):
        return ()

    def to_act(self, table):
        return table.waiting

    def legal(self, table, seat):
        return [Bid(coins) for coins in range(701, 731)]

    def decide(self, table, seat, action, rng):
        yield Sealed(seat, action.coins)

    def result(self, table):
        return Result.highest(table.bids)

    def label(self, view, action, names):
        return f"Bid {action.coins}"


class Revised(Bids):
    version = 2


class Duel(Bids):
    players = (2,)


class Ruleless(Bids):
    def setup(self, *_):
        raise ZeroDivisionError

    to_act = legal = decide = result = setup


class Endless(Bids):
    def decide(self, table, seat, action, rng):
        return ()


class Crashing(Bids):
    def decide(self, table, seat, action, rng):
        raise ZeroDivisionError("oops")


class Miser:
    def choose(self, observation):
        return observation.legal[0]
