"""Setup."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from turnfold import Action, Event, Hand, Pile, Rng, Seat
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
from turnfold.games.twisted_cryptids.rules.agenda import Question, Together, carry_on
from turnfold.games.twisted_cryptids.rules.night import Draw, Hide, PassToken
from turnfold.games.twisted_cryptids.rules.rounds import Round
from turnfold.games.twisted_cryptids.table import Point, Table, Task, Work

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


def set_up(table: Table, cards: Cards, chosen: Sequence[Cryptid], rng: Rng) -> Iterator[Event]:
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
    tasks = [
        Prepare(),
        *[PlacingPass()] * STACKS,
        *map(Draw, seats),
        *table.expansions_at(Point.AFTER_SETUP),
        Round(1),
    ]
    yield from carry_on(table, tasks, rng)


@frozen
class Prepare(Together):
    """At the same time, each player keeps a Trait and then builds their Stacks."""

    def question(self, table: Table, seat: Seat) -> Question | None:
        if len(table.traits[seat]) > 1:
            return PickTrait(seat)
        return BuildStacks(seat) if table.unstacked[seat] else None


@frozen
class PickTrait(Question):
    seat: Seat

    def choices(self, table: Table) -> Sequence[Action]:
        return [KeepTrait(trait.id) for trait in table.traits[self.seat].distinct()]

    def answer(self, table: Table, action: Action) -> Work:
        assert isinstance(action, KeepTrait)
        kept, spare = sorted(table.traits[self.seat], key=lambda trait: trait.id != action.card)
        yield e.TraitKept(self.seat, kept, spare)


@frozen
class BuildStacks(Question):
    """Only the ninth is placed unasked: skipping sooner would tell that the last are alike."""

    seat: Seat

    def choices(self, table: Table) -> Sequence[Action]:
        return [StackSighting(card.id) for card in table.unstacked[self.seat].distinct()]

    def answer(self, table: Table, action: Action) -> Work:
        assert isinstance(action, StackSighting)
        left = table.unstacked[self.seat]
        yield self._stack(table, next(card for card in left if card.id == action.card))
        if len(left) == 1:
            yield self._stack(table, *left)

    def _stack(self, table: Table, sighting: Sighting) -> Event:
        return e.SightingStacked(self.seat, next_place(table, self.seat)[0], sighting)


def next_place(table: Table, seat: Seat) -> tuple[int, int]:
    """The Stack that this player's next Sighting goes in, and its depth there."""
    return divmod(STACKS * STACK_SIZE - len(table.unstacked[seat]), STACK_SIZE)


@frozen
class PlacingPass(Task):
    """Each player places one Spot, and the First Player token moves left."""

    def run(self, table: Table, rng: Rng) -> Work:
        yield from map(Hide, table.player_order())
        yield PassToken()
