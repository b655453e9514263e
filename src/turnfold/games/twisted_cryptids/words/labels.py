"""Words for the buttons."""

from collections.abc import Iterable
from functools import singledispatch
from itertools import chain
from typing import TypeVar

from turnfold import Action, IllegalAction, Task
from turnfold.games.twisted_cryptids import actions as a
from turnfold.games.twisted_cryptids.cards import Face
from turnfold.games.twisted_cryptids.cardset import Cards
from turnfold.games.twisted_cryptids.table import Table
from turnfold.games.twisted_cryptids.words import faces
from turnfold.games.twisted_cryptids.words.faces import journey, place

F = TypeVar("F", bound=Face)

BEFORE_A_SITE = {"pick_encounter": "Hold the Encounter at"}
"""By the question's tag. An expansion adds its own."""


@singledispatch
def label(action: Action, cards: Cards, view: Table) -> str:
    """The view is a spectator's, so a card's face is looked up in the set."""
    match action:
        case a.KeepTrait(card):
            return f"Keep {faces.trait(_find(cards.trait_deck, card))}"
        case a.StackSighting(card):
            return f"Stack {faces.sighting(_find(chain(*cards.sightings.values()), card))}"
        case a.PlaceSpot(spot, site):
            return f"Place Spot {spot + 1} on {place(view.sites, site)}"
        case a.Play(card, effect):
            played = _find(cards.action_deck, card)
            if effect not in range(len(played.effects)):
                raise IllegalAction(f"{played.name} has no effect {effect}")
            return f"Play {played.name}: {faces.effect(played.effects[effect])}"
        case a.UsePower(card):
            return f"Use your Power, discarding {faces.action(_find(cards.action_deck, card))}"
        case a.Pass():
            return "Pass"
        case a.ChooseSite(site):
            return choosing(next(iter(view.agenda), None), place(view.sites, site))
        case a.MoveHuman(flavor, source, target):
            return f"Move a {flavor.title()} {journey(view.sites, source, target)}"
        case a.MoveSpot(spot, site):
            return f"Move Spot {spot + 1} to {place(view.sites, site)}"
        case a.LeaveSpots():
            return "Leave your Spots where they are"
        case a.Discard(card):
            return f"Discard {faces.action(_find(cards.action_deck, card))}"
        case a.KeepHand():
            return "Keep your hand, and draw up to five"
    raise TypeError(f"no label for {action!r}")


def choosing(question: Task | None, site: str) -> str:
    """What it means to answer this question with this Site."""
    match question:
        case Task(tag="pick_source", drift=drift):
            return f"The {drift.flavor.title()}s set out from {site}"
        case Task(tag="pick_target", drift=drift):
            return f"The {drift.flavor.title()}s head for {site}"
        case Task(tag="send", flavor=flavor, count=count):
            return f"Send {faces.humans(count, flavor)} to {site}"
        case Task(tag="resolve", effect=effect):
            return faces.effect_at(effect, site)
        case Task(tag=tag) if tag in BEFORE_A_SITE:
            return f"{BEFORE_A_SITE[tag]} {site}"
    return f"Choose {site}"


def _find(deck: Iterable[F], card_id: str) -> F:
    for card in deck:
        if card.id == card_id:
            return card
    raise IllegalAction(f"there is no such card as {card_id[:50]!r}")
