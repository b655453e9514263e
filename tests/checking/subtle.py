"""Mistakes that hide: in a rare branch, in a global, or in a habit from another library."""

import itertools
import random
import sys
import uuid
from datetime import date
from enum import IntEnum

from attrs import Factory, define, field, frozen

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
from turnfold.examples.auction import Auction, BidSealed, BidsOpened
from turnfold.examples.hideout import TEAMS, Hideout, Search, Sneak
from turnfold.examples.higher_lower import HigherLower, Number, Shuffled, Turned
from turnfold.examples.pig import Hold, Pig, Rolled, TurnEnded
from turnfold.examples.tic_tac_toe import TicTacToe

# Things kept outside the state.

ROLLS = itertools.count()
BIDS = {}


class EverySeventhRollIsFree(Pig):
    def decide(self, table, seat, action, rng):
        if not isinstance(action, Hold) and next(ROLLS) % 7 == 6:
            return [Rolled(seat, 6)]
        return super().decide(table, seat, action, rng)


class RollsAheadOnSelf(Pig):
    def setup(self, table, rng):
        self.dice = [rng.roll(5) + 1 for _ in range(50)]
        return ()

    def decide(self, table, seat, action, rng):
        if isinstance(action, Hold):
            return [TurnEnded(seat, table.at_risk)]
        return [Rolled(seat, self.dice[(sum(table.banked) + table.at_risk) % 50])]


class BidsInAGlobal(Auction):
    def decide(self, room, seat, action, rng):
        BIDS[seat] = action.coins
        yield BidSealed(seat, action.coins)
        if None not in room.bids:
            bids = tuple(min(BIDS[each], coins) for each, coins in enumerate(room.coins))
            yield BidsOpened(bids, bids.index(max(bids)))


class DrawingShowsTheDeck(HigherLower):
    def legal(self, table, seat):
        type(self).next_up = table.deck.top
        return super().legal(table, seat)

    def draw(self, view, viewer, names):
        return [f"debug: {getattr(self, 'next_up', None)}"]


class CountsPlayersOnSelf(Pig):
    def empty(self, players):
        self.count = players
        return super().empty(players)

    def decide(self, table, seat, action, rng):
        if isinstance(action, Hold):
            return [TurnEnded(seat, table.at_risk + self.count)]
        return super().decide(table, seat, action, rng)


class VariesItsWords(Pig):
    def narrate(self, event, names):
        return random.choice(["Well done.", "Bravo.", "Not bad."])


class NumbersItsSentences(Pig):
    told = 0

    def narrate(self, event, names):
        self.told += 1
        return f"{self.told}. {event.tag}"


class NarratesTheNextCard(HigherLower):
    def decide(self, table, seat, action, rng):
        yield from super().decide(table, seat, action, rng)
        self.next_up = table.deck.top if table.deck else 0

    def narrate(self, event, names):
        return "Ooh!" if isinstance(event, Turned) and getattr(self, "next_up", 0) > 3 else None


# Rare branches.


class CoinTossOnATie(Auction):
    def result(self, room):
        result = super().result(room)
        if len(result.winners) == 3:
            return Result(result.scores, [random.choice(result.winners)])
        return result


class CrashesOnAFullBoard(TicTacToe):
    def result(self, board):
        result = super().result(board)
        return Result(result.scores, [result.scores.index(1)])


class QuitsAtTheEnd(Pig):
    def result(self, table):
        sys.exit("game over")


class CrashesOnALongRun(Pig):
    def decide(self, table, seat, action, rng):
        if isinstance(action, Hold) and table.at_risk > 30:
            yield TurnEnded(seat, table.at_risk + table.bonus)
        yield from super().decide(table, seat, action, rng)


class LastTurnHintsAtTheHideout(Hideout):
    def legal(self, house, seat):
        legal = super().legal(house, seat)
        if house.turns == 11:
            return [it for it in legal if it != Search(1) or house.hideouts[0] != 2]
        return legal


class DoubleOnSundays(Pig):
    def decide(self, table, seat, action, rng):
        if isinstance(action, Hold) and table.at_risk > 15:
            return [TurnEnded(seat, table.at_risk * (1 + (date.today().weekday() == 6)))]
        return super().decide(table, seat, action, rng)


