"""Correct games that a careless checker would fail."""

import logging
from enum import StrEnum, auto
from functools import cache

from attrs import Factory, define, frozen

from tests.checking.subtle import Tricks
from turnfold import (
    EVERYONE,
    NOBODY,
    Action,
    Card,
    Event,
    Game,
    Hand,
    Pile,
    Result,
    Seat,
    Secret,
    seen_by,
)
from turnfold.examples.auction import Auction
from turnfold.examples.knockout import Accuse, Discard, Knockout
from turnfold.examples.pig import Pig


class CachesAndLogs(Pig):
    def __init__(self):
        self.offers = {}

    def legal(self, table, seat):
        logging.makeLogRecord({"msg": "A record is stamped with the time."})
        return self.offers.setdefault(table.at_risk, super().legal(table, seat))

    def label(self, view, action, names):
        return _capitals(action.tag)


@cache
def _capitals(word):
    return word.upper()


class OverAtOnce(Pig):
    def to_act(self, table):
        return []


class CannotGuess(Auction):
    guess = Game.guess


@frozen
class Announced(Event): ...


class SkipsWhatAllCanSeeIsForced(Knockout):
    def decide(self, table, seat, action, rng):
        yield from super().decide(table, seat, action, rng)
        if isinstance(action, Accuse) and table.must_discard and len(table.hands[seat]) == 1:
            yield from super().decide(table, seat, Discard(min(table.hands[seat])), rng)


class AnnouncesAPair(Knockout):
    def decide(self, table, seat, action, rng):
        yield from super().decide(table, seat, action, rng)
        suits = table.hands[seat].distinct()
        if isinstance(action, Accuse) and table.must_discard and len(suits) == 1:
            yield Announced()
            yield from super().decide(table, seat, Discard(suits[0]), rng)


class Fish(Card, StrEnum):
    COD, EEL, GAR, RAY = auto(), auto(), auto(), auto()


@define
class Pond:
    hands: list[Hand[Fish]]
    books: list[list[Fish]]
    stock: Pile[Fish] = Factory(Pile)
    turn: Seat = 0


@frozen
class Ask(Action):
    fish: Fish


@frozen
class Stocked(Event):
    cards: tuple[Fish, ...] = seen_by(NOBODY)

    def apply(self, pond):
        pond.stock = Pile(self.cards)


@frozen
class Fished(Event):
    seat: Seat
    card: Fish = seen_by("seat")

    def apply(self, pond):
        pond.stock.remove_top()
        pond.hands[self.seat].add(self.card)


@frozen
class Given(Event):
    seat: Seat
    card: Fish = seen_by(EVERYONE)

    def apply(self, pond):
        pond.hands[1 - self.seat].remove(self.card)
        pond.hands[self.seat].add(self.card)


@frozen
class Booked(Event):
    seat: Seat
    card: Fish = seen_by(EVERYONE)

    def apply(self, pond):
        for _ in range(3):
            pond.hands[self.seat].remove(self.card)
        pond.books[self.seat] += [self.card] * 3


@frozen
class Missed(Event):
    def apply(self, pond):
        pond.turn = 1 - pond.turn


class GoFish(Game[Pond]):
    """Who goes next, and how many events there are, both follow from hidden hands."""

    name = "go-fish"
    players = (2,)
    parts = (Ask, Stocked, Fished, Given, Booked, Missed)

    def empty(self, players):
        return Pond([Hand(), Hand()], [[], []])

    def setup(self, pond, rng):
        yield Stocked(rng.shuffled([*Fish] * 3))
        for seat in (0, 1, 0, 1):
            yield Fished(seat, pond.stock.top)

    def to_act(self, pond):
        return [pond.turn] if pond.stock and all(pond.hands) else []

    def legal(self, pond, seat):
        return map(Ask, pond.hands[seat].distinct())

    def decide(self, pond, seat, action, rng):
        catch = [card for card in pond.hands[1 - seat] if card == action.fish]
        yield from (Given(seat, card) for card in catch)
        if not catch:
            yield Fished(seat, pond.stock.top)
            yield Missed()
        for card in pond.hands[seat].distinct():
            if pond.hands[seat].count(card) == 3:
                yield Booked(seat, card)

    def result(self, pond):
        return Result.highest(len(books) / 3 for books in pond.books)


@frozen
class Claim:
    count: int
    face: int


@define
class Cups:
    dice: dict[int, tuple[Secret[int], ...]] = Factory(dict)
    claims: list[Claim] = Factory(list)
    loser: Seat | None = None


@frozen
class Raise(Action):
    claim: Claim


@frozen
class Doubt(Action): ...


@frozen
class Shaken(Event):
    seat: Seat
    dice: tuple[int, ...] = seen_by("seat")

    def apply(self, cups):
        cups.dice[self.seat] = self.dice


@frozen
class Raised(Event):
    claim: Claim

    def apply(self, cups):
        cups.claims.append(self.claim)


@frozen
class Lifted(Event):
    dice: tuple[tuple[int, ...], ...]
    loser: Seat

    def apply(self, cups):
        cups.dice, cups.loser = dict(enumerate(self.dice)), self.loser


class LiarsDice(Game[Cups]):
    """Its secrets are no cards, lie in tuples in a dict, and are kept sorted."""

    name = "liars-dice"
    players = (2,)
    parts = (Raise, Doubt, Shaken, Raised, Lifted)

    def empty(self, players):
        return Cups()

    def setup(self, cups, rng):
        return [Shaken(seat, tuple(sorted(rng.roll(4) for _ in range(3)))) for seat in (0, 1)]

    def to_act(self, cups):
        return [len(cups.claims) % 2] if cups.loser is None else []

    def legal(self, cups, seat):
        claims = [Claim(count, face) for count in (1, 2, 3) for face in (1, 2, 3, 4)]
        if not cups.claims:
            return map(Raise, claims)
        return [Doubt(), *map(Raise, claims[claims.index(cups.claims[-1]) + 1 :])]

    def decide(self, cups, seat, action, rng):
        if isinstance(action, Raise):
            return [Raised(action.claim)]
        claim, dice = cups.claims[-1], tuple(cups.dice.values())
        is_true = sum(cup.count(claim.face) for cup in dice) >= claim.count
        return [Lifted(dice, seat if is_true else 1 - seat)]

    def result(self, cups):
        return Result.highest(int(seat != cups.loser) for seat in (0, 1))

    def guess(self, view, place, rng):
        return rng.roll(4)


UNUSUAL = (
    CachesAndLogs,
    OverAtOnce,
    CannotGuess,
    SkipsWhatAllCanSeeIsForced,
    AnnouncesAPair,
    GoFish,
    LiarsDice,
    Tricks,
)
