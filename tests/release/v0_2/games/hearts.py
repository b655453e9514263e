"""Hearts: passing by an open choice, and samples that respect what the play has shown.

One deal for four. Pass three cards, then follow suit and avoid the tricks that hold points: one for
each heart, and thirteen for the queen of spades. Whoever takes them all gives 26 to the others.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from attrs import Factory, define, frozen

from turnfold import (
    EVERYONE,
    Action,
    Event,
    Game,
    Hand,
    Open,
    Place,
    Result,
    Rng,
    Seat,
    Viewer,
    is_hidden,
    seen_by,
    some_of,
)
from turnfold.decks import STANDARD_DECK, PlayingCard, Suit

SEATS, HAND_SIZE, PASSED, ALL_POINTS = range(4), 13, 3, 26
TWO_OF_CLUBS, QUEEN_OF_SPADES = PlayingCard("2C"), PlayingCard("QS")
POINTS = {card: 1 for card in STANDARD_DECK if card.suit is Suit.HEARTS} | {QUEEN_OF_SPADES: 13}
DIRECTIONS = ("not passed", "passed to the left", "passed across", "passed to the right")


class Duty(StrEnum):
    """Cards that a player must play if they can. To play another shows that they have none."""

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"
    NO_POINTS = "cards without points"
    NO_HEARTS = "suit but hearts"


FOLLOW = {suit: Duty[suit.name] for suit in Suit}
MEETS = {FOLLOW[suit]: {card for card in STANDARD_DECK if card.suit is suit} for suit in Suit}
MEETS[Duty.NO_POINTS] = set(STANDARD_DECK) - set(POINTS)
MEETS[Duty.NO_HEARTS] = set(STANDARD_DECK) - MEETS[Duty.HEARTS]


@define
class Player:
    hand: Hand[PlayingCard] = Factory(Hand)
    passed: Hand[PlayingCard] = Factory(Hand)
    taken: Hand[PlayingCard] = Factory(Hand)
    lacks: list[Duty] = Factory(list)


@define
class Table:
    players: list[Player]
    offset: int = 0
    """How many seats to the left the cards are passed."""
    leader: Seat | None = None
    """None until the passing is done."""
    trick: list[PlayingCard] = Factory(list)
    tricks_taken: int = 0
    is_broken: bool = False
    """Whether hearts may be led, as they may once any points have been played."""


# What a player can ask for


@frozen
class Pass(Action):
    cards: Open[tuple[PlayingCard, ...]]


@frozen
class Play(Action):
    card: PlayingCard


# What can happen


@frozen
class Dealt(Event):
    seat: Seat
    cards: tuple[PlayingCard, ...] = seen_by("seat")

    def apply(self, table: Table) -> None:
        table.players[self.seat].hand = Hand(self.cards)


@frozen
class DirectionDrawn(Event):
    offset: int

    def apply(self, table: Table) -> None:
        table.offset = self.offset


@frozen
class Passed(Event):
    seat: Seat
    cards: tuple[PlayingCard, ...] = seen_by("seat")

    def apply(self, table: Table) -> None:
        for card in self.cards:
            table.players[self.seat].hand.remove(card)
            table.players[self.seat].passed.add(card)


@frozen
class Received(Event):
    seat: Seat
    giver: Seat
    cards: tuple[PlayingCard, ...] = seen_by("seat", remembered_by="giver")

    def apply(self, table: Table) -> None:
        table.players[self.giver].passed.clear()
        for card in self.cards:
            table.players[self.seat].hand.add(card)


@frozen
class PlayBegan(Event):
    leader: Seat

    def apply(self, table: Table) -> None:
        table.leader = self.leader
        table.players[self.leader].hand.show(TWO_OF_CLUBS)


@frozen
class Played(Event):
    seat: Seat
    card: PlayingCard = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.players[self.seat].hand.remove(self.card)
        table.trick.append(self.card)
        table.is_broken |= self.card in POINTS


@frozen
class Lacked(Event):
    seat: Seat
    duty: Duty

    def apply(self, table: Table) -> None:
        table.players[self.seat].lacks.append(self.duty)


@frozen
class TrickTaken(Event):
    seat: Seat
    points: int

    def apply(self, table: Table) -> None:
        for card in table.trick:
            table.players[self.seat].taken.add(card)
        table.leader, table.trick = self.seat, []
        table.tricks_taken += 1


# The rules


def duties(table: Table) -> list[Duty]:
    """The first of these that a player can meet decides what they may play."""
    if not table.trick:
        return [] if table.is_broken else [Duty.NO_HEARTS]
    follow = FOLLOW[table.trick[0].suit]
    return [follow] if table.tricks_taken else [follow, Duty.NO_POINTS]


def playable(table: Table, hand: Hand[PlayingCard]) -> Iterable[PlayingCard]:
    if not table.tricks_taken and not table.trick:
        return [TWO_OF_CLUBS]
    for duty in duties(table):
        if cards := [card for card in hand if card in MEETS[duty]]:
            return cards
    return hand


def pass_cards(table: Table, seat: Seat, cards: tuple[PlayingCard, ...]) -> Iterable[Event]:
    yield Passed(seat, cards)
    if all(player.passed for player in table.players):
        for giver, player in enumerate(table.players):
            yield Received((giver + table.offset) % len(SEATS), giver, tuple(player.passed))
        yield begin_play(table)


def begin_play(table: Table) -> Event:
    return PlayBegan(next(seat for seat in SEATS if TWO_OF_CLUBS in table.players[seat].hand))


def play_card(table: Table, seat: Seat, card: PlayingCard) -> Iterable[Event]:
    owed = duties(table)
    yield Played(seat, card)
    for duty in owed:
        if card in MEETS[duty]:
            break
        if duty not in table.players[seat].lacks:
            yield Lacked(seat, duty)
    if len(trick := table.trick) == len(SEATS):
        highest = max(each for each in trick if each.suit is trick[0].suit)
        yield TrickTaken((seat + 1 + trick.index(highest)) % len(SEATS), points(trick))


def points(cards: Iterable[PlayingCard]) -> int:
    return sum(POINTS.get(card, 0) for card in cards)


class Hearts(Game[Table]):
    """Follow suit, and take as few hearts as you can. Above all, avoid the queen of spades."""

    name = "hearts"
    players = (4,)
    draws = ("deck", "direction")

    def empty(self, players: int) -> Table:
        return Table([Player() for _ in SEATS])

    def setup(self, table: Table, rng: Rng) -> Iterable[Event]:
        deck = rng.shuffled(STANDARD_DECK, "deck")
        for seat in SEATS:
            yield Dealt(seat, deck[seat :: len(SEATS)])
        yield DirectionDrawn(rng.choice(SEATS, "direction"))
        if not table.offset:
            yield begin_play(table)

    def to_act(self, table: Table) -> Iterable[Seat]:
        if table.leader is None:
            return [seat for seat in SEATS if not table.players[seat].passed]
        if table.tricks_taken == HAND_SIZE:
            return []
        return [(table.leader + len(table.trick)) % len(SEATS)]

    def legal(self, table: Table, seat: Seat) -> Iterable[Action]:
        hand = table.players[seat].hand
        if table.leader is None:
            return [Pass(some_of(hand, PASSED, PASSED))]
        return map(Play, playable(table, hand))

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        if isinstance(action, Pass):
            return pass_cards(table, seat, action.cards)
        assert isinstance(action, Play)
        return play_card(table, seat, action.card)

    def result(self, table: Table) -> Result:
        scores = [points(player.taken) for player in table.players]
        if ALL_POINTS in scores:
            scores = [ALL_POINTS - score for score in scores]
        return Result.lowest(scores)

    def could_be(self, view: Table, place: Place, card: PlayingCard) -> bool:
        _, seat, _ = place  # Such as ("players", 2, "hand").
        return not any(card in MEETS[duty] for duty in view.players[seat].lacks)

    # The words

    def label(self, view: Table, action: Action, names: Sequence[str]) -> str:
        if isinstance(action, Play):
            return f"Play {action.card}"
        assert isinstance(action, Pass)
        return f"Pass {listed(action.cards) if isinstance(action.cards, tuple) else 'three cards'}"

    def why_not(self, view: Table, seat: Seat, action: Action) -> str | None:
        if not isinstance(action, Play):
            return None if view.leader is None else "the passing is over"
        if view.leader is None:
            return "pass three cards first"
        if action.card not in view.players[seat].hand:
            return "you do not hold that card"
        if not view.trick:
            return "hearts are not yet broken" if view.tricks_taken else "the two of clubs leads"
        follow = FOLLOW[view.trick[0].suit]
        if MEETS[follow].isdisjoint(view.players[seat].hand):
            return "no points may be played to the first trick"
        return f"you must follow suit with {follow}"

    def narrate(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case DirectionDrawn(offset):
                return f"In this deal, cards are {DIRECTIONS[offset]}."
            case Passed(seat, cards):
                return f"{names[seat]} passes {listed(cards)}."
            case Received(seat, giver, cards) if not is_hidden(cards[0]):
                return f"{names[seat]} gets {listed(cards)} from {names[giver]}."
            case PlayBegan(leader):
                return f"{names[leader]} has the two of clubs, and leads."
            case Played(seat, card):
                return f"{names[seat]} plays {card}."
            case Lacked(seat, duty):
                return f"{names[seat]} has no {duty}."
            case TrickTaken(seat, count):
                worth = f", with {count} point{'s' * (count > 1)}" if count else ""
                return f"{names[seat]} takes the trick{worth}."
        return None

    def draw(self, view: Table, viewer: Viewer, names: Sequence[str]) -> Iterable[str]:
        for name, player in zip(names, view.players, strict=True):
            lacks = "".join(f", no {duty}" for duty in player.lacks)
            yield f"{name}: {listed(player.hand)} (points: {points(player.taken)}{lacks})"
        if view.leader is None:
            yield f"Three cards are {DIRECTIONS[view.offset]}."
        elif view.tricks_taken < HAND_SIZE:
            seats = [*names[view.leader :], *names[: view.leader]]
            trick = ", ".join(map("{} {}".format, seats, view.trick)) or f"{seats[0]} leads"
            yield f"Trick {view.tricks_taken + 1} of {HAND_SIZE}: {trick}"
            yield "Hearts are broken." if view.is_broken else "Hearts are not yet broken."


def listed(cards: Iterable[PlayingCard]) -> str:
    words = [str(card) for card in cards if not is_hidden(card)]
    if hidden := sum(map(is_hidden, cards)):
        words.append(f"{'and ' * bool(words)}{hidden} card{'s' * (hidden > 1)}")
    return " ".join(words) or "no cards"
