"""The cards as they lie on the table. Each carries its whole face, so a view can be drawn alone."""

from enum import StrEnum, auto
from typing import Final, Literal, TypeAlias

from attrs import frozen

from turnfold import Card

ROUNDS = 5
HAND_SIZE = 5
HUMANS_OF_A_FLAVOR = 10
TRAITS_DEALT = 2
STACKS = 3
STACK_SIZE = 3


class Flavor(StrEnum):
    HIKER = auto()
    HUNTER = auto()
    RESEARCHER = auto()


FLAVORS: Final = tuple(Flavor)


class Keyword(StrEnum):
    LURE = auto()
    SCARE = auto()
    ATTRACT = auto()
    EXTRACT = auto()


@frozen
class Effect:
    """A player's way to move Humans, such as "Lure 2 Researchers"."""

    keyword: Keyword
    count: int
    flavor: Flavor | Literal["any"] = "any"

    @property
    def flavors(self) -> tuple[Flavor, ...]:
        return (self.flavor,) if isinstance(self.flavor, Flavor) else FLAVORS


class Way(StrEnum):
    TO = auto()
    TOWARD = auto()
    DISTRIBUTE = auto()


class Landmark(StrEnum):
    """How an Event points at the map without naming a Site."""

    MOST_HUMANS = auto()
    FEWEST_HUMANS = auto()
    MOST_OF_FLAVOR = auto()
    FEWEST_OF_FLAVOR = auto()
    EVERY_SITE = auto()
    REST_AREA = auto()


Where: TypeAlias = Landmark | str
"""A landmark, or the name of a Site."""


@frozen
class Drift:
    """One of an Event's three effects."""

    flavor: Flavor
    way: Way
    source: Where
    target: Where | None = None
    count: int | Literal["all"] = "all"

    @property
    def extracts(self) -> bool:
        return self.target is Landmark.REST_AREA


class Kind(StrEnum):
    DECOY = auto()
    HOAX = auto()
    SILHOUETTE = auto()
    REAL_DEAL = auto()


@frozen
class Level:
    """A Trait gives this much Myth if from `least` to `most` of its Sightings were turned up."""

    myth: int
    least: int = 0
    most: int = ROUNDS


@frozen
class Face(Card):
    """Actions and `outcomes` name a card by its `id`, which its copies share."""

    id: str
    name: str

    def __lt__(self, other: "Face") -> bool:
        return self.id < other.id


@frozen(cache_hash=True)
class ActionCard(Face):
    effects: tuple[Effect, ...]
    """An OR card has two."""


@frozen(cache_hash=True)
class EventCard(Face):
    effects: tuple[Drift, ...]


@frozen(cache_hash=True)
class Trait(Face):
    kinds: tuple[Kind, ...]
    levels: tuple[Level, ...]


@frozen(cache_hash=True)
class Sighting(Face):
    cryptid: str
    kind: Kind
    values: tuple[int, ...]
    """The Myth for each Hiker, Hunter and Researcher."""
    effect: Effect | None

    @property
    def back(self) -> str:
        return self.cryptid


@frozen
class Cryptid:
    id: str
    name: str
    power: tuple[Effect, ...]
    """Its halves, in order."""


@frozen
class Site:
    name: str
    adjacent: tuple[int, ...]
    closed: bool = False
    """Under the Sinkhole. Such a Site is adjacent to none."""


def distances(sites: tuple[Site, ...], start: int) -> dict[int, int]:
    """How many steps it takes to each Site that can be reached from this one."""
    steps, queue = {start: 0}, [start]
    for site in queue:
        for neighbour in sites[site].adjacent:
            if neighbour not in steps:
                steps[neighbour] = steps[site] + 1
                queue.append(neighbour)
    return steps
