"""All that a bot gets. It is made from one seat's log, and has no way back to the match."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from turnfold.core.engine import Engine
from turnfold.core.game import Game, empty_state
from turnfold.core.position import Position
from turnfold.core.records import Action, Step
from turnfold.core.rng import Rng, seed_text
from turnfold.core.seats import Seat
from turnfold.core.secrecy.sampling import Sampler, sampler_for

S = TypeVar("S")


class Observation(Generic[S]):
    """What a bot gets, from `match.observe(seat)`. It holds no reference to the match.

    It has the `seat`, with that seat's `view`, `legal` actions, `forms` and `log`.
    """

    __slots__ = (
        "_count",
        "_game",
        "_players",
        "_result",
        "_sampler",
        "forms",
        "legal",
        "log",
        "seat",
        "view",
    )

    def __init__(
        self,
        game: Game[S],
        players: int,
        seat: Seat,
        view: S,
        legal: tuple[Action, ...],
        log: Sequence[Step],
        forms: tuple[Action, ...] = (),
    ) -> None:
        self._game = game
        self._players = players
        self._sampler: Sampler[S] | None = None
        self.seat = seat
        self.view = view
        self.legal = legal
        self.log = log
        self.forms = forms

    def sample(self, seed: int | str) -> Position[S]:
        """A full `Position` that fits the view and the cards that the seat remembers."""
        if self._sampler is None:
            memory = memory_of(empty_state(self._game, self._players), self.log)
            self._sampler = sampler_for(self._game, self._players, memory)
            self._count, self._result = len(self.log), self.log[-1].result
        text = seed_text(seed)
        state = self._sampler.deal(Rng(text, 0, "sample"))
        # No match can have this seed, so even the match's own seed foretells nothing here.
        future = f"sample\0{text}"
        return Engine(self._game, self._players, state, future, self._count, self._result)

    def __reduce__(self) -> tuple[Any, ...]:
        seen = self.seat, self.view, self.legal, self.log, self.forms
        return Observation, (self._game, self._players, *seen)

    def __repr__(self) -> str:
        return f"<Observation of {self._game.name} by seat {self.seat}, step {len(self.log) - 1}>"


def memory_of(state: S, log: Iterable[Step]) -> S:
    """Fold a log as it stands onto the empty table, with what the viewer remembers left face up."""
    for step in log:
        for event in step.events:
            event.apply(state)
    return state
