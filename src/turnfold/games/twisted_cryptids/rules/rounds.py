"""A round: Dawn, Day, Dusk and Night, and the points at which an expansion joins them."""

from attrs import frozen

from turnfold import Rng
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.cards import ROUNDS
from turnfold.games.twisted_cryptids.rules.dawn import PickSource
from turnfold.games.twisted_cryptids.rules.day import Turn
from turnfold.games.twisted_cryptids.rules.dusk import PickEncounter, Reveal
from turnfold.games.twisted_cryptids.rules.night import PassToken, Rest
from turnfold.games.twisted_cryptids.rules.scoring import FinalScoring
from turnfold.games.twisted_cryptids.table import Phase, Point, Table, Task, Work

TURNS = 3


@frozen
class Round(Task):
    number: int

    def run(self, table: Table, rng: Rng) -> Work:
        yield e.RoundBegan(self.number)
        yield from (Dawn(), Day(), Dusk(), Night())
        yield Round(self.number + 1) if self.number < ROUNDS else FinalScoring()


@frozen
class Dawn(Task):
    """The First Player turns up an Event, and resolves its effects from top to bottom."""

    def run(self, table: Table, rng: Rng) -> Work:
        card = table.event_deck.top
        yield e.EventRevealed(table.first, card)
        for drift in card.effects:
            yield PickSource(table.first, drift)


@frozen
class Day(Task):
    """Three turns each, in rotation."""

    def run(self, table: Table, rng: Rng) -> Work:
        yield e.PhaseBegan(Phase.DAY)
        for number in range(1, TURNS + 1):
            for seat in table.player_order():
                yield Turn(seat, number)


@frozen
class Dusk(Task):
    """The Encounter."""

    def run(self, table: Table, rng: Rng) -> Work:
        yield e.PhaseBegan(Phase.DUSK)
        yield PickEncounter(table.first)
        yield from table.expansions_at(Point.BEFORE_SIGHTINGS)
        yield from map(Reveal, table.player_order())


@frozen
class Night(Task):
    def run(self, table: Table, rng: Rng) -> Work:
        yield e.PhaseBegan(Phase.NIGHT)
        yield from table.expansions_at(Point.START_OF_NIGHT)
        yield from map(Rest, table.player_order())
        yield PassToken()
