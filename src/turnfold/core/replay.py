"""The half of a match that only reads: its steps, states, views, logs and words."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from turnfold.core import wording
from turnfold.core.codec.copying import copy_value
from turnfold.core.errors import IllegalAction, NotFound, TurnfoldError, brief
from turnfold.core.game import Game, empty_state
from turnfold.core.header import Header, MatchConfig
from turnfold.core.observation import Observation
from turnfold.core.position import Position
from turnfold.core.records import Action, MatchEnded, Result, Step
from turnfold.core.seats import HOST, SPECTATOR, Seat, Viewer, check_seat, check_viewer
from turnfold.core.secrecy.redaction import Purpose, fold_view, redact, redact_step
from turnfold.core.timeline import Fold, Steps

S = TypeVar("S")


class Replay(Generic[S]):
    """The first `_count` steps of `_line` have been played. Redo would bring back the rest.

    `_position`, `_folds` and `_logs` are caches: each can be made again from the steps.
    """

    __slots__ = ("__weakref__", "_config", "_count", "_folds", "_line", "_logs", "_position")

    def __init__(self, config: MatchConfig, line: list[Step], count: int) -> None:
        self._config = config
        self._line = line
        self._count = count
        self._position: Position[S] | None = None
        self._folds: dict[Viewer, Fold[S]] = {}
        self._logs: dict[Viewer, list[Step]] = {}

    @property
    def game(self) -> Game[S]:
        """The rules, holding this match's options."""
        return self._config.game

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._config.names

    @property
    def seed(self) -> str | None:
        """The seed as text. A seat's own save has none."""
        return self._config.seed

    @property
    def commitment(self) -> str | None:
        """A hash that pins down the deal without telling it, if turnfold drew the seed."""
        return self._config.commitment()

    @property
    def header(self) -> Header:
        return self._config.header()

    @property
    def steps(self) -> Sequence[Step]:
        return Steps(self._line, self._count)

    @property
    def result(self) -> Result | None:
        return self._line[self._count - 1].result

    @property
    def initial_state(self) -> S:
        """Where the fold starts."""
        return empty_state(self.game, len(self.players))

    @property
    def state(self) -> S:
        """The whole truth."""
        return self.view(HOST)

    @property
    def to_act(self) -> tuple[Seat, ...]:
        """The seats that may act now."""
        return (self._position or self._resume())._to_act

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        """The seat's legal actions, in a stable order."""
        if self._config.viewer is not HOST and seat != self._config.viewer:
            check_seat(seat, len(self.players))
            return ()
        return (self._position or self._resume()).legal(seat)

    def view(self, seat: Viewer) -> S:
        """The state as a seat, a `SPECTATOR` or the `HOST` may see it."""
        viewer = self._viewer(seat)
        if viewer is HOST and self._position:
            return self._position.state
        return copy_value(self._seen(viewer, self._count))

    def log(self, seat: Viewer, since: int = 0) -> Sequence[Step]:
        """The steps from index `since` on, as this viewer saw them."""
        viewer = self._viewer(seat)
        if type(since) is not int or since < 0:
            raise NotFound(f"there is no step {brief(since)}: steps are counted from 0")
        if since or viewer is HOST:
            steps = [redact_step(step, viewer) for step in self._line[since : self._count]]
            return Steps(steps, len(steps))
        log = self._logs.setdefault(viewer, [])
        log += [redact_step(step, viewer) for step in self._line[len(log) : self._count]]
        return Steps(log, self._count)

    def history(self, seat: Viewer = HOST) -> Iterator[tuple[Step, S]]:
        """Each step as this viewer saw it, with their view after it."""
        return _history(self.steps, self.initial_state, self._viewer(seat))

    def observe(self, seat: Seat) -> Observation[S]:
        """What a bot in this seat gets."""
        check_seat(seat, len(self.players))
        view, legal, log = self.view(seat), self.legal(seat), self.log(seat)
        return Observation(self.game, len(self.players), seat, view, legal, log)

    def label(self, action: Action | dict[str, Any]) -> str:
        """Words for the button of an action that is on offer now."""
        action = (self._position or self._resume())._read(action)
        try:
            return self.game.label(self.view(SPECTATOR), action, self.players)
        except TurnfoldError:
            raise
        except Exception as error:  # A game need not have words for what it never offers.
            if any(action in self.legal(seat) for seat in self.to_act):
                raise
            raise IllegalAction(f"{brief(action)} is not on offer, and has no label") from error

    def narrate(self, step: Step | int, seat: Viewer = SPECTATOR) -> list[str]:
        """Sentences for a step, or for the step with this index, as this viewer saw it."""
        if not isinstance(step, Step):
            step = self._line[self._index(step)]
        sentences = []
        for event in redact(step.events, self._viewer(seat), Purpose.NARRATION):
            if isinstance(event, MatchEnded):
                sentences += wording.verdict(event.result, self.players)
            elif sentence := self.game.narrate(event, self.players):
                sentences.append(sentence)
        return sentences

    def _viewer(self, viewer: Viewer) -> Viewer:
        """The viewer to redact for. In a seat's own save, the host sees what that seat saw."""
        check_viewer(viewer, len(self._config.names))
        owner = self._config.viewer
        if owner is HOST or viewer is SPECTATOR:
            return viewer
        if viewer is HOST or viewer == owner:
            return owner
        whose = "a spectator" if owner is SPECTATOR else f"seat {owner}"
        raise NotFound(f"this replay holds only what {whose} saw, and not seat {viewer}'s view")

    def _index(self, index: object) -> int:
        if type(index) is not int or not 0 <= index < self._count:
            raise NotFound(f"there is no step {brief(index)}: the steps are 0 to {self._count - 1}")
        return index

    def _seen(self, viewer: Viewer, count: int) -> S:
        """The cache's own state after `count` steps. It must be copied before it is handed out."""
        return self._fold(viewer).after(self._line, count)

    def _fold(self, viewer: Viewer) -> Fold[S]:
        fold = self._folds.get(viewer)
        if fold is None:
            empty = partial(empty_state, self.game, len(self.players))
            fold = self._folds[viewer] = Fold(empty, viewer)
        return fold

    def _resume(self) -> Position[S]:
        config, count = self._config, self._count
        stacked = [name for step in self.steps for name in step.stacked] if config.outcomes else []
        self._position = Position(
            config.game,
            len(config.names),
            self.view(HOST),
            config.seed or "",
            count,
            self.result,
            config.outcomes,
            tuple(stacked),
        )
        return self._position


def _history(steps: Sequence[Step], state: S, viewer: Viewer) -> Iterator[tuple[Step, S]]:
    for step in steps:
        fold_view(state, (step,), viewer)
        yield redact_step(step, viewer), copy_value(state)
