"""A game that offers whatever a test sets, and only records what is played."""

from attrs import define, frozen

from turnfold import Action, Event, Game, Open, Result, Seat, text

OFFERING = "tests.cli.form_toys:Offering"


@define
class Table:
    moves: int = 0


@frozen
class Wait(Action):
    pass


@frozen
class Bet(Action):
    amount: Open[int]


@frozen
class Name(Action):
    words: Open[str]


@frozen
class Take(Action):
    items: Open[tuple[str, ...]]


@frozen
class Pick(Action):
    seats: Open[tuple[Seat, ...]]


@frozen
class Sell(Action):
    title: Open[str]
    price: Open[int]


@frozen
class Say(Action):
    words: Open[str]


@frozen
class Roll(Action):
    pass


@frozen
class Moved(Event):
    def apply(self, table):
        table.moves += 1


@frozen
class Said(Event):
    words: str


class Offering(Game[Table]):
    name = "offering"
    players = (2, 3)
    offers = (Wait(), Roll())

    def empty(self, players):
        return Table()

    def setup(self, table, rng):
        return ()

    def to_act(self, table):
        return [table.moves % 2] * (table.moves < 9)

    def legal(self, table, seat):
        return self.offers

    def decide(self, table, seat, action, rng):
        if action == Roll():
            yield Said(str(rng.roll(6)))
        yield Moved()

    def result(self, table):
        return Result.highest([0, 0])

    def why_not(self, view, seat, action):
        if action == Bet(13) or (isinstance(action, Sell) and action.price == 13):
            return "13 is unlucky"
        return f"nobody is called {action.words}" if action == Name("x\u202e") else None


class Talking(Offering):
    def optional_actions(self, table, seat):
        return [Say(text(20))]

    def decide(self, table, seat, action, rng):
        if isinstance(action, Say):
            return [Said(action.words)]
        return super().decide(table, seat, action, rng)
