"""Night: placing Spots and drawing cards, both of which setup does too."""

from collections.abc import Sequence
from itertools import chain, islice

from attrs import frozen

from turnfold import Action, Rng, Seat
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import (
    Discard,
    KeepHand,
    LeaveSpots,
    MoveSpot,
    PlaceSpot,
)
from turnfold.games.twisted_cryptids.cards import HAND_SIZE, ROUNDS
from turnfold.games.twisted_cryptids.rules.agenda import Question
from turnfold.games.twisted_cryptids.rules.day import held
from turnfold.games.twisted_cryptids.table import Table, Task, Work

MOST_SPOTS = 3


@frozen
class Rest(Task):
    """One player's Night."""

    seat: Seat

    def run(self, table: Table, rng: Rng) -> Work:
        seat = self.seat
        waiting = len(table.spots_on_stacks(seat))
        yield from [Hide(seat)] * waiting if waiting else [Relocate(seat)]
        yield from (Sift(seat), Draw(seat)) if table.round < ROUNDS else (DiscardHand(seat),)


def sites_with_room(table: Table, seat: Seat) -> list[int]:
    """Nobody has two Spots on one Site. A Site holds three, which binds only four players."""
    own, taken = table.spots[seat], list(chain(*table.spots))
    return [s for s in table.open_sites() if s not in own and taken.count(s) < MOST_SPOTS]


@frozen
class Hide(Question):
    """Place a Spot from its Stack, but not at the Encounter. With no such Site, it waits."""

    seat: Seat

    def choices(self, table: Table) -> Sequence[Action]:
        sites = [site for site in sites_with_room(table, self.seat) if site != table.encounter]
        return [
            PlaceSpot(spot, site) for spot in table.spots_on_stacks(self.seat) for site in sites
        ]

    def answer(self, table: Table, action: Action) -> Work:
        assert isinstance(action, PlaceSpot)
        yield e.SpotPlaced(self.seat, action.spot, None, action.site)


@frozen
class Relocate(Question):
    """A player who had no Spot on a Stack may move one, even to the Encounter's Site."""

    seat: Seat

    def choices(self, table: Table) -> Sequence[Action]:
        sites = sites_with_room(table, self.seat)
        spots = [spot for spot, site in enumerate(table.spots[self.seat]) if site is not None]
        return [LeaveSpots(), *(MoveSpot(spot, site) for spot in spots for site in sites)]

    def answer(self, table: Table, action: Action) -> Work:
        match action:
            case MoveSpot(spot, site):
                yield e.SpotPlaced(self.seat, spot, table.spots[self.seat][spot], site)
            case LeaveSpots():
                yield e.SpotsLeft(self.seat)


@frozen
class Sift(Question):
    """Discard any cards, face up and one at a time."""

    seat: Seat

    def choices(self, table: Table) -> Sequence[Action]:
        return [KeepHand(), *(Discard(card.id) for card in table.hands[self.seat].distinct())]

    def waits(self, table: Table) -> bool:
        return len(table.hands[self.seat]) > 0

    def answer(self, table: Table, action: Action) -> Work:
        if isinstance(action, Discard):
            yield e.CardsDiscarded(self.seat, (held(table, self.seat, action.card),))
            yield self
        else:
            yield e.HandKept(self.seat, len(table.hands[self.seat]))


@frozen
class Draw(Task):
    """Draw to five. An empty deck is refilled from the shuffled discards."""

    seat: Seat

    def run(self, table: Table, rng: Rng) -> Work:
        while (wanted := HAND_SIZE - len(table.hands[self.seat])) > 0:
            if not table.deck:
                if not table.discards:
                    return
                yield e.DeckShuffled(rng.shuffled(table.discards, "actions"))
            yield e.CardsDrawn(self.seat, tuple(islice(table.deck, wanted)))


@frozen
class DiscardHand(Task):
    """In the last round the hand is discarded, and nothing is drawn."""

    seat: Seat

    def run(self, table: Table, rng: Rng) -> Work:
        yield e.CardsDiscarded(self.seat, tuple(table.hands[self.seat]))


@frozen
class PassToken(Task):
    def run(self, table: Table, rng: Rng) -> Work:
        yield e.TokenPassed(table.player_order()[1])
