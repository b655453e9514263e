"""A sentence for each event."""

from collections.abc import Sequence
from functools import singledispatch

from turnfold import Event, Paused, Task, is_hidden
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.cards import FLAVORS, Face
from turnfold.games.twisted_cryptids.cardset import Cards
from turnfold.games.twisted_cryptids.rules.scoring import real_deals
from turnfold.games.twisted_cryptids.table import Phase
from turnfold.games.twisted_cryptids.words import faces
from turnfold.games.twisted_cryptids.words.faces import journey, place

_PHASES = {
    Phase.DAY: "Day breaks.",
    Phase.DUSK: "Dusk falls.",
    Phase.NIGHT: "Night falls.",
    Phase.END: "The last round is over.",
}


@singledispatch
def narrate(event: Event, cards: Cards, names: Sequence[str]) -> str | None:
    match event:
        case e.CryptidChosen(seat, cryptid, myth):
            return f"{names[seat]} is {cryptid.name}, and starts with {myth} Myth."
        case e.DeckShuffled(deck):
            return f"{len(deck)} Action cards are shuffled to make the deck."
        case e.EventsShuffled():
            return "The Events are shuffled."
        case e.TraitsDealt(seat, traits):
            return f"{names[seat]} is dealt {_listed(traits, 'Trait')}."
        case e.TraitKept(seat, trait):
            return f"{names[seat]} keeps {'a Trait' if is_hidden(trait) else trait.name}."
        case e.SightingStacked(seat, stack, sighting):
            card = "a Sighting" if is_hidden(sighting) else sighting.name
            return f"{names[seat]} adds {card} to Stack {stack + 1}."
        case e.RoundBegan(number):
            return f"Round {number} dawns."
        case e.PhaseBegan(phase):
            return _PHASES[phase]
        case e.TokenPassed(first):
            return f"{names[first]} is now the First Player."
        case e.EventRevealed(seat, event_card):
            return f"{names[seat]} turns up the Event {faces.event(event_card)}."
        case e.HumansMoved(flavor, count, source, target):
            verb = "goes" if count == 1 else "go"
            return f"{faces.humans(count, flavor)} {verb} {journey(cards.sites, source, target)}."
        case e.CardsDrawn(seat, drawn):
            return f"{names[seat]} draws {_listed(drawn, 'card')}."
        case e.CardPlayed(seat, effect, played):
            return f"{names[seat]} plays {played.name}: {faces.effect(effect)}."
        case e.CardsDiscarded(seat, discarded):
            return f"{names[seat]} discards {_listed(discarded, 'card')}."
        case e.PowerUsed(seat, power):
            return f"{names[seat]} uses their Power: {faces.power(power)}."
        case e.Passed(seat):
            return f"{names[seat]} passes."
        case e.EncounterBegan(site):
            return f"The Encounter is at {place(cards.sites, site)}."
        case e.SightingRevealed(seat, stack, witnesses, sighting):
            card = f"{faces.sighting(sighting)} from Stack {stack + 1}"
            crowd = faces.crowd(dict(zip(FLAVORS, witnesses, strict=True))).rsplit(", ", 1)
            return f"{names[seat]} turns up {card}, in front of {' and '.join(crowd)}."
        case e.MythChanged(seat, amount, myth):
            verb = "loses" if amount < 0 else "gains"
            return f"{names[seat]} {verb} {abs(amount) or 'no'} Myth, and has {myth}."
        case e.SpotPlaced(seat, spot, None, site):
            return f"{names[seat]} places Spot {spot + 1} on {place(cards.sites, site)}."
        case e.SpotPlaced(seat, spot, source, site):
            return f"{names[seat]} moves Spot {spot + 1} {journey(cards.sites, source, site)}."
        case e.SpotsLeft(seat):
            return f"{names[seat]} moves no Spot."
        case e.HandKept(seat, count):
            return f"{names[seat]} keeps {_some(count, 'card')}."
        case e.SpotReturned(seat, spot, for_good):
            fate = "leaves the game" if for_good else "returns to its Stack"
            return f"{names[seat]}'s Spot {spot + 1} {fate}."
        case e.StacksRevealed(seat, stacks):
            return (
                f"{names[seat]} has {_some(real_deals(stacks), 'Real Deal')} left in their Stacks."
            )
        case e.TraitRevealed(seat, trait):
            return f"{names[seat]} shows the Trait {faces.trait(trait)}."
        case Paused(_, (question, *_)):
            return _announcement(question, cards, names)
        case Paused() | e.TraitsSetAside():
            return None
    raise TypeError(f"no words for {event!r}")


def _announcement(question: Task, cards: Cards, names: Sequence[str]) -> str | None:
    """For the questions whose answers would make no sense without one."""
    match question:
        case Task(tag="move", effect=effect, site=site) if question.left == effect.count:
            deed = faces.effect_at(effect, place(cards.sites, site))
        case Task(tag="pick_target", drift=drift):
            deed = f"settle where the {drift.flavor.title()}s are heading"
        case Task(tag="send", flavor=flavor, count=count, source=source):
            deed = f"pick a way for {faces.humans(count, flavor)} from {place(cards.sites, source)}"
        case _:
            return None
    return f"{names[question.seat]} is to {deed}."


def _some(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def _listed(cards: Sequence[Face], noun: str) -> str:
    if not cards or is_hidden(cards[0]):
        return _some(len(cards), noun)
    *rest, last = [card.name for card in cards]
    return f"{', '.join(rest)} and {last}" if rest else last
