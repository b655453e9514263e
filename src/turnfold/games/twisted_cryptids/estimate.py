"""For bots that search: who is ahead. It is no rule of the game."""

from turnfold import Result, Seat
from turnfold.games.twisted_cryptids.rules.scoring import REAL_DEAL_MYTH, bonus, real_deals
from turnfold.games.twisted_cryptids.table import Phase, Table


def estimate_result(table: Table) -> Result | None:
    """A Day's moves show their worth only at the Encounter, so this waits for the Night."""
    if table.phase is not Phase.NIGHT:
        return None
    return Result.highest(myth_if_over(table, seat) for seat in range(len(table.myth)))


def myth_if_over(table: Table, seat: Seat) -> int:
    (trait,) = table.traits[seat]
    hidden = REAL_DEAL_MYTH * real_deals(table.stacks[seat])
    return table.myth[seat] + hidden + bonus(trait, table.revealed[seat])
