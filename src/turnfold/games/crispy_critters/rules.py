"""The rules, in the rulebook's order. The numbered rulings are ours: see the manual page."""

from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

from turnfold import Action, Event, Hand, Result, Rng, Seat
from turnfold.games.crispy_critters import events as e
from turnfold.games.crispy_critters.actions import Charm, Name, Play, Reveal, Stop, Take
from turnfold.games.crispy_critters.cards import HAND_SIZE, PARTNERS, Critter, Dragon
from turnfold.games.crispy_critters.cardset import Cards
from turnfold.games.crispy_critters.table import Question, Table

Events: TypeAlias = Iterator[Event]

MOST_REVEALED = 3
TYPES_FOR_TREASURE = 3
GREEDY_APPETITE = 3

NAMES = tuple(Name(critter) for critter in Critter)

# There are few of each, and finding one is quicker than making it.
asked, charm, take = cache(e.Asked), cache(Charm), cache(Take)


# Setup


def empty(players: int) -> Table:
    seats = range(players)
    return Table(
        hands=[Hand() for _ in seats],
        parties=[[] for _ in seats],
        treasure=[0 for _ in seats],
        hoards=[[] for _ in seats],
    )


def set_up(table: Table, cards: Cards, rng: Rng) -> Events:
    seats = range(len(table.hands))
    yield e.DeckShuffled(rng.shuffled(cards.deck, "deck"))
    yield e.CavesDealt(rng.shuffled([cave.name for cave in cards.caves], "caves")[: len(seats)])
    aside: list[Dragon] = []
    for at, seat in enumerate([*seats, *(seat for seat in seats for _ in range(HAND_SIZE))]):
        while isinstance(card := table.deck.top, Dragon):
            aside.append(card)
            yield e.DragonSetAside(card)
        yield e.PartyFounded(seat, card) if at < len(seats) else e.CardDrawn(seat, card)
    if aside:
        yield e.DeckShuffled(rng.shuffled([*table.deck, *aside], "deck"))
    yield asked(0, Question.PLAY)


# A turn


def to_act(table: Table) -> tuple[Seat, ...]:
    return (table.turn,) if table.question else ()


def legal(table: Table, seat: Seat) -> tuple[Action, ...]:
    match table.question:
        case Question.PLAY:
            return plays_from(tuple(table.hands[seat]))
        case Question.REVEAL_OR_STOP:
            return Reveal(), Stop()
        case Question.NAME:
            return NAMES
        case Question.TAKE:
            return tuple(map(take, with_a_card_to_spare(table, seat)))
    return tuple(
        charm(target, stack.critter)
        for target in table.others(seat)
        for stack in table.parties[target]
    )


@cache
def plays_from(hand: tuple[Critter, ...]) -> tuple[Action, ...]:
    return tuple(
        Play(critter, count, partners)
        for critter in dict.fromkeys(hand)
        for count in range(1, hand.count(critter) + 1)
        for partners in range(hand.count(PARTNERS.get(critter)) + 1)
    )


def decide(table: Table, cards: Cards, seat: Seat, action: Action, rng: Rng) -> Events:
    match action:
        case Play():
            yield from play_critters(table, cards, seat, action)
        case Reveal():
            yield from reveal(table, cards, seat)
        case Stop():
            yield from recruit(table, cards, seat)
        case Name(critter):
            yield e.CritterNamed(seat, critter)
            for target in with_a_card_to_spare(table, seat):  # Ruling 5.
                if critter in table.hands[target]:
                    yield e.CritterTaken(seat, target, critter)
            yield from finish_turn(table, cards, seat)
        case Take(target):
            yield e.CritterTaken(seat, target, rng.choice(table.hands[target], "take"))
            yield from finish_turn(table, cards, seat)
        case Charm(target, critter):
            yield e.CritterCharmed(seat, target, critter)
            yield from finish_turn(table, cards, seat)


