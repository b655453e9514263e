"""The map and the cards as a file lists them."""

import re
from collections.abc import Iterator
from functools import cached_property

from attrs import evolve, frozen

from turnfold import CardSet
from turnfold.games.twisted_cryptids.cards import (
    ActionCard,
    Cryptid,
    Drift,
    Effect,
    EventCard,
    Flavor,
    Kind,
    Landmark,
    Level,
    Sighting,
    Site,
    Trait,
    Where,
)


class Named:
    __slots__ = ()
    name: str

    @property
    def id(self) -> str:
        return id_of(self.name)


def id_of(name: str) -> str:
    """Names match whatever their case and punctuation: "Loveland Frog" is "loveland-frog"."""
    return re.sub(r"[\W_]+", "-", re.sub("['\u2019]", "", name.casefold())).strip("-")


@frozen
class SiteEntry(Named):
    name: str
    humans: tuple[Flavor, ...]
    adjacent: tuple[str, ...] | None = None
    """If it is left out, the Sites before and after this one."""
    sinkhole: bool = False
    ours: bool = False


@frozen
class ActionEntry(Named):
    name: str
    effects: tuple[Effect, ...]
    count: int = 1
    ours: bool = False


@frozen
class EventEntry(Named):
    name: str
    effects: tuple[Drift, ...]
    count: int = 1
    ours: bool = False


@frozen
class TraitEntry(Named):
    name: str
    kinds: tuple[Kind, ...]
    levels: tuple[Level, ...]
    count: int = 1
    ours: bool = False


@frozen
class SightingEntry(Named):
    name: str
    kind: Kind
    hikers: int = 0
    hunters: int = 0
    researchers: int = 0
    effect: Effect | None = None
    count: int = 1
    ours: bool = False


@frozen
class CryptidEntry(Named):
    name: str
    power: tuple[Effect, ...]
    sightings: tuple[SightingEntry, ...]
    ours: bool = False

    @property
    def cryptid(self) -> Cryptid:
        return Cryptid(self.id, self.name, self.power)

    def cards(self) -> Iterator[Sighting]:
        for s in self.sightings:
            values = (s.hikers, s.hunters, s.researchers)
            card = Sighting(f"{self.id}/{s.id}", s.name, self.id, s.kind, values, s.effect)
            yield from [card] * s.count


@frozen
class Entries(CardSet):
    sites: tuple[SiteEntry, ...]
    """In clockwise order."""
    cryptids: tuple[CryptidEntry, ...]
    actions: tuple[ActionEntry, ...]
    events: tuple[EventEntry, ...]
    traits: tuple[TraitEntry, ...]

    def site_called(self, name: str) -> int | None:
        return self._site_numbers.get(id_of(name))

    def cryptid_called(self, name: str) -> CryptidEntry | None:
        return next((entry for entry in self.cryptids if entry.id == id_of(name)), None)

    def map_for(self, players: int) -> tuple[Site, ...]:
        """With two players the Sinkhole closes a Site, and no route crosses it."""
        closed = {at for at, site in enumerate(self.sites) if site.sinkhole and players == 2}
        return tuple(
            Site(site.name, (), closed=True)
            if at in closed
            else Site(site.name, tuple(sorted(self._links[at] - closed)))
            for at, site in enumerate(self.sites)
        )

    @cached_property
    def action_deck(self) -> tuple[ActionCard, ...]:
        return tuple(
            c for a in self.actions for c in [ActionCard(a.id, a.name, a.effects)] * a.count
        )

    @cached_property
    def event_deck(self) -> tuple[EventCard, ...]:
        return tuple(
            EventCard(entry.id, entry.name, tuple(map(self._spelt_out, entry.effects)))
            for entry in self.events
            for _ in range(entry.count)
        )

    @cached_property
    def trait_deck(self) -> tuple[Trait, ...]:
        return tuple(
            Trait(t.id, t.name, t.kinds, t.levels) for t in self.traits for _ in range(t.count)
        )

    @cached_property
    def sightings(self) -> dict[str, tuple[Sighting, ...]]:
        """By the id of their Cryptid."""
        return {entry.id: tuple(entry.cards()) for entry in self.cryptids}

    @cached_property
    def _site_numbers(self) -> dict[str, int]:
        return {site.id: at for at, site in enumerate(self.sites)}

    @cached_property
    def _links(self) -> list[set[int]]:
        size = len(self.sites)
        return [
            {(at - 1) % size, (at + 1) % size}
            if site.adjacent is None
            else {to for to in map(self.site_called, site.adjacent) if to is not None}
            for at, site in enumerate(self.sites)
        ]

    def _spelt_out(self, drift: Drift) -> Drift:
        def proper(where: Where) -> Where:
            at = None if isinstance(where, Landmark) else self.site_called(where)
            return where if at is None else self.sites[at].name

        target = drift.target and proper(drift.target)
        return evolve(drift, source=proper(drift.source), target=target)
