"""Small games in which all seats act at once. Those in `RACES` need `moves_compete`."""

from enum import IntEnum

from attrs import Factory, define, frozen

from turnfold import NOBODY, Action, Card, Event, Game, Hand, Pile, Result, Seat, Secret, seen_by


class Pip(Card, IntEnum):
    ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE = range(1, 10)


@define
class Table:
    points: list[int]
    hands: list[Hand[Pip]]
    picks: list[int]
    row: list[int] = Factory(lambda: [9, 1, 2, -7, 3, 5, 8, 4, 6])
    deck: Pile[Pip] = Factory(Pile)
    total: int = 0
    log: list[tuple[Seat, int]] = Factory(list)
    bids: list[tuple[Seat, Secret[int]]] = Factory(list)
    last_round: tuple[tuple[Seat, int], ...] = ((0, 0), (1, 0))
    last_mover: Seat = 0


@frozen
class Choose(Action):
    number: int


@frozen
class Moved(Event):
    """The order of moves is in the state of every game here, and is no race."""

    seat: Seat
    number: int

    def apply(self, table):
        table.log.append((self.seat, self.number))
        table.last_mover = self.seat


@frozen
class Grabbed(Event):
    seat: Seat
    slot: int

    def apply(self, table):
        table.picks[self.seat] += table.row.pop(self.slot)


@frozen
class Scored(Event):
    seat: Seat
    points: int

    def apply(self, table):
        table.points[self.seat] += self.points


@frozen
class Counted(Event):
    total: int

    def apply(self, table):
        table.total = self.total


@frozen
class Shuffled(Event):
    cards: tuple[Pip, ...] = seen_by(NOBODY)

    def apply(self, table):
        table.deck = Pile(self.cards)


@frozen
class LaidFaceUp(Event):
    def apply(self, table):
        table.deck = Pile(Pip)


@frozen
class Drew(Event):
    seat: Seat
    card: Pip = seen_by("seat")

    def apply(self, table):
        table.deck.remove_top()
        table.hands[self.seat].add(self.card)


@frozen
class Sealed(Event):
    seat: Seat
    number: int = seen_by("seat")

    def apply(self, table):
        table.bids.append((self.seat, self.number))


@frozen
class Opened(Event):
    moves: tuple[tuple[Seat, int], ...]

    def apply(self, table):
        table.last_round, table.bids = self.moves, []
        table.points = [sum(pair) for pair in zip(table.points, table.picks, strict=True)]
        table.picks = [0] * len(table.picks)


class Rounds(Game[Table]):
    """Each seat moves once in each of three rounds."""

    name = "rounds"
    players = (2, 3)

    def empty(self, players):
        return Table([0] * players, [Hand() for _ in range(players)], [0] * players)

    def setup(self, table, rng):
        return ()

    def to_act(self, table):
        seats = range(len(table.points))
        round, moves = divmod(len(table.log), len(seats))
        done = [seat for seat, _ in table.log[len(table.log) - moves :]]
        return [seat for seat in seats if round < 3 and seat not in done]

    def legal(self, table, seat):
        return map(Choose, range(min(3, len(table.row))))

    def decide(self, table, seat, action, rng):
        waiting = len(self.to_act(table))
        yield Moved(seat, self.shown(action.number))
        yield from self.effect(table, seat, action.number, rng)
        if waiting == 1:
            yield from self.end_round(table, seat)

    def shown(self, number):
        return number

    def effect(self, table, seat, number, rng):
        return ()

    def end_round(self, table, last):
        return ()

    def result(self, table):
        return Result.highest(table.points)


class Scramble(Rounds):
    """The same action, and even the same event, takes another item."""

    def effect(self, table, seat, number, rng):
        yield Grabbed(seat, number)


class ScrambleThenScore(Scramble):
    players = (2,)

    def end_round(self, table, last):
        yield Opened(tuple(table.log[-2:]))


class ScrambleThenRoll(Scramble):
    def effect(self, table, seat, number, rng):
        yield Grabbed(seat, number)
        yield Scored(seat, rng.roll())


class RisingPrice(Rounds):
    def effect(self, table, seat, number, rng):
        return [Scored(seat, -table.total), Counted(table.total + 1)]


class BonusForTheFirst(Rounds):
    def effect(self, table, seat, number, rng):
        return [Scored(seat, 5)] * (len(table.log) % len(table.points) == 1)


class PenaltyForTheLast(Rounds):
    def end_round(self, table, last):
        yield Scored(last, -1)


class TakesTheFaceUpCard(Rounds):
    def setup(self, table, rng):
        yield LaidFaceUp()

    def effect(self, table, seat, number, rng):
        yield Drew(seat, table.deck.top)


class DrawsAnUnknownCard(TakesTheFaceUpCard):
    def setup(self, table, rng):
        yield Shuffled(rng.shuffled(Pip))


class ScoresAnUnknownCard(DrawsAnUnknownCard):
    def effect(self, table, seat, number, rng):
        return [Drew(seat, table.deck.top), Scored(seat, int(table.deck.top))]


class RollsItsOwnDie(Rounds):
    def effect(self, table, seat, number, rng):
        yield Scored(seat, rng.roll())


class AddsToACounter(Rounds):
    def effect(self, table, seat, number, rng):
        yield Counted(table.total + number)


class MultipliesACounter(Rounds):
    def effect(self, table, seat, number, rng):
        yield Counted((table.total or 1) * (number + 1))


class LastMoveScoresAll(Rounds):
    def end_round(self, table, last):
        moves = tuple(table.log[-len(table.points) :])
        return [Opened(moves), *(Scored(seat, number) for seat, number in moves)]


class SealedBidsInOrderOfArrival(Rounds):
    def shown(self, number):
        return 0

    def effect(self, table, seat, number, rng):
        yield Sealed(seat, number)

    def end_round(self, table, last):
        winner, _ = max(table.bids, key=lambda bid: bid[1])
        return [Opened(tuple(table.bids)), Scored(winner, 1)]

    def guess(self, view, place, rng):
        return rng.roll(3) - 1


RACES = {
    Scramble: "picks[",
    ScrambleThenScore: "picks[",
    ScrambleThenRoll: "picks[",
    RisingPrice: "points[",
    BonusForTheFirst: "points[",
    PenaltyForTheLast: "points[",
    TakesTheFaceUpCard: "hands[",
}
INDEPENDENT = (
    Rounds,
    DrawsAnUnknownCard,
    ScoresAnUnknownCard,
    RollsItsOwnDie,
    AddsToACounter,
    MultipliesACounter,
    LastMoveScoresAll,
    SealedBidsInOrderOfArrival,
)
