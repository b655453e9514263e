"""Heads-up no-limit Texas hold'em: a raise of any amount is an open choice.

The button posts the small blind, acts first before the flop and last after it, and changes with
each hand. The most chips win, after ten hands or once a player has them all.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto

from attrs import Factory, define, frozen

from turnfold import (
    EVERYONE,
    NOBODY,
    Action,
    Event,
    Game,
    Hand,
    Open,
    Pile,
    Result,
    Rng,
    Seat,
    SetupError,
    Viewer,
    between,
    is_hidden,
    seen_by,
)
from turnfold.decks import STANDARD_DECK, PlayingCard

SMALL_BLIND, BIG_BLIND = 50, 100
STREETS = {3: "flop", 4: "turn", 5: "river"}


@frozen
class Options:
    stacks: tuple[int, ...] = (10_000, 10_000)
    hands: int = 10


@define
class Table:
    stacks: list[int]
    bets: list[int] = Factory(lambda: [0, 0])
    """What each seat has put in during this round of betting."""
    pot: int = 0
    """What was bet in the earlier rounds."""
    least_raise: int = BIG_BLIND
    hand_number: int = 0
    button: Seat = 0
    waiting: tuple[Seat, ...] = ()
    """Who is still to speak in this round, in order."""
    deck: Pile[PlayingCard] = Factory(Pile)
    holes: list[Hand[PlayingCard]] = Factory(lambda: [Hand(), Hand()])
    board: tuple[PlayingCard, ...] = ()

    def owed(self, seat: Seat) -> int:
        return max(self.bets) - self.bets[seat]

    def all_in(self, seat: Seat) -> int:
        """The seat's bet, were it to put in every chip."""
        return self.bets[seat] + self.stacks[seat]

    def can_raise(self, seat: Seat) -> bool:
        return self.stacks[seat] > self.owed(seat) and self.stacks[1 - seat] > 0

    def speaker(self) -> tuple[Seat, ...]:
        """Once a player is all in, the other speaks only to meet their bet."""
        for seat in self.waiting:
            if self.stacks[seat] and (self.stacks[1 - seat] or self.owed(seat)):
                return (seat,)
        return ()

    def put_in(self, seat: Seat, chips: int) -> None:
        self.stacks[seat] -= chips
        self.bets[seat] += chips

    def gather_bets(self) -> None:
        self.pot += sum(self.bets)
        self.bets, self.least_raise = [0, 0], BIG_BLIND


# What a player can ask for


@frozen
class Fold(Action):
    pass


@frozen
class Check(Action):
    pass


@frozen
class Call(Action):
    pass


@frozen
class RaiseTo(Action):
    """A bet or a raise. The amount is all that the seat will have put in during this round."""

    amount: Open[int]


# What can happen