# Leaks.


class ZeroBidsGoAgain(Auction):
    def to_act(self, room):
        return [seat for seat, bid in enumerate(room.bids) if room.lots and bid in (None, 0)][:1]

    def legal(self, room, seat):
        return list(super().legal(room, seat))[room.bids[seat] == 0 :]

    def decide(self, room, seat, action, rng):
        yield BidSealed(seat, action.coins)
        if None not in room.bids and 0 not in room.bids:
            yield BidsOpened((0,) * len(room.bids), room.bids.index(max(room.bids)))


@frozen
class SneakedAndPassed(Event):
    private_to = "team"

    team: tuple[Seat, ...]
    room: int

    def apply(self, house):
        house.hideouts[TEAMS.index(self.team)] = self.room
        house.turns += 1


class PrivateEventPassesTheTurn(Hideout):
    def decide(self, house, seat, action, rng):
        if isinstance(action, Sneak):
            return [SneakedAndPassed(TEAMS[seat % 2], action.room)]
        return super().decide(house, seat, action, rng)


@frozen
class Paid(Event):
    seat: Seat
    coins: int = seen_by("seat")

    def apply(self, room):
        room.points[self.seat] -= self.coins


class ReducerCountsWithASecret(Auction):
    def decide(self, room, seat, action, rng):
        yield Paid(seat, action.coins)
        yield from super().decide(room, seat, action, rng)


class GuessIsAlwaysZero(Auction):
    def guess(self, view, place, rng):
        return 0


class ForgetsToTakeTheCard(HigherLower):
    def setup(self, table, rng):
        yield Shuffled(rng.shuffled(map(Number, range(1, 7))))
        while len(table.deck) > 5:
            yield Noted()
        yield Turned(table.deck.top)


@frozen
class Noted(Event): ...


# A game written from nothing, in the style of another library.


class Pip(Card, IntEnum):
    ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT = range(1, 9)


@define
class Felt:
    hands: dict[str, list[Secret[Pip]]] = Factory(dict)
    deck: Pile[Pip] = Factory(Pile)
    won: list[Hand[Pip]] = Factory(list)
    plays: int = 0
    token: str = ""
    best: Pip = field(default=Pip.ONE)
    kitty: Pip | None = None


@frozen
class PlayAt(Action):
    index: int


@frozen
class HandDealt(Event):
    seat: Seat
    cards: tuple[Pip, ...] = seen_by("seat")

    def apply(self, felt):
        felt.hands[f"p{self.seat}"] = list(self.cards)


@frozen
class PlayedAt(Event):
    seat: Seat
    index: int
    card: Pip = seen_by(EVERYONE)

    def apply(self, felt):
        del felt.hands[f"p{self.seat}"][self.index]
        felt.won[self.seat].add(self.card)
        felt.plays += 1


@frozen
class KittyLaid(Event):
    card: Pip = seen_by(NOBODY)

    def apply(self, felt):
        felt.kitty = self.card


@frozen
class Swept(Event):
    def apply(self, felt):
        felt.won = [Hand()] * 2


@frozen
class Named(Event):
    token: str

    def apply(self, felt):
        felt.token = self.token


class Tricks(Game[Felt]):
    """It is correct. Each game below changes one thing."""

    name = "tricks"
    players = (2,)
    parts = (PlayAt, HandDealt, PlayedAt, KittyLaid, Swept, Named)

    def empty(self, players):
        return Felt(won=[Hand(), Hand()])

    def arranged(self, cards):
        return cards

    def setup(self, felt, rng):
        cards = rng.shuffled(Pip)
        return [HandDealt(seat, self.arranged(cards[seat::2][:3])) for seat in (0, 1)]

    def to_act(self, felt):
        return [felt.plays % 2] if felt.plays < 4 else []

    def legal(self, felt, seat):
        return [PlayAt(index) for index in range(len(felt.hands[f"p{seat}"]))]

    def decide(self, felt, seat, action, rng):
        yield PlayedAt(seat, action.index, felt.hands[f"p{seat}"][action.index])

    def result(self, felt):
        return Result.highest(map(sum, felt.won))

    def unseen(self, view):
        held = [card for cards in (*view.hands.values(), *view.won) for card in cards]
        return [card for card in Pip if card not in held]


