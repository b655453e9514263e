"""Buttons and narration. An expansion registers the words for its own actions and events."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from itertools import chain
from typing import TypeVar

from turnfold import Action, Event, IllegalAction, is_hidden
from turnfold.games.twisted_cryptids import actions as a
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids import faces
from turnfold.games.twisted_cryptids.cards import Face
from turnfold.games.twisted_cryptids.cardset import Cards
from turnfold.games.twisted_cryptids.rules.moving import Move
from turnfold.games.twisted_cryptids.rules.scoring import real_deals
from turnfold.games.twisted_cryptids.table import Phase, Table

F = TypeVar("F", bound=Face)

_PHASES = {
    Phase.DAY: "Day breaks.",
    Phase.DUSK: "Dusk falls.",
    Phase.NIGHT: "Night falls.",
    Phase.END: "The last round is over.",
}


@singledispatch
def label(action: Action, cards: Cards, view: Table) -> str:
    """The view is a spectator's, so a card's face is looked up in the set."""
    match action:
        case a.KeepTrait(card):
            return f"Keep {faces.trait(_find(cards.trait_deck, card))}"
        case a.StackSighting(card):
            return f"Stack {faces.sighting(_find(chain(*cards.sightings.values()), card))}"
        case a.PlaceSpot(spot, site):
            return f"Place Spot {spot + 1} on {_place(cards, site)}"
        case a.Play(card, effect):
            played = _find(cards.action_deck, card)
            if effect not in range(len(played.effects)):
                raise IllegalAction(f"{played.name} has no effect {effect}")
            return f"Play {played.name}: {faces.effect(played.effects[effect])}"
        case a.UsePower(card):
            return f"Use your Power, discarding {_find(cards.action_deck, card).name}"
        case a.Pass():
            return "Pass"
        case a.ChooseSite(site):
            return f"Choose {_place(cards, site)}"
        case a.MoveHuman(flavor, source, target):
            return f"Move a {flavor.title()} {_journey(cards, source, target)}"
        case a.MoveSpot(spot, site):
            return f"Move Spot {spot + 1} to {_place(cards, site)}"
        case a.LeaveSpots():
            return "Leave your Spots where they are"
        case a.Discard(card):
            return f"Discard {faces.action(_find(cards.action_deck, card))}"
        case a.KeepHand():
            return "Keep your hand, and draw up to five"
    raise TypeError(f"no label for {action!r}")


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
            return f"{faces.humans(count, flavor)} {verb} {_journey(cards, source, target)}."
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
            return f"The Encounter is at {_place(cards, site)}."
        case e.SightingRevealed(seat, stack, sighting):
            return f"{names[seat]} turns up {faces.sighting(sighting)} from Stack {stack + 1}."
        case e.MythChanged(seat, amount, myth):
            verb = "loses" if amount < 0 else "gains"
            return f"{names[seat]} {verb} {abs(amount) or 'no'} Myth, and has {myth}."
        case e.SpotPlaced(seat, spot, None, site):
            return f"{names[seat]} places Spot {spot + 1} on {_place(cards, site)}."
        case e.SpotPlaced(seat, spot, source, site):
            return f"{names[seat]} moves Spot {spot + 1} {_journey(cards, source, site)}."
        case e.SpotsLeft(seat):
            return f"{names[seat]} moves no Spot."
        case e.SpotReturned(seat, spot, for_good):
            fate = "leaves the game" if for_good else "returns to its Stack"
            return f"Spot {spot + 1} of {names[seat]} {fate}."
        case e.StacksRevealed(seat, stacks):
            return (
                f"{names[seat]} has {_some(real_deals(stacks), 'Real Deal')} left in their Stacks."
            )
        case e.TraitRevealed(seat, trait):
            return f"{names[seat]} was {faces.trait(trait)}."
        case e.Paused(_, (Move(seat, effect, site, left), *_)) if left == effect.count:
            return f"{names[seat]} is to {faces.effect_at(effect, _place(cards, site))}."
        case e.Paused() | e.TraitsSetAside():
            return None
    raise TypeError(f"no words for {event!r}")


def _find(deck: Iterable[F], card_id: str) -> F:
    for card in deck:
        if card.id == card_id:
            return card
    raise IllegalAction(f"there is no such card as {card_id[:50]!r}")


def _place(cards: Cards, site: int | None) -> str:
    if site is None:
        return "the Rest Area"
    if site not in range(len(cards.sites)):
        raise IllegalAction(f"there is no Site {site}")
    return cards.sites[site].name


def _journey(cards: Cards, source: int | None, target: int | None) -> str:
    return f"from {_place(cards, source)} to {_place(cards, target)}"


def _some(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def _listed(cards: Sequence[Face], noun: str) -> str:
    if not cards or is_hidden(cards[0]):
        return _some(len(cards), noun)
    *rest, last = [card.name for card in cards]
    return f"{', '.join(rest)} and {last}" if rest else last
