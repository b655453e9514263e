"""What the laws are given to look at."""

from typing import Any, NamedTuple

from turnfold.core.engine import Engine
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.records import Action, Step
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat, Viewer
from turnfold.testing.lines import Line
from turnfold.testing.survey import Survey


class Moment(NamedTuple):
    """A match just after a step. Only the match's own methods may change anything here."""

    line: Line
    match: Match[Any]
    position: Engine[Any]
    memories: dict[Viewer, Any]
    """Each viewer's view, with what they remember left face up."""
    survey: Survey
    notes: list[str]

    @property
    def game(self) -> Game[Any]:
        return self.line.game

    @property
    def state(self) -> Any:
        return self.position.live_state

    @property
    def step(self) -> Step:
        return self.match.steps[-1]

    def rng(self, purpose: str) -> Rng:
        return Rng(self.line.seed, self.position.index, f"check/{purpose}")


class Turn(NamedTuple):
    """The moment before a step, and the move that was then made."""

    position: Engine[Any]
    memories: dict[Viewer, Any]
    seat: Seat
    action: Action
