"""Higher, for turnfold. higher.js is the same game.

Two players hold five of 52 numbered cards. In turn each lays one, scores if it beats the last
that was laid, and draws while the deck lasts.
"""

from attrs import Factory, define, frozen

from turnfold import EVERYONE, NOBODY, Action, Card, Event, Game, Hand, Pile, Result, Seat, seen_by


class Number(Card, int):
    pass


@define
class Table:
    hands: list[Hand[Number]]
    scores: list[int]
    deck: Pile[Number] = Factory(Pile)
    last: int = 0
    turn: Seat = 0


@frozen
class Lay(Action):
    card: Number


@frozen
class Shuffled(Event):
    cards: tuple[Number, ...] = seen_by(NOBODY)

    def apply(self, table):
        table.deck = Pile(self.cards)


@frozen
class Drawn(Event):
    seat: Seat
    card: Number = seen_by("seat")

    def apply(self, table):
        table.deck.remove_top()
        table.hands[self.seat].add(self.card)


@frozen
class Laid(Event):
    seat: Seat
    card: Number = seen_by(EVERYONE)

    def apply(self, table):
        table.hands[self.seat].remove(self.card)
        table.scores[self.seat] += self.card > table.last
        table.last = int(self.card)
        table.turn = 1 - self.seat


DECK = tuple(map(Number, range(1, 53)))


class Higher(Game[Table]):
    """Lay a higher card than the last."""

    name = "higher"
    players = (2,)

    def empty(self, players):
        return Table([Hand(), Hand()], [0, 0])

    def setup(self, table, rng):
        yield Shuffled(rng.shuffled(DECK))
        for seat in (0, 1) * 5:
            yield Drawn(seat, table.deck.top)

    def to_act(self, table):
        return (table.turn,) if table.hands[table.turn] else ()

    def legal(self, table, seat):
        return map(Lay, table.hands[seat])

    def decide(self, table, seat, action, rng):
        yield Laid(seat, action.card)
        if table.deck:
            yield Drawn(seat, table.deck.top)

    def result(self, table):
        return Result.highest(table.scores)

    def narrate(self, event, names):
        return f"{names[event.seat]} lays {event.card}." if isinstance(event, Laid) else None