class SortsEachHand(Tricks):
    def arranged(self, cards):
        return tuple(sorted(cards))


class DealsAList(Tricks):
    def arranged(self, cards):
        return list(cards)


class ForgetsSecret(Tricks):
    def setup(self, felt, rng):
        return [*super().setup(felt, rng), KittyLaid(Pip.ONE)]

    def unseen(self, view):
        return [*super().unseen(view), Pip.ONE]


class SharesOneHand(Tricks):
    def setup(self, felt, rng):
        return [*super().setup(felt, rng), Swept()]


class NamesTheMatch(Tricks):
    def setup(self, felt, rng):
        return [*super().setup(felt, rng), Named(uuid.uuid4().hex)]


class ShufflesASet(Tricks):
    def setup(self, felt, rng):
        cards = tuple(Pip[name] for name in rng.shuffled(set(Pip.__members__)))
        return [HandDealt(0, cards[:3]), HandDealt(1, cards[3:6])]


class LegalSortsInPlace(Tricks):
    def legal(self, felt, seat):
        felt.hands[f"p{seat}"].sort()
        return super().legal(felt, seat)


class ForgetsToYield(Tricks):
    def decide(self, felt, seat, action, rng):
        PlayedAt(seat, action.index, felt.hands[f"p{seat}"][action.index])


class ForgetsToReturn(Tricks):
    def empty(self, players):
        Felt()


class WinnerIsAName(Tricks):
    def result(self, felt):
        return Result([1, 0], ["p0"])


FAULTS = {
    EverySeventhRollIsFree: ("Determinism", "the global ROLLS"),
    RollsAheadOnSelf: ("Determinism", "self.dice"),
    BidsInAGlobal: ("Determinism", "the global BIDS"),
    DrawingShowsTheDeck: ("Secrecy", "DrawingShowsTheDeck.next_up"),
    CountsPlayersOnSelf: ("Determinism", "self.count"),
    VariesItsWords: ("Determinism", "narrate uses Python's own randomness"),
    NumbersItsSentences: ("Determinism", "when asked again"),
    QuitsAtTheEnd: ("Progress", "result raised SystemExit: game over"),
    ForgetsToReturn: ("Fold", "empty returned None"),
    NarratesTheNextCard: ("Secrecy", "do not look the same to it: narrate"),
    CoinTossOnATie: ("Determinism", "result uses Python's own randomness"),
    CrashesOnAFullBoard: ("Progress", "result raised ValueError"),
    CrashesOnALongRun: ("Progress", "raised AttributeError"),
    LastTurnHintsAtTheHideout: ("Secrecy", "seat 3's legal actions depend on"),
    DoubleOnSundays: ("Determinism", "decide reads the clock"),
    ZeroBidsGoAgain: ("Secrecy", "who is to act depends on a secret"),
    PrivateEventPassesTheTurn: ("Views are true", "turns is 0 as seat"),
    ReducerCountsWithASecret: ("Secrecy", "Paid.apply, on seat"),
    GuessIsAlwaysZero: ("Samples", "samples are all alike"),
    ForgetsToTakeTheCard: ("Progress", "setup has yielded 10000 events"),
    SortsEachHand: ("Secrecy", "can see the order of the hidden hand hands"),
    DealsAList: ("Round trip", "HandDealt does not survive a save: cards"),
    ForgetsSecret: ("Round trip", "Secret[...]"),
    SharesOneHand: ("Fold", "never put one list, Pile or Hand in two places"),
    NamesTheMatch: ("Determinism", "setup uses Python's own randomness"),
    ShufflesASet: ("Determinism", "differs from one process to the next: events[0]"),
    LegalSortsInPlace: ("Fold", "legal changed the state itself"),
    ForgetsToYield: ("Fold", "returned None"),
    WinnerIsAName: ("Progress", "seats as its winners"),
}
