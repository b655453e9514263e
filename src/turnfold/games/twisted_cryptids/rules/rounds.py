"""A round: Dawn, Day, Dusk and Night, and the points at which an expansion joins them."""

from turnfold import Flow, task
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.cards import ROUNDS
from turnfold.games.twisted_cryptids.rules.dawn import pick_source
from turnfold.games.twisted_cryptids.rules.day import turn
from turnfold.games.twisted_cryptids.rules.dusk import pick_encounter, reveal
from turnfold.games.twisted_cryptids.rules.night import pass_token, rest
from turnfold.games.twisted_cryptids.rules.scoring import final_scoring
from turnfold.games.twisted_cryptids.table import Phase, Point, Table

TURNS = 3


@task
def round_(table: Table, number: int) -> Flow:
    yield e.RoundBegan(number)
    yield from (dawn(), day(), dusk(), night())
    yield round_(number + 1) if number < ROUNDS else final_scoring()


@task
def dawn(table: Table) -> Flow:
    """The First Player turns up an Event, and resolves its effects from top to bottom."""
    card = table.event_deck.top
    yield e.EventRevealed(table.first, card)
    for drift in card.effects:
        yield pick_source(table.first, drift)


@task
def day(table: Table) -> Flow:
    """Three turns each, in rotation."""
    yield e.PhaseBegan(Phase.DAY)
    for number in range(1, TURNS + 1):
        for seat in table.player_order():
            yield turn(seat, number)


@task
def dusk(table: Table) -> Flow:
    """The Encounter."""
    yield e.PhaseBegan(Phase.DUSK)
    yield pick_encounter(table.first)
    yield from table.expansions_at(Point.BEFORE_SIGHTINGS)
    yield from map(reveal, table.player_order())


@task
def night(table: Table) -> Flow:
    yield e.PhaseBegan(Phase.NIGHT)
    yield from table.expansions_at(Point.START_OF_NIGHT)
    yield from map(rest, table.player_order())
    yield pass_token()
