"""For bots that search: who is ahead. It is no rule of the game."""

from turnfold import Result
from turnfold.games.crispy_critters.table import Question, Table

PARTY_WORTH = 0.5
"""About half of the Critters in a Party live to become Treasure."""
LAST_CARDS = 6
"""With no more than these in the Deck, the match is soon played out."""


def estimate_result(table: Table) -> Result | None:
    if table.question is not Question.PLAY or len(table.deck) <= LAST_CARDS:
        return None
    return Result.highest(
        treasure + PARTY_WORTH * sum(stack.count for stack in party)
        for treasure, party in zip(table.treasure, table.parties, strict=True)
    )
