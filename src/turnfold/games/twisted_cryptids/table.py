"""What lies on the table. A Site is known by its place in `sites`, and a Spot by its Stack's."""

from collections.abc import Iterable, Iterator
from enum import Enum, StrEnum, auto
from itertools import chain
from typing import TypeVar

from attrs import Factory, define

from turnfold import Agenda, Card, Hand, Pile, Seat, Tagged, Task
from turnfold.games.twisted_cryptids.cards import (
    ActionCard,
    Cryptid,
    EventCard,
    Flavor,
    Sighting,
    Site,
    Trait,
)


class Point(Enum):
    """Where an expansion may join the rules."""

    AFTER_SETUP = auto()
    BEFORE_SIGHTINGS = auto()
    START_OF_NIGHT = auto()


class Expansion(Tagged):
    """An expansion's own part of the table. Subclass it as a record."""

    __slots__ = ()

    def tasks_at(self, point: Point) -> Iterable[Task]:
        return ()

    def cards(self) -> Iterable[Card]:
        """Those that it has on the table, hidden ones too."""
        return ()


E = TypeVar("E", bound=Expansion)


class Phase(StrEnum):
    SETUP = auto()
    DAWN = auto()
    DAY = auto()
    DUSK = auto()
    NIGHT = auto()
    END = auto()


@define
class Table:
    sites: tuple[Site, ...]
    """In clockwise order."""
    humans: list[dict[Flavor, int]]
    """By Site."""
    resting: dict[Flavor, int]
    """The Humans in the Rest Areas."""

    myth: list[int]
    """By seat, as are the fields from here to `cryptids`."""
    hands: list[Hand[ActionCard]]
    """Hidden from other seats, as are `traits`, `unstacked` and `stacks`."""
    traits: list[Hand[Trait]]
    unstacked: list[Hand[Sighting]]
    """The Sightings that are still to be sorted."""
    stacks: list[list[Pile[Sighting]]]
    """Three Stacks of Sightings, each top first."""
    spots: list[list[int | None]]
    """Each Spot's Site. With None it is on its Stack, or out of the game if that is empty."""
    revealed: list[list[Sighting]]
    """The Sightings that were turned up."""
    power_used: list[bool]
    cryptids: tuple[Cryptid, ...] = ()

    deck: Pile[ActionCard] = Factory(Pile)
    """Top first and hidden from all, as is `event_deck`."""
    discards: list[ActionCard] = Factory(list)
    """Face up, the latest last."""
    event_deck: Pile[EventCard] = Factory(Pile)
    events: list[EventCard] = Factory(list)
    """Those turned up, this round's last."""
    spare_traits: Hand[Trait] = Factory(Hand)
    """Those out of play. A seat sees only the one that it put back."""

    round: int = 0
    """From 1 to 5, or 0 during setup."""
    phase: Phase = Phase.SETUP
    first: Seat = 0
    """The First Player."""
    encounter: int | None = None
    """The Site of this round's Encounter, if it has been chosen."""
    agenda: Agenda = ()
    """What is left to do. Between steps, the first task is the question being asked."""
    expansions: list[Expansion] = Factory(list)
    """One record for each expansion in play."""

    def player_order(self) -> list[Seat]:
        return [*range(self.first, len(self.myth)), *range(self.first)]

    def open_sites(self) -> list[int]:
        return [at for at, site in enumerate(self.sites) if not site.closed]

    def own_sites(self, seat: Seat) -> list[int]:
        return sorted([site for site in self.spots[seat] if site is not None])

    def spots_on_stacks(self, seat: Seat) -> list[int]:
        stacks = self.stacks[seat]
        return [spot for spot, site in enumerate(self.spots[seat]) if site is None and stacks[spot]]

    def owners(self, site: int | None) -> list[Seat]:
        """Who has a Spot on this Site, in player order."""
        return [] if site is None else [s for s in self.player_order() if site in self.spots[s]]

    def crowd(self, place: int | None) -> dict[Flavor, int]:
        """The Humans on a Site, or with None those in the Rest Areas."""
        return self.resting if place is None else self.humans[place]

    def population(self, site: int) -> int:
        return sum(self.humans[site].values())

    def expansion(self, kind: type[E]) -> E:
        return next(each for each in self.expansions if isinstance(each, kind))

    def expansions_at(self, point: Point) -> list[Task]:
        return [task for expansion in self.expansions for task in expansion.tasks_at(point)]

    def cards(self) -> Iterator[Card]:
        """Every card on the table, hidden ones too."""
        shared = chain(self.deck, self.discards, self.event_deck, self.events, self.spare_traits)
        held = chain(*self.hands, *self.traits, *self.unstacked, *self.revealed)
        return chain(shared, held, *chain(*self.stacks), *(x.cards() for x in self.expansions))
