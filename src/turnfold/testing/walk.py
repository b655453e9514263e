"""Playing one line, and putting each step to the laws.

The cheap laws are tested at every step. Those that need twins, samples or a save are tested where
the caller asks for a close look. What is tested at a step depends on the line alone, so a failure
comes back when the line is walked again with a close look at every step.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, cast

from turnfold.core.codec.copying import copy_value
from turnfold.core.engine import Engine
from turnfold.core.errors import IllegalAction
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.testing.laws import order, outlook, progress, purity, samples, saving, tells, views
from turnfold.testing.lines import Line
from turnfold.testing.moment import Moment, Turn
from turnfold.testing.survey import Survey
from turnfold.testing.twins import Twins
from turnfold.testing.verdicts import Blame, Broken, Law
from turnfold.testing.watching import watched

Closely: TypeAlias = Callable[[int, Iterable[type]], bool]
"""Given a step's index and the kinds of its action and events, whether to look closely."""

_TWINS = 4


def always(index: int, kinds: Iterable[type]) -> bool:
    return True


def never(index: int, kinds: Iterable[type]) -> bool:
    return False


class Walker:
    """Walks lines of one game, and keeps count of what it has met."""

    def __init__(self, max_steps: int | None) -> None:
        """Without `max_steps`, it does not ask whether a match can end."""
        self.max_steps = max_steps
        self.notes: list[str] = []
        self.met = Counter[type]()
        self.telling: set[tuple[type, str | None]] = set()
        """The events, and fields of them, by which a spectator has learnt of a secret."""
        self.lines = self.steps = self.pairs = 0
        self._surveys: dict[int, Survey] = {}
        self._saved: set[str] = set()
        self.index = 0

    def walk(self, line: Line, closely: Closely = always) -> None:
        """Raises `Broken`, or `IllegalAction` if the moves cannot be played."""
        self.index = 0
        self.lines += 1
        put_off = None
        try:
            for moment, turn in self._moments(line):
                kinds = [*([type(turn.action)] if turn else []), *map(type, moment.step.events)]
                self.met.update(kinds)
                if put_off is None and closely(self.index, kinds):
                    put_off = self._look_closely(moment, turn)
            saving.check_saves(moment)
            if self.max_steps:
                progress.check_it_ends(moment.position.copy(), self.max_steps)
        except Broken as broken:
            broken.step = self.index
            raise
        if put_off:
            raise put_off

    def _moments(self, line: Line) -> Iterator[tuple[Moment, Turn | None]]:
        """Each step, once it has passed the cheap laws."""
        survey = self._surveys.setdefault(line.players, Survey(line.game, line.players))
        with Blame(Law.PROGRESS, "empty"):
            position = watched(Law.DETERMINISM, "empty", line.before_setup)
        viewers: list[Viewer] = [*range(line.players), SPECTATOR]
        seen = {viewer: copy_value(position.live_state) for viewer in viewers}
        memories = _copies(seen)
        match: Match[Any] | None = None
        moment = None
        for self.index, asked in enumerate([None, *line.moves]):
            self.steps += 1
            move = asked and (asked[0], position.accept(*asked))
            turn = Turn(position, memories, *move) if move else None
            rehearsal = _rehearse(position, move, moment)
            progress.check_choices(position, rehearsal[1])
            with Blame(Law.DETERMINISM, "playing the step a second time"):
                if match and move:
                    match.play(*move)
                match = match or line.start()
                position = cast(Engine[Any], match.position())
            purity.check_as_rehearsed(match.steps[-1].events, position.live_state, rehearsal)
            memories = _copies(memories)
            moment = Moment(line, match, position, memories, survey, self.notes)
            saving.check_records(moment, self._saved)
            views.fold_views(moment, seen)
            views.check_offers(moment, seen)
            views.check_words(moment)
            yield moment, turn

    def _look_closely(self, moment: Moment, turn: Turn | None) -> Broken | None:
        """Any fault of the rules spoils samples too. So theirs is returned, to be told last."""
        try:
            if turn:
                self._look_in_motion(moment, turn)
            self._look_at_rest(moment, turn)
        except Broken as broken:
            if broken.law is not Law.SAMPLES:
                raise
            broken.step = self.index
            return broken
        return None

    def _look_at_rest(self, moment: Moment, turn: Turn | None) -> None:
        rng = moment.rng("viewers")
        views.check_drawings(moment)
        # Whoever is to act has the most to see. One other viewer takes a turn too.
        acting = [rng.choice(moment.position.to_act)] if moment.position.to_act else []
        other = rng.choice([viewer for viewer in moment.memories if viewer not in acting])
        saving.check_states(moment, SPECTATOR if moment.step.index % 2 == 0 else other)
        for viewer in [other, *acting]:
            twins = Twins(moment, moment.state, moment.memories[viewer])
            wrong = outlook.wrong_actions(moment, viewer)
            if isinstance(viewer, int):
                outlook.check_refusals(moment, viewer, wrong)
            sample = viewer in acting and samples.can_sample(moment, twins)
            if sample:
                samples.check_truth_is_possible(moment, viewer, twins)
            others = twins.some(2, rng)
            self.pairs += bool(others)
            twin = others[0] if others else moment.position.state
            outlook.check_pair(moment, turn, viewer, twin, wrong, sample)
            if sample and isinstance(viewer, int):
                samples.check_samples(moment, viewer, is_certain=not others)

    def _look_in_motion(self, moment: Moment, turn: Turn) -> None:
        rng = moment.rng("twins")
        for viewer in (turn.seat, SPECTATOR):
            twins = Twins(moment, turn.position.live_state, turn.memories[viewer]).some(_TWINS, rng)
            self.pairs += len(twins)
            if viewer == turn.seat:
                tells.check_take_back(moment, turn, twins)
            sequels = tells.sequels_of(turn, viewer, twins)
            tells.check_no_skip(turn, viewer, sequels)
            order.check_no_order(turn, viewer, moment.survey)
        self.telling.update(tells.telling_fields(sequels))


def _rehearse(
    position: Engine[Any], move: tuple[Seat, Action] | None, before: Moment | None
) -> purity.Rehearsal:
    try:
        return purity.rehearse(position, move)
    except Broken as broken:
        if move and before and isinstance(broken.__cause__, (IllegalAction, ValueError)):
            tells.check_error(before, *move, broken)
        raise


def _copies(states: dict[Viewer, Any]) -> dict[Viewer, Any]:
    return {viewer: copy_value(state) for viewer, state in states.items()}
