"""What the laws are given to look at."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from turnfold.core.game import Game, Place
from turnfold.core.match import Match
from turnfold.core.places import gaps_in
from turnfold.core.position import Position
from turnfold.core.records import Action, Step
from turnfold.core.rng import Rng
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.testing.comparing import value_at
from turnfold.testing.lines import Line, random_line

_SURVEY_MATCHES = 20
_SURVEY_STEPS = 400


class Survey:
    """What turns up in a few fixed matches. It is the same for every line, so failures repeat."""

    def __init__(self, game: Game[Any], players: int) -> None:
        self._game = game
        self._players = players

    @cached_property
    def actions(self) -> list[Action]:
        """Actions that are legal somewhere, and so are worth trying where they are not."""
        found = {
            action: None
            for match in self._moments()
            for seat in match.to_act
            for action in match.legal(seat)
        }
        return sorted(found, key=repr)

    @cached_property
    def secrets(self) -> dict[Place, list[Any]]:
        """The values that have lain hidden in each place."""
        found: dict[Place, list[Any]] = {}
        for match in self._moments():
            state = match.state
            for gap in gaps_in(match.view(SPECTATOR)):
                values = found.setdefault(gap.place, [])
                if (value := value_at(state, gap.place)) not in values:
                    values.append(value)
        return found

    def _moments(self) -> Iterator[Match[Any]]:
        left = _SURVEY_STEPS
        for number in range(_SURVEY_MATCHES):
            if left <= 0:
                return
            line = random_line(self._game, self._players, f"survey-{number}", left)
            left -= len(line.moves)
            with suppress(Exception):  # A crash is for the walk to find and explain.
                match = line.start()
                for move in line.moves:
                    # Tried here, since a fault in the caller's loop would not be suppressed.
                    match.view(SPECTATOR), [hash(match.legal(seat)) for seat in match.to_act]
                    yield match
                    match.play(*move)


class Moment(NamedTuple):
    """A match just after a step. Only the match's own methods may change anything here."""

    line: Line
    match: Match[Any]
    position: Position[Any]
    memories: dict[Viewer, Any]
    """Each viewer's view, with what they remember left face up."""
    survey: Survey
    notes: list[str]

    @property
    def game(self) -> Game[Any]:
        return self.line.game

    @property
    def state(self) -> Any:
        return self.position._state

    @property
    def step(self) -> Step:
        return self.match.steps[-1]

    def rng(self, purpose: str) -> Rng:
        return Rng(self.line.seed, self.position._index, f"check/{purpose}")


class Turn(NamedTuple):
    """The moment before a step, and the move that was then made."""

    position: Position[Any]
    memories: dict[Viewer, Any]
    seat: Seat
    action: Action