@frozen
class HandBegan(Event):
    number: int
    button: Seat
    deck: tuple[PlayingCard, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.hand_number, table.button = self.number, self.button
        table.deck, table.holes, table.board = Pile(self.deck), [Hand(), Hand()], ()
        table.waiting = (self.button, 1 - self.button)


@frozen
class BlindPosted(Event):
    seat: Seat
    chips: int

    def apply(self, table: Table) -> None:
        table.put_in(self.seat, self.chips)


@frozen
class Dealt(Event):
    seat: Seat
    cards: tuple[PlayingCard, ...] = seen_by("seat")

    def apply(self, table: Table) -> None:
        for card in self.cards:
            table.deck.remove_top()
            table.holes[self.seat].add(card)


@frozen
class Folded(Event):
    seat: Seat

    def apply(self, table: Table) -> None:
        table.waiting = ()


@frozen
class Called(Event):
    """A check is a call of no chips."""

    seat: Seat
    chips: int

    def apply(self, table: Table) -> None:
        table.put_in(self.seat, self.chips)
        table.waiting = table.waiting[1:]


@frozen
class Raised(Event):
    seat: Seat
    amount: int
    by: int

    def apply(self, table: Table) -> None:
        table.put_in(self.seat, self.amount - table.bets[self.seat])
        table.least_raise = max(table.least_raise, self.by)
        table.waiting = (1 - self.seat,)


@frozen
class Refunded(Event):
    """The part of a bet that the other player did not meet."""

    seat: Seat
    chips: int

    def apply(self, table: Table) -> None:
        table.put_in(self.seat, -self.chips)
        table.waiting = ()


@frozen
class BoardDealt(Event):
    street: str
    cards: tuple[PlayingCard, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.gather_bets()
        for _ in self.cards:
            table.deck.remove_top()
        table.board += self.cards
        table.waiting = (1 - table.button, table.button) if all(table.stacks) else ()


@frozen
class Shown(Event):
    seat: Seat
    category: str
    cards: tuple[PlayingCard, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.holes[self.seat].show(*self.cards)


@frozen
class PotWon(Event):
    seats: tuple[Seat, ...]
    chips_each: int

    def apply(self, table: Table) -> None:
        table.gather_bets()
        for seat in self.seats:
            table.pot -= self.chips_each
            table.stacks[seat] += self.chips_each


# The rules


class Holdem(Game[Table]):
    """Poker for two, with two cards each and five to share. Bet any part of your stack."""

    name = "holdem"
    title = "Hold'em"
    players = (2,)
    options: Options = Options()
    draws = ("deck",)

    def empty(self, players: int) -> Table:
        stacks = self.options.stacks
        if len(stacks) != players or min(stacks) < 1 or self.options.hands < 1:
            raise SetupError("hold'em needs two stacks of a chip or more, and a hand or more")
        return Table(list(stacks))

    def setup(self, table: Table, rng: Rng) -> Iterable[Event]:
        yield from deal(table, rng)
        yield from self.play_on(table, rng)

    def to_act(self, table: Table) -> Iterable[Seat]:
        return table.speaker()

    def legal(self, table: Table, seat: Seat) -> Iterable[Action]:
        owed = table.owed(seat)
        yield from (Fold(), Call()) if owed else (Check(),)
        if table.can_raise(seat):
            bet, most = max(table.bets), table.all_in(seat)
            least = min(bet + table.least_raise, most)  # All in may be less than a full raise.
            pot = table.pot + 2 * bet
            yield RaiseTo(between(least, most, [least, bet + pot // 2, bet + pot, most]))

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        if isinstance(action, Fold):
            yield Folded(seat)
            yield from refund(table)
            yield PotWon((1 - seat,), table.pot + sum(table.bets))
        elif isinstance(action, RaiseTo):
            yield Raised(seat, action.amount, by=action.amount - max(table.bets))
        else:
            yield Called(seat, min(table.owed(seat), table.stacks[seat]))
        yield from self.play_on(table, rng)

    def play_on(self, table: Table, rng: Rng) -> Iterator[Event]:
        """Deal and pay until somebody has to speak, or the match is over."""
        while not table.speaker():
            if table.pot or any(table.bets):
                yield from refund(table)
                yield from showdown(table) if len(table.board) == 5 else [next_street(table)]
            elif all(table.stacks) and table.hand_number < self.options.hands:
                yield from deal(table, rng)
            else:
                return

    def result(self, table: Table) -> Result:
        """A score is the chips won or lost."""
        first, second = self.options.stacks
        return Result.highest([table.stacks[0] - first, table.stacks[1] - second])

    def why_not(self, view: Table, seat: Seat, action: Action) -> str | None:
        if isinstance(action, RaiseTo):
            return None if view.can_raise(seat) else "nobody can raise once a call is all in"
        if isinstance(action, Check):
            return f"there is {view.owed(seat)} to call" if view.owed(seat) else None
        return None if view.owed(seat) else "there is no bet to meet, so check"

    def label(self, view: Table, action: Action, names: Sequence[str]) -> str:
        seat = view.waiting[0] if view.waiting else 0
        if isinstance(action, RaiseTo):
            verb = "Raise to" if any(view.bets) else "Bet"
            return f"{verb} {action.amount}" + " (all in)" * (action.amount == view.all_in(seat))
        if isinstance(action, Call):
            chips = min(view.owed(seat), view.stacks[seat])
            return f"Call {chips}" + " (all in)" * (chips == view.stacks[seat])
        return "Fold" if isinstance(action, Fold) else "Check"

    def narrate(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case HandBegan(number, button):
                return f"Hand {number}: {names[button]} has the button."
            case BlindPosted(seat, chips):
                return f"{names[seat]} posts a blind of {chips}."
            case Dealt(seat, cards) if not is_hidden(cards[0]):
                return f"{names[seat]} is dealt {faces(cards)}."
            case Folded(seat):
                return f"{names[seat]} folds."
            case Called(seat, chips):
                return f"{names[seat]} calls {chips}." if chips else f"{names[seat]} checks."
            case Raised(seat, amount, by):
                return f"{names[seat]} {'bets' if amount == by else 'raises to'} {amount}."
            case Refunded(seat, chips):
                return f"{names[seat]} takes back {chips}, which was not called."
            case BoardDealt(street, cards):
                return f"The {street} is {faces(cards)}."
            case Shown(seat, category, cards):
                return f"{names[seat]} shows {faces(cards)}: {category}."
            case PotWon((seat,), chips):
                return f"{names[seat]} wins {chips}."
            case PotWon(_, chips):
                return f"The pot is split, {chips} each."
        return None

    def draw(self, view: Table, viewer: Viewer, names: Sequence[str]) -> Iterable[str]:
        yield f"Hand {view.hand_number} of {self.options.hands}. Pot: {view.pot + sum(view.bets)}"
        yield f"Board: {faces(view.board) or 'no cards yet'}"
        for seat, name in enumerate(names):
            button = " (button)" * (seat == view.button)
            bet = f", bet {view.bets[seat]}" * (view.bets[seat] > 0)
            yield f"{name}{button}: {faces(view.holes[seat])}, stack {view.stacks[seat]}{bet}"


def deal(table: Table, rng: Rng) -> Iterator[Event]:
    button = table.hand_number % 2
    yield HandBegan(table.hand_number + 1, button, rng.shuffled(STANDARD_DECK, "deck"))
    for seat, blind in (button, SMALL_BLIND), (1 - button, BIG_BLIND):
        yield BlindPosted(seat, min(blind, table.stacks[seat]))
    for seat in 1 - button, button:
        yield Dealt(seat, table.deck[:2])


def refund(table: Table) -> Iterator[Event]:
    for seat in 0, 1:
        if excess := table.owed(1 - seat):
            yield Refunded(seat, excess)


def next_street(table: Table) -> Event:
    cards = table.deck[: 1 if table.board else 3]
    return BoardDealt(STREETS[len(table.board) + len(cards)], cards)


def showdown(table: Table) -> Iterator[Event]:
    strengths = [strength([*hole, *table.board]) for hole in table.holes]
    for seat, (category, _) in enumerate(strengths):
        yield Shown(seat, category.name.lower().replace("_", " "), tuple(table.holes[seat]))
    winners = tuple(seat for seat in (0, 1) if strengths[seat] == max(strengths))
    # Both have put in the same, so a split pot has no odd chip.
    yield PotWon(winners, (table.pot + sum(table.bets)) // len(winners))


def faces(cards: Iterable[PlayingCard]) -> str:
    return " ".join(map(str, cards))


# Which hand is better


class Category(IntEnum):
    HIGH_CARD = auto()
    ONE_PAIR = auto()
    TWO_PAIR = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()


BY_COPIES = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.ONE_PAIR,
    (1, 1, 1, 1, 1): Category.HIGH_CARD,
}


def strength(cards: Sequence[PlayingCard]) -> tuple[Category, list[int]]:
    """The best five of five to seven cards: their category, and the ranks that break a tie."""
    ranks = sorted((card.rank for card in cards), reverse=True)
    suit, suited = Counter(card.suit for card in cards).most_common(1)[0]
    # Seven cards that hold a flush or a straight hold no full house or four of a kind.
    if suited >= 5:
        flush = sorted((card.rank for card in cards if card.suit is suit), reverse=True)
        top = top_of_straight(flush)
        return (Category.STRAIGHT_FLUSH, [top]) if top else (Category.FLUSH, flush[:5])
    if top := top_of_straight(ranks):
        return Category.STRAIGHT, [top]
    ranks = sorted(ranks, key=ranks.count, reverse=True)
    # The fifth card completes a full house, or else is the highest that is left.
    five = [*ranks[:4], ranks[4] if ranks[4] == ranks[3] else max(ranks[4:])]
    return BY_COPIES[tuple(Counter(five).values())], five


def top_of_straight(ranks: Sequence[int]) -> int | None:
    """An Ace is also a 1."""
    held = sorted({*ranks, *(1 for rank in ranks if rank == 14)}, reverse=True)
    return next((top for top, low in zip(held, held[4:], strict=False) if top - low == 4), None)
