"""Playing one line, and putting each step to the laws.

The cheap laws are tested at every step. Those that need twins, samples or a save are tested where
the caller asks for a close look. What is tested at a step depends on the line alone, so a failure
comes back when the line is walked again with a close look at every step.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from turnfold.core.copying import copy_value
from turnfold.core.match import Match
from turnfold.core.position import Position
from turnfold.core.records import Action, Event
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.testing.laws import order, outlook, progress, purity, samples, saving, tells, views
from turnfold.testing.lines import Line
from turnfold.testing.moment import Moment, Survey, Turn
from turnfold.testing.twins import Twins
from turnfold.testing.verdicts import Blame, Broken, Law

Closely: TypeAlias = Callable[[int, Iterable[type]], bool]
"""Given a step's index and the kinds of its action and events, whether to look closely."""

_TWINS = 5


def always(index: int, kinds: Iterable[type]) -> bool:
    return True


class Walker:
    """Walks lines of one game, and keeps count of what it has met."""

    def __init__(self, max_steps: int) -> None:
        self.max_steps = max_steps
        self.notes: list[str] = []
        self.met = Counter[type]()
        self.steps = self.pairs = 0
        self._surveys: dict[int, Survey] = {}
        self._saved: set[str] = set()
        self._index = 0

    def walk(self, line: Line, closely: Closely = always) -> None:
        """Raises `Broken`, or `IllegalAction` if the moves cannot be played."""
        self._index = 0
        try:
            self._walk(line, closely)
        except Broken as broken:
            broken.step = self._index
            raise

    def _walk(self, line: Line, closely: Closely) -> None:
        survey = self._surveys.setdefault(line.players, Survey(line.game, line.players))
        with Blame(Law.PROGRESS, "empty"):
            empty = copy_value(line.game.empty(line.players))
        position = Position(line.game, line.players, empty, line.seed, 0, None, line.outcomes)
        viewers: list[Viewer] = [*range(line.players), SPECTATOR]
        seen = {viewer: copy_value(empty) for viewer in viewers}
        memories = _copies(seen)
        match: Match[Any] | None = None
        for self._index, asked in enumerate([None, *line.moves]):
            move = asked and (asked[0], position._accept(*asked))
            rehearsal, close = self._rehearse(position, move, closely)
            turn = Turn(position, _copies(memories), *move) if move and close else None
            with Blame(Law.DETERMINISM, "playing the step a second time"):
                if match and move:
                    match.play(*move)
                match = match or line.start()
                position = match.position()
            purity.check_as_rehearsed(match.steps[-1].events, position._state, rehearsal)
            moment = Moment(line, match, position, memories, survey, self.notes)
            saving.check_records(moment, self._saved)
            views.fold_views(moment, seen)
            views.check_offers(moment, seen)
            views.check_words(moment)
            if close:
                self._look_at_rest(moment, turn)
            if turn:
                self._look_in_motion(moment, turn)
        saving.check_saves(moment)
        progress.check_it_ends(position.copy(), self.max_steps)

    def _rehearse(
        self, position: Position[Any], move: tuple[Seat, Action] | None, closely: Closely
    ) -> tuple[tuple[list[Event], Any], bool]:
        events, state = purity.rehearse(position, move)
        kinds = [*([type(move[1])] if move else []), *map(type, events)]
        self.met.update(kinds)
        self.steps += 1
        if close := closely(self._index, kinds):
            purity.rehearse(position, move, watch=True)
        progress.check_choices(position, state)
        return (events, state), close

    def _look_at_rest(self, moment: Moment, turn: Turn | None) -> None:
        rng = moment.rng("viewers")
        views.check_drawings(moment)
        # Whoever is to act has the most to see. One other viewer takes a turn too.
        acting = [rng.choice(moment.position.to_act)] if moment.position.to_act else []
        other = rng.choice([viewer for viewer in moment.memories if viewer not in acting])
        saving.check_states(moment, SPECTATOR if moment.step.index % 2 == 0 else other)
        for viewer in [*acting, other]:
            twins = Twins(moment, moment.state, moment.memories[viewer])
            wrong = outlook.wrong_actions(moment, viewer)
            if isinstance(viewer, int):
                outlook.check_refusals(moment, viewer, wrong)
            sample = viewer in acting and samples.can_sample(moment, twins)
            others = twins.some(2, rng)
            self.pairs += bool(others)
            twin = others[0] if others else moment.position.state
            outlook.check_pair(moment, turn, viewer, twin, wrong, sample)
            if sample and isinstance(viewer, int):
                samples.check_samples(moment, viewer, twins)

    def _look_in_motion(self, moment: Moment, turn: Turn) -> None:
        rng = moment.rng("twins")
        for viewer in (turn.seat, SPECTATOR):
            twins = Twins(moment, turn.position._state, turn.memories[viewer]).some(_TWINS, rng)
            self.pairs += len(twins)
            if viewer == turn.seat:
                tells.check_take_back(moment, turn, twins)
            tells.check_no_skip(turn, viewer, twins)
            order.check_no_order(turn, viewer)


def _copies(states: dict[Viewer, Any]) -> dict[Viewer, Any]:
    return {viewer: copy_value(state) for viewer, state in states.items()}
