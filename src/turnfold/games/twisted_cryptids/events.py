"""What can happen, and who sees it."""

from attrs import frozen

from turnfold import EVERYONE, NOBODY, Event, Hand, Pile, Seat, seen_by
from turnfold import Paused as Paused  # Programs import it from here, with the other events.
from turnfold.games.twisted_cryptids.cards import (
    ActionCard,
    Cryptid,
    Effect,
    EventCard,
    Flavor,
    Sighting,
    Trait,
)
from turnfold.games.twisted_cryptids.table import Phase, Table

# Setup


@frozen
class CryptidChosen(Event):
    seat: Seat
    cryptid: Cryptid
    myth: int
    sightings: tuple[Sighting, ...] = seen_by("seat", back=EVERYONE)

    def apply(self, table: Table) -> None:
        table.cryptids += (self.cryptid,)
        table.myth[self.seat] = self.myth
        table.unstacked[self.seat] = Hand(self.sightings)


@frozen
class DeckShuffled(Event):
    """The Action cards at first, and later the discards."""

    cards: tuple[ActionCard, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.deck = Pile(self.cards)
        table.discards.clear()


@frozen
class EventsShuffled(Event):
    cards: tuple[EventCard, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.event_deck = Pile(self.cards)


@frozen
class TraitsDealt(Event):
    seat: Seat
    traits: tuple[Trait, ...] = seen_by("seat")

    def apply(self, table: Table) -> None:
        table.traits[self.seat] = Hand(self.traits)


@frozen
class TraitsSetAside(Event):
    traits: tuple[Trait, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.spare_traits = Hand(self.traits)


@frozen
class TraitKept(Event):
    seat: Seat
    trait: Trait = seen_by("seat")
    spare: Trait = seen_by("seat")

    def apply(self, table: Table) -> None:
        table.traits[self.seat] = Hand([self.trait])
        table.spare_traits.add(self.spare)


@frozen
class SightingStacked(Event):
    seat: Seat
    stack: int
    sighting: Sighting = seen_by("seat", back=EVERYONE)

    def apply(self, table: Table) -> None:
        table.unstacked[self.seat].remove(self.sighting)
        table.stacks[self.seat][self.stack].add_bottom(self.sighting)


# A round


@frozen
class RoundBegan(Event):
    round: int

    def apply(self, table: Table) -> None:
        table.round = self.round
        table.phase = Phase.DAWN
        table.encounter = None
        table.power_used = [False] * len(table.power_used)


@frozen
class PhaseBegan(Event):
    phase: Phase

    def apply(self, table: Table) -> None:
        table.phase = self.phase


@frozen
class TokenPassed(Event):
    first: Seat

    def apply(self, table: Table) -> None:
        table.first = self.first


@frozen
class EventRevealed(Event):
    seat: Seat
    card: EventCard = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.event_deck.remove_top()
        table.events.append(self.card)


@frozen
class HumansMoved(Event):
    """None is the Flavor's Rest Area."""

    flavor: Flavor
    count: int
    source: int | None
    target: int | None

    def apply(self, table: Table) -> None:
        table.crowd(self.source)[self.flavor] -= self.count
        table.crowd(self.target)[self.flavor] += self.count


@frozen
class CardsDrawn(Event):
    seat: Seat
    cards: tuple[ActionCard, ...] = seen_by("seat")

    def apply(self, table: Table) -> None:
        for card in self.cards:
            table.deck.remove_top()
            table.hands[self.seat].add(card)


@frozen
class CardPlayed(Event):
    seat: Seat
    effect: Effect
    card: ActionCard = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.hands[self.seat].remove(self.card)
        table.discards.append(self.card)


@frozen
class CardsDiscarded(Event):
    seat: Seat
    cards: tuple[ActionCard, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        for card in self.cards:
            table.hands[self.seat].remove(card)
        table.discards += self.cards


@frozen
class PowerUsed(Event):
    seat: Seat
    power: tuple[Effect, ...]

    def apply(self, table: Table) -> None:
        table.power_used[self.seat] = True


@frozen
class Passed(Event):
    seat: Seat


@frozen
class EncounterBegan(Event):
    site: int

    def apply(self, table: Table) -> None:
        table.encounter = self.site


@frozen
class SightingRevealed(Event):
    seat: Seat
    stack: int
    witnesses: tuple[int, ...]
    """The Hikers, Hunters and Researchers at the Encounter."""
    sighting: Sighting = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.stacks[self.seat][self.stack].remove_top()
        table.revealed[self.seat].append(self.sighting)


@frozen
class MythChanged(Event):
    seat: Seat
    amount: int
    myth: int
    """The new total, which is never below 0."""

    def apply(self, table: Table) -> None:
        table.myth[self.seat] = self.myth


@frozen
class SpotPlaced(Event):
    seat: Seat
    spot: int
    source: int | None
    """The Site that it left, or None for its Stack."""
    site: int

    def apply(self, table: Table) -> None:
        table.spots[self.seat][self.spot] = self.site


@frozen
class SpotsLeft(Event):
    """The player chose to move none."""

    seat: Seat


@frozen
class SpotReturned(Event):
    seat: Seat
    spot: int
    for_good: bool

    def apply(self, table: Table) -> None:
        table.spots[self.seat][self.spot] = None


@frozen
class HandKept(Event):
    """The player chose to discard no more."""

    seat: Seat
    count: int


# The end


@frozen
class StacksRevealed(Event):
    seat: Seat
    stacks: tuple[tuple[Sighting, ...], ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.stacks[self.seat] = [Pile(stack) for stack in self.stacks]


@frozen
class TraitRevealed(Event):
    seat: Seat
    trait: Trait = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.traits[self.seat] = Hand([self.trait])
