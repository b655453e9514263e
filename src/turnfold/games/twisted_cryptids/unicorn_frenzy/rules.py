"""The expansion's pieces, action, events and rules. The numbered rulings are ours."""

from collections.abc import Iterable

from attrs import Factory, define, frozen

from turnfold import (
    EVERYONE,
    NOBODY,
    Action,
    Card,
    Event,
    Flow,
    Pile,
    Rng,
    Seat,
    Task,
    choose,
    question,
    seen_by,
    task,
)
from turnfold.games.twisted_cryptids.cards import FLAVORS, Flavor
from turnfold.games.twisted_cryptids.events import HumansMoved
from turnfold.games.twisted_cryptids.rules.dusk import return_spot
from turnfold.games.twisted_cryptids.rules.scoring import gain
from turnfold.games.twisted_cryptids.rules.ties import choose_site, with_most
from turnfold.games.twisted_cryptids.table import Expansion, Point, Table
from turnfold.games.twisted_cryptids.unicorn_frenzy import cards as c
from turnfold.games.twisted_cryptids.unicorn_frenzy.cards import Chaos

HUMANS_FOR_CHAOS = 5


@define
class Unicorn(Expansion):
    site: int | None = None
    deck: Pile[Chaos] = Factory(Pile)

    def tasks_at(self, point: Point) -> Iterable[Task]:
        match point:
            case Point.AFTER_SETUP:
                yield arrive()
            case Point.BEFORE_SIGHTINGS:  # Ruling 1.
                yield unleash()
            case Point.START_OF_NIGHT:
                yield roam()

    def cards(self) -> Iterable[Card]:
        return self.deck


@frozen
class ChooseFlavor(Action):
    flavor: Flavor


# What can happen


@frozen
class ChaosShuffled(Event):
    cards: tuple[Chaos, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.expansion(Unicorn).deck = Pile(self.cards)


@frozen
class ChaosExposed(Event):
    """Only the top card is visible (ruling 1)."""

    card: Chaos = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.expansion(Unicorn).deck.show(0, self.card)


@frozen
class ChaosBuried(Event):
    """It goes out of sight, but anyone may remember it."""

    card: Chaos = seen_by(NOBODY, remembered_by=EVERYONE)

    def apply(self, table: Table) -> None:
        deck = table.expansion(Unicorn).deck
        deck.remove_top()
        deck.add_bottom(self.card)


@frozen
class ChaosUnleashed(Event):
    card: Chaos = seen_by(EVERYONE)


@frozen
class UnicornMoved(Event):
    source: int | None
    site: int

    def apply(self, table: Table) -> None:
        table.expansion(Unicorn).site = self.site


# Setup


@task
def arrive(table: Table, rng: Rng) -> Flow:
    yield ChaosShuffled(rng.shuffled(c.CHAOS_DECK, "chaos"))
    yield ChaosExposed(table.expansion(Unicorn).deck.top)
    yield place_unicorn(table.first)


def most_spots(table: Table) -> list[int]:
    return with_most(table.open_sites(), lambda site: len(table.owners(site)))


@question(asked_if=lambda table: len(most_spots(table)) > 1)
def place_unicorn(table: Table, seat: Seat) -> Flow:
    """On the Site with the most Spots."""
    site = yield from choose_site(most_spots(table))
    yield UnicornMoved(None, site)


# Dusk


@task
def unleash(table: Table) -> Flow:
    """With enough Humans on the Unicorn's Site, the top Chaos Magic card is resolved."""
    unicorn = table.expansion(Unicorn)
    assert unicorn.site is not None
    if table.population(unicorn.site) >= HUMANS_FOR_CHAOS:
        yield ChaosUnleashed(unicorn.deck.top)
        yield from chaos_magic(table, unicorn.deck.top, unicorn.site)


def chaos_magic(table: Table, card: Chaos, site: int) -> Flow:
    seen = table.owners(table.encounter)
    match card:
        case c.RUN_YOU_FOOLS:
            yield flee(table.first)
        case c.LOOK_AT_ME:  # Ruling 2.
            yield from (HumansMoved(f, 1, None, site) for f in FLAVORS if table.resting[f])
        case c.EVERYONE_LOVES_ME:
            yield from (gain(table, seat, 2) for seat in seen)
        case c.SECRET_SECRETS:
            yield from (gain(table, seat, 2) for seat in table.player_order() if seat not in seen)
        case c.I_OWN_51_PERCENT:  # Ruling 3.
            for seat in table.owners(site):
                yield return_spot(table, seat, table.spots[seat].index(site))
        case c.DONT_GET_IT_TWISTED:
            yield from (gain(table, seat, -3) for seat in seen)


def rarest(table: Table) -> list[Flavor]:
    crowd = table.crowd(table.encounter)
    return with_most(filter(crowd.get, FLAVORS), lambda flavor: -crowd[flavor])


@question(asked_if=lambda table: len(rarest(table)) > 1)
def flee(table: Table, seat: Seat) -> Flow:
    """The Flavor with the fewest Humans at the Encounter, but at least one, is Extracted."""
    action = yield from choose(map(ChooseFlavor, rarest(table)))  # Ruling 2.
    count = table.crowd(table.encounter)[action.flavor]
    yield HumansMoved(action.flavor, count, table.encounter, None)


# Night


@task
def roam(table: Table) -> Flow:
    """Expose the next card. The Unicorn goes a Site for each Human with it, then on to a Spot."""
    unicorn = table.expansion(Unicorn)
    assert unicorn.site is not None
    yield ChaosBuried(unicorn.deck.top)
    yield ChaosExposed(unicorn.deck.top)
    ring = table.open_sites()
    landing = (ring.index(unicorn.site) + table.population(unicorn.site)) % len(ring)
    onward = ring[landing:] + ring[:landing]
    yield UnicornMoved(unicorn.site, next(filter(table.owners, onward), onward[0]))  # Ruling 4.
