"""Dusk: the Encounter and its Sightings."""

from turnfold import Event, Flow, Seat, question, task
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.cards import FLAVORS
from turnfold.games.twisted_cryptids.rules.moving import resolve
from turnfold.games.twisted_cryptids.rules.scoring import gain, worth
from turnfold.games.twisted_cryptids.rules.ties import choose_site, with_most
from turnfold.games.twisted_cryptids.table import Table


def encounter_sites(table: Table) -> list[int]:
    return with_most(filter(table.owners, table.open_sites()), table.population)


@question(asked_if=lambda table: len(encounter_sites(table)) > 1)
def pick_encounter(table: Table, seat: Seat) -> Flow:
    """It is at the Site with the most Humans, among those with a Spot."""
    site = yield from choose_site(encounter_sites(table))
    yield e.EncounterBegan(site)


@task
def reveal(table: Table, seat: Seat) -> Flow:
    """A player with a Spot at the Encounter turns up the top Sighting of its Stack."""
    site = table.encounter
    if site is None or site not in table.spots[seat]:
        return
    spot = table.spots[seat].index(site)
    sighting = table.stacks[seat][spot].top
    crowd = table.humans[site]
    yield e.SightingRevealed(seat, spot, tuple(crowd[flavor] for flavor in FLAVORS), sighting)
    yield gain(table, seat, worth(sighting, crowd))
    if sighting.effect:
        yield resolve(seat, sighting.effect)
    yield withdraw(seat, spot)


@task
def withdraw(table: Table, seat: Seat, spot: int) -> Flow:
    yield return_spot(table, seat, spot)


def return_spot(table: Table, seat: Seat, spot: int) -> Event:
    """A Spot goes back to its Stack. If that is empty, it leaves the game."""
    return e.SpotReturned(seat, spot, for_good=not table.stacks[seat][spot])
