"""Setup."""

from collections.abc import Sequence

from turnfold import Event, Flow, Hand, Pile, Rng, Seat, choose, question, simultaneous, task
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import KeepTrait, StackSighting
from turnfold.games.twisted_cryptids.cards import (
    FLAVORS,
    HUMANS_OF_A_FLAVOR,
    STACK_SIZE,
    STACKS,
    TRAITS_DEALT,
    Cryptid,
    Sighting,
)
from turnfold.games.twisted_cryptids.cardset import Cards
from turnfold.games.twisted_cryptids.rules.night import draw, hide, pass_token
from turnfold.games.twisted_cryptids.rules.rounds import round_
from turnfold.games.twisted_cryptids.table import Point, Table

STARTING_MYTH = 5


def empty(cards: Cards, players: int) -> Table:
    """Each open Site starts with its two Humans, and the others wait in the Rest Areas."""
    sites, seats = cards.map_for(players), range(players)
    humans = [
        {flavor: 0 if site.closed else entry.humans.count(flavor) for flavor in FLAVORS}
        for site, entry in zip(sites, cards.sites, strict=True)
    ]
    return Table(
        sites=sites,
        humans=humans,
        resting={f: HUMANS_OF_A_FLAVOR - sum(crowd[f] for crowd in humans) for f in FLAVORS},
        myth=[0 for _ in seats],
        hands=[Hand() for _ in seats],
        traits=[Hand() for _ in seats],
        unstacked=[Hand() for _ in seats],
        stacks=[[Pile() for _ in range(STACKS)] for _ in seats],
        spots=[[None] * STACKS for _ in seats],
        revealed=[[] for _ in seats],
        power_used=[False for _ in seats],
    )


def set_up(table: Table, cards: Cards, chosen: Sequence[Cryptid], rng: Rng) -> Flow:
    seats = table.player_order()
    cryptids = chosen or rng.shuffled([entry.cryptid for entry in cards.cryptids], "cryptids")
    for seat, cryptid in zip(seats, cryptids, strict=False):
        yield e.CryptidChosen(seat, cryptid, STARTING_MYTH, cards.sightings[cryptid.id])
    yield e.DeckShuffled(rng.shuffled(cards.action_deck, "actions"))
    yield e.EventsShuffled(rng.shuffled(cards.event_deck, "events"))
    traits = rng.shuffled(cards.trait_deck, "traits")
    for seat in seats:
        yield e.TraitsDealt(seat, traits[:TRAITS_DEALT])
        traits = traits[TRAITS_DEALT:]
    yield e.TraitsSetAside(traits)
    yield prepare()
    yield from [placing_pass()] * STACKS
    yield from map(draw, seats)
    yield from table.expansions_at(Point.AFTER_SETUP)
    yield round_(1)


@simultaneous
def prepare(table: Table) -> Flow:
    """At the same time, each player keeps a Trait and then builds their Stacks."""
    for seat, traits in enumerate(table.traits):
        if len(traits) > 1:
            yield pick_trait(seat)
        elif table.unstacked[seat]:
            yield build_stacks(seat)


@question
def pick_trait(table: Table, seat: Seat) -> Flow:
    action = yield from choose(KeepTrait(trait.id) for trait in table.traits[seat].distinct())
    kept, spare = sorted(table.traits[seat], key=lambda trait: trait.id != action.card)
    yield e.TraitKept(seat, kept, spare)


@question
def build_stacks(table: Table, seat: Seat) -> Flow:
    """Only the ninth is placed unasked: skipping sooner would tell that the last are alike."""
    left = table.unstacked[seat]
    action = yield from choose(StackSighting(card.id) for card in left.distinct())
    yield stacked(table, seat, next(card for card in left if card.id == action.card))
    if len(left) == 1:
        yield stacked(table, seat, *left)


def stacked(table: Table, seat: Seat, sighting: Sighting) -> Event:
    return e.SightingStacked(seat, next_place(table, seat)[0], sighting)


def next_place(table: Table, seat: Seat) -> tuple[int, int]:
    """The Stack that this player's next Sighting goes in, and its depth there."""
    return divmod(STACKS * STACK_SIZE - len(table.unstacked[seat]), STACK_SIZE)


@task
def placing_pass(table: Table) -> Flow:
    """Each player places one Spot, and the First Player token moves left."""
    yield from map(hide, table.player_order())
    yield pass_token()
