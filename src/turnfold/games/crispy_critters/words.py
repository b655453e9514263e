"""Buttons, narration, and the table as text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from turnfold import Action, Event, Seat, Viewer, is_hidden
from turnfold.games.crispy_critters import events as e
from turnfold.games.crispy_critters.actions import Charm, Name, Play, Reveal, Stop, Take
from turnfold.games.crispy_critters.cards import PARTNERS, Critter
from turnfold.games.crispy_critters.table import Question, Table

_POWERS = {
    Critter.ARMOURDILLO: "reveal up to 3 cards",
    Critter.BARDGER: "name a Critter to lure",
    Critter.CHIPMONK: "take from a hand",
    Critter.SORCERHARE: "charm from a Party",
}

_QUESTIONS = {
    Question.PLAY: "play Critters",
    Question.REVEAL_OR_STOP: "reveal another card, or stop",
    Question.NAME: "name a Critter",
    Question.TAKE: "choose a hand to take from",
    Question.CHARM: "choose a Critter to charm",
}

_TIE_BREAK = "Of the players who tie, the last in turn order wins."


def label(view: Table, action: Action, names: Sequence[str]) -> str:
    match action:
        case Play(critter, count, partners) if partners and critter in PARTNERS:
            return f"Play {_some(critter, count)} and {_some(PARTNERS[critter], partners)}"
        case Play(critter, count):
            power = f" ({_POWERS[critter]})" if critter in _POWERS else ""
            return f"Play {_some(critter, count)}{power}"
        case Reveal():
            return "Reveal another card (a Dragon eats them all)"
        case Stop():
            return f"Stop and recruit {_all(view.revealed)}"
        case Name(critter):
            return f"Name {critter.title()}"
        case Take(target):
            return f"Take a random card from {names[target]}"
        case Charm(target, critter):
            return f"Charm {_some(critter)} from {names[target]}"
    raise TypeError(f"no label for {action!r}")


def narrate(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case e.DeckShuffled(cards):
            return f"The Deck of {_count(len(cards), 'card')} is shuffled."
        case e.CavesDealt():
            return "Each player gets a face-down Cave."
        case e.DragonSetAside():
            return "A Dragon turns up, and is set aside."
        case e.PartyFounded(seat, critter):
            return f"{names[seat]} starts with {_some(critter)} in their Party."
        case e.CardDrawn(seat, card):
            return f"{names[seat]} draws {'a card' if is_hidden(card) else _some(card)}."
        case e.CrittersPlayed(seat, count, critter):
            return f"{names[seat]} plays {_some(critter, count)}."
        case e.CritterRevealed(seat, critter):
            return f"{names[seat]} reveals {_some(critter)}."
        case e.RevealedRecruited(seat, critters):
            return f"{names[seat]} recruits {_all(critters)}."
        case e.RevealedEaten(critters):
            return f"It eats what was revealed: {_all(critters)}."
        case e.CritterNamed(seat, critter):
            return f"{names[seat]} sings for {critter.title()}s."
        case e.CritterTaken(seat, target, critter):
            return f"{names[seat]} gets {_some(critter)} from the hand of {names[target]}."
        case e.CritterCharmed(seat, target, critter):
            return f"{names[seat]} charms {_some(critter)} from the Party of {names[target]}."
        case e.TreasureGained(seat, count, critter):
            return f"{names[seat]} flips {_some(critter, count)} for {count} Treasure."
        case e.DragonAppeared(seat, _, row):
            return f"{names[seat]} turns up a Dragon! It hunts {_row(row)}."
        case e.CrittersEaten(counts, critter):
            losses = [f"{name} loses {n}" for name, n in zip(names, counts, strict=True) if n]
            return f"Every {critter.title()} is eaten: {', '.join(losses)}."
        case e.DragonLeft(fed):
            return None if fed else "The Dragon finds none in any Party, and wanders off."
        case e.DeckEmptied(seat):
            return f"{names[seat]} has emptied the Deck."
        case e.HandEmptied(seat, critters):
            return f"{names[seat]} adds their hand to their Party: {_all(critters)}."
        case e.CaveFlipped(seat, _, row):
            return f"The Greedy Dragon wakes in the Cave of {names[seat]}! It hunts {_row(row)}."
        case e.Asked():
            return None
    raise TypeError(f"no words for {event!r}")


def draw(view: Table, viewer: Viewer, names: Sequence[str]) -> Iterator[str]:
    spent = sum(not isinstance(card, Critter) for card in view.mouth)
    mouth = f"{_count(len(view.mouth) - spent, 'Critter')}, {_count(spent, 'Dragon')}"
    yield f"Deck: {_count(len(view.deck), 'card')}.  In the Mouth: {mouth}."
    width = max(map(len, names))
    for seat, name in enumerate(names):
        party = " < ".join(f"{s.critter.title()} x{s.count}" for s in view.parties[seat])
        mark = ">" if view.question and seat == view.turn else " "
        treasure = f"Treasure {view.treasure[seat]:>2}"
        yield f"{mark} {name:<{width}}  {treasure}  Cave < {party or 'nobody'}"
        hand = ", ".join("?" if is_hidden(card) else card.title() for card in view.hands[seat])
        yield f"  {'':<{width}}  {'Your hand' if seat == viewer else 'Hand'}: {hand or 'empty'}"
    if view.revealed:
        yield f"Revealed: {_all(view.revealed)}."
    if view.question:
        yield f"{names[view.turn]} is to {_QUESTIONS[view.question]}."
    elif _is_tied(view):
        yield _TIE_BREAK


def describe_progress(view: Table, names: Sequence[str]) -> str:
    if view.question:
        return f"{_count(len(view.deck), 'card')} left in the Deck"
    return _TIE_BREAK if _is_tied(view) else "The most Treasure wins."


def why_not(view: Table, seat: Seat, action: Action) -> str | None:
    if view.question is Question.PLAY and isinstance(action, Play):
        if action.count < 1:
            return "a turn plays at least one card"
        if action.partners and action.critter not in PARTNERS:
            return "only Barbearians and Pandadins raid together"
        return "their hand does not hold those cards"
    return view.question and f"they are to {_QUESTIONS[view.question]}"


def _is_tied(view: Table) -> bool:
    return view.treasure.count(max(view.treasure)) > 1


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _some(critter: Critter, count: int = 1) -> str:
    article = "an" if critter is Critter.ARMOURDILLO else "a"
    return f"{article} {critter.title()}" if count == 1 else _count(count, critter.title())


def _all(critters: Iterable[Critter]) -> str:
    *rest, last = [_some(*pair) for pair in Counter(critters).items()] or ["nobody"]
    return f"{', '.join(rest)} and {last}" if rest else last


def _row(row: Iterable[Critter]) -> str:
    return ", then ".join(f"{critter.title()}s" for critter in row)
