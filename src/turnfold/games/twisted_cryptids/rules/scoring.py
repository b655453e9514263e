"""Myth, and the end of the game."""

from collections.abc import Iterable, Mapping
from itertools import chain

from turnfold import Event, Flow, Result, Seat, task
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.cards import FLAVORS, Flavor, Kind, Sighting, Trait
from turnfold.games.twisted_cryptids.rules.ties import with_most
from turnfold.games.twisted_cryptids.table import Phase, Table

REAL_DEAL_MYTH = 7


def gain(table: Table, seat: Seat, amount: int) -> Event:
    """Myth never falls below 0."""
    return e.MythChanged(seat, amount, max(0, table.myth[seat] + amount))


def worth(sighting: Sighting, crowd: Mapping[Flavor, int]) -> int:
    """For each Flavor, the Humans there times the card's value."""
    return sum(crowd[f] * value for f, value in zip(FLAVORS, sighting.values, strict=True))


def real_deals(stacks: Iterable[Iterable[Sighting]]) -> int:
    return sum(sighting.kind is Kind.REAL_DEAL for sighting in chain(*stacks))


def bonus(trait: Trait, revealed: Iterable[Sighting]) -> int:
    """The best level that the player's face-up Sightings reach."""
    count = sum(sighting.kind in trait.kinds for sighting in revealed)
    return max((each.myth for each in trait.levels if each.least <= count <= each.most), default=0)


@task
def final_scoring(table: Table) -> Flow:
    """Each player adds the Real Deals still in their Stacks, and their Trait's bonus."""
    yield e.PhaseBegan(Phase.END)
    for seat, (trait,) in enumerate(table.traits):
        yield e.StacksRevealed(seat, tuple(map(tuple, table.stacks[seat])))
        yield gain(table, seat, REAL_DEAL_MYTH * real_deals(table.stacks[seat]))
        yield e.TraitRevealed(seat, trait)
        yield gain(table, seat, bonus(trait, table.revealed[seat]))


def result(table: Table) -> Result:
    """A tie goes to the most Humans on own Sites, and is then shared."""
    tied = Result.highest(table.myth).winners
    return Result(table.myth, with_most(tied, lambda seat: audience(table, seat)))


def audience(table: Table, seat: Seat) -> int:
    """The Humans on this player's own Sites."""
    return sum(map(table.population, table.own_sites(seat)))
