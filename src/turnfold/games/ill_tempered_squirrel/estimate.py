"""For bots that search: who is ahead. It is no rule of the game."""

from turnfold import Result
from turnfold.games.ill_tempered_squirrel.cards import ELEMENTS
from turnfold.games.ill_tempered_squirrel.table import Question, Table

USUAL_STARS = 3
"""What each card that a movie still lacks is taken to have."""
CARDS_A_MOVIE = len(ELEMENTS) + 1


def estimate_result(table: Table) -> Result | None:
    if table.question is not Question.PLAY:
        return None
    return Result.lowest(
        movie.stars() + USUAL_STARS * (CARDS_A_MOVIE - len(movie.kinds)) for movie in table.movies
    )
