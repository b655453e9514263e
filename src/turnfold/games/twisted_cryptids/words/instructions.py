"""How to play, in our own words, with the map and the cards of the match."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from turnfold.games.twisted_cryptids.cards import HAND_SIZE, HUMANS_OF_A_FLAVOR, ROUNDS, Face
from turnfold.games.twisted_cryptids.cardset import Cards
from turnfold.games.twisted_cryptids.entries import (
    ActionEntry,
    CryptidEntry,
    EventEntry,
    SightingEntry,
    TraitEntry,
    id_of,
)
from turnfold.games.twisted_cryptids.rules.scoring import REAL_DEAL_MYTH
from turnfold.games.twisted_cryptids.words import faces

F = TypeVar("F", bound=Face)

_RULES = {
    "Goal": [
        f"You are a Cryptid. End {ROUNDS} rounds with the most Myth. You gain it by being seen by "
        "the right Humans, so herd them toward your Hiding Spots, or away from them."
    ],
    "Setup": [
        f"There are {HUMANS_OF_A_FLAVOR} Humans of each Flavor: Hikers, Hunters and Researchers. "
        "Two start on each Site of the map, and the others in their Rest Areas.",
        "Everyone starts with 5 Myth, which never falls below 0. In secret, keep one of two "
        "Traits, and sort your nine Sightings into three Stacks, each from the top down.",
        "Each Stack has a Hiding Spot, which you place on a Site. That is then an own Site. A Site "
        "holds three Spots at most, and never two of yours. With two players, a Sinkhole closes "
        "one Site.",
        f"The players place their Spots in three passes, and draw {HAND_SIZE} Action cards each.",
    ],
    "A round": [
        "Dawn: the First Player turns up an Event, and its three effects move Humans.",
        "Day: three turns each. Play an Action card, or discard one to use your Cryptid's Power "
        "(once a round), or pass.",
        "Dusk: the Encounter is at the fullest Site that has a Spot. Each player with a Spot there "
        "turns up the top Sighting of its Stack, scores it, does its effect, and takes the Spot "
        "back. A Spot whose Stack runs out leaves the game.",
        "Night: place the Spots that you took back, anywhere but at the Encounter. If you have "
        f"none to place, you may move one. Discard what you like, and draw up to {HAND_SIZE}. Then "
        "the First Player token moves left.",
    ],
    "Moving Humans": [
        "Lure: from an adjacent Site to an own Site.",
        "Scare: from an own Site to an adjacent Site.",
        "Attract: from a Rest Area to an own Site.",
        "Extract: from an own Site, or one adjacent to it, to a Rest Area.",
        "You must do as much of an effect as you can. An OR card gives you one of its two.",
    ],
    "Scoring": [
        "A Sighting scores its value for each Human at the Encounter. With -1 a Hiker and +2 a "
        "Researcher, two Hikers and three Researchers are worth 4 Myth.",
        "A Sighting is a Decoy, a Hoax, a Silhouette or a Real Deal. In the standard set, Real "
        "Deals win and lose the most.",
        "At the end, all Stacks and Traits are shown. Each Real Deal that is still in a Stack is "
        f"worth {REAL_DEAL_MYTH} Myth, and your Trait pays for the kinds of Sighting that you "
        "turned up, or kept hidden.",
        "A tie goes to the most Humans on own Sites, and is then shared.",
    ],
}

_OURS = (
    "The game belongs to Unstable Games, and this version is unofficial. This wording is ours, and "
    'so are the cards marked "ours", the standard map\'s paths and starting Humans, and the '
    "rulings on finer points. The rulebook in the box prevails."
)


def how_to_play(
    cards: Cards, chosen: Iterable[str], expansions: Mapping[str, Sequence[str]]
) -> dict[str, Sequence[str]]:
    """If any Cryptids are `chosen`, the others are left out."""
    ids = set(map(id_of, chosen))
    cryptids = [entry for entry in cards.cryptids if entry.id in ids or not ids]
    return {
        **_RULES,
        **expansions,
        "Action cards": [*_listed(cards.action_deck, cards.actions, faces.action)],
        "Traits": [*_listed(cards.trait_deck, cards.traits, faces.trait)],
        "Events": [*_listed(cards.event_deck, cards.events, faces.event)],
        **{f"{entry.name}: Power and Sightings": _cryptid(entry) for entry in cryptids},
        "What is ours": [_OURS],
    }


def _cryptid(entry: CryptidEntry) -> list[str]:
    power = f"Power: {faces.power(entry.power)}{' (ours)' * entry.ours}."
    return [power, *_listed(entry.cards(), entry.sightings, faces.sighting)]


def _listed(
    deck: Iterable[F],
    entries: Iterable[ActionEntry | EventEntry | SightingEntry | TraitEntry],
    face: Callable[[F], str],
) -> Iterator[str]:
    by_name = {card.name: card for card in deck}
    for entry in entries:
        if entry.count:
            copies = f", {entry.count} copies" * (entry.count > 1)
            yield f"{face(by_name[entry.name])}{copies}{', ours' * entry.ours}."