def play_critters(table: Table, cards: Cards, seat: Seat, play: Play) -> Events:
    """Step 1. An Action must be done if it can be, and is skipped with no target (ruling 1)."""
    yield e.CrittersPlayed(seat, play.count, play.critter)
    if play.partners:
        yield e.CrittersPlayed(seat, play.partners, PARTNERS[play.critter])
    match play.critter:
        case Critter.ARMOURDILLO:
            yield from reveal(table, cards, seat)
        case Critter.BARDGER:
            yield asked(seat, Question.NAME)
        case Critter.CHIPMONK if with_a_card_to_spare(table, seat):
            yield asked(seat, Question.TAKE)
        case Critter.SORCERHARE if any(table.parties[other] for other in table.others(seat)):
            yield asked(seat, Question.CHARM)
        case _:
            yield from finish_turn(table, cards, seat)


def finish_turn(table: Table, cards: Cards, seat: Seat) -> Events:
    """Steps 2 and 3. Once the Deck is empty the turn stops where it is (ruling 7)."""
    party = table.parties[seat]
    if len(party) >= TYPES_FOR_TREASURE and table.deck:
        yield e.TreasureGained(seat, party[0].count, party[0].critter)
    while len(table.hands[seat]) < HAND_SIZE and table.deck:
        if isinstance(card := table.deck.top, Dragon):
            yield from dragon_attack(table, cards, seat, card)
        else:
            yield e.CardDrawn(seat, card)
    if table.deck:
        yield asked((seat + 1) % len(table.hands), Question.PLAY)
    else:
        yield from end_game(table, cards, seat)


# The Critters' Actions


def reveal(table: Table, cards: Cards, seat: Seat) -> Events:
    """Armourdillo (ruling 4)."""
    if isinstance(card := table.deck.top, Dragon):
        yield from dragon_attack(table, cards, seat, card)
        yield from finish_turn(table, cards, seat)
        return
    yield e.CritterRevealed(seat, card)
    if table.deck and len(table.revealed) < MOST_REVEALED:
        yield asked(seat, Question.REVEAL_OR_STOP)
    else:
        yield from recruit(table, cards, seat)


def recruit(table: Table, cards: Cards, seat: Seat) -> Events:
    yield e.RevealedRecruited(seat, tuple(table.revealed))
    yield from finish_turn(table, cards, seat)


def with_a_card_to_spare(table: Table, seat: Seat) -> list[Seat]:
    """Neither a Bardger nor a Chipmonk takes the last card of a hand."""
    return [other for other in table.others(seat) if len(table.hands[other]) > 1]


# Dragons


def dragon_attack(table: Table, cards: Cards, seat: Seat, dragon: Dragon) -> Events:
    row = cards.rows[dragon]
    yield e.DragonAppeared(seat, dragon, row)
    if table.revealed:
        yield e.RevealedEaten(tuple(table.revealed))
    meals = prey(table, row)[:1]
    for critter in meals:
        yield eat(table, critter)
    yield e.DragonLeft(bool(meals), dragon)


def prey(table: Table, row: tuple[Critter, ...]) -> list[Critter]:
    present = table.in_parties()
    return [critter for critter in row if critter in present]


def eat(table: Table, critter: Critter) -> Event:
    counts = [0] * len(table.parties)
    for seat, party in enumerate(table.parties):
        for stack in party:
            if stack.critter is critter:
                counts[seat] = stack.count
    return e.CrittersEaten(tuple(counts), critter)


# The end


def end_game(table: Table, cards: Cards, last: Seat) -> Events:
    yield e.DeckEmptied(last)
    for seat, hand in enumerate(table.hands):
        if hand:
            yield e.HandEmptied(seat, tuple(hand))
    row = cards.rows[table.caves[last]]
    yield e.CaveFlipped(last, table.caves[last], row)
    for critter in prey(table, row)[:GREEDY_APPETITE]:  # Ruling 8.
        yield eat(table, critter)
    for seat, party in enumerate(table.parties):
        while party:
            yield e.TreasureGained(seat, party[0].count, party[0].critter)


def result(table: Table) -> Result:
    """A tie goes to the tied player who is last in turn order (ruling 10)."""
    return Result(table.treasure, Result.highest(table.treasure).winners[-1:])
