"""Dusk: the Encounter and its Sightings."""

from attrs import frozen

from turnfold import Event, Rng, Seat
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.cards import FLAVORS
from turnfold.games.twisted_cryptids.rules.agenda import SiteQuestion, with_most
from turnfold.games.twisted_cryptids.rules.moving import Resolve
from turnfold.games.twisted_cryptids.rules.scoring import gain, worth
from turnfold.games.twisted_cryptids.table import Table, Task, Work


@frozen
class PickEncounter(SiteQuestion):
    """It is at the Site with the most Humans, among those with a Spot."""

    seat: Seat

    def sites(self, table: Table) -> list[int]:
        return encounter_sites(table)

    def chosen(self, table: Table, site: int) -> Work:
        yield e.EncounterBegan(site)


def encounter_sites(table: Table) -> list[int]:
    return with_most(filter(table.owners, table.open_sites()), table.population)


@frozen
class Reveal(Task):
    """A player with a Spot at the Encounter turns up the top Sighting of its Stack."""

    seat: Seat

    def run(self, table: Table, rng: Rng) -> Work:
        seat, site = self.seat, table.encounter
        if site is None or site not in table.spots[seat]:
            return
        spot = table.spots[seat].index(site)
        sighting = table.stacks[seat][spot].top
        crowd = table.humans[site]
        yield e.SightingRevealed(seat, spot, tuple(crowd[flavor] for flavor in FLAVORS), sighting)
        yield gain(table, seat, worth(sighting, crowd))
        if sighting.effect:
            yield Resolve(seat, sighting.effect)
        yield Withdraw(seat, spot)


@frozen
class Withdraw(Task):
    seat: Seat
    spot: int

    def run(self, table: Table, rng: Rng) -> Work:
        yield return_spot(table, self.seat, self.spot)


def return_spot(table: Table, seat: Seat, spot: int) -> Event:
    """A Spot goes back to its Stack. If that is empty, it leaves the game."""
    return e.SpotReturned(seat, spot, for_good=not table.stacks[seat][spot])
