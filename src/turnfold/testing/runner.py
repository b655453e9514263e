"""Playing one move list, and testing each step against the laws.

The quick laws are tested at every step. The slow ones, which need alternative states, samples or a
save, are tested where the caller's schedule says. What is tested at a step depends on the move list
alone, so a failure comes back when it is run again with the slow laws at every step.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from turnfold.core.codec.copying import copy_value
from turnfold.core.errors import IllegalAction
from turnfold.core.flow.game import FlowGame
from turnfold.core.match import Match, start_match
from turnfold.core.seats import SPECTATOR, Viewer
from turnfold.testing.context import Context, Corpus, Transition
from turnfold.testing.impurity import call_pure
from turnfold.testing.laws import (
    arguments,
    asking,
    order,
    output,
    pauses,
    progress,
    purity,
    samples,
    saving,
    steps,
    views,
)
from turnfold.testing.move_lists import MoveList, playing
from turnfold.testing.opening_order import OpeningOrders
from turnfold.testing.positions import before_setup, position_of
from turnfold.testing.races import find_race
from turnfold.testing.secrecy_pairs import Alternatives
from turnfold.testing.violations import Law, Violation

Schedule: TypeAlias = Callable[[int, Iterable[type]], bool]
"""Given a step's index and the kinds of its action and events, whether to test the slow laws."""

_ALTERNATIVES = 4


class Runner:
    """Runs move lists of one game, and keeps count of what it has met."""

    def __init__(self, max_steps: int | None) -> None:
        """Without `max_steps`, it does not ask whether a match can end."""
        self.max_steps = max_steps
        self.notes: list[str] = []
        self.race: str | None = None
        self.met: set[type] = set()
        self.revealing: set[tuple[type, str | None]] = set()
        """The events, and fields of events or tasks, that have shown a spectator a secret."""
        self.orders = OpeningOrders()
        self.matches = self.steps = self.pairs = self.index = 0
        self._corpora: dict[int, Corpus] = {}
        self._saved: set[str] = set()

    def run(self, move_list: MoveList, schedule: Schedule = lambda *_: True) -> None:
        """Raises `Violation`, or `IllegalAction` if the moves cannot be played."""
        self.index = 0
        self.matches += 1
        with playing(lambda: move_list.until(self.index)):
            self._run(move_list, schedule)

    def _run(self, move_list: MoveList, schedule: Schedule) -> None:
        deferred = None
        try:
            for context, move in self._steps(move_list):
                kinds = [*([type(move.action)] if move else []), *map(type, context.step.events)]
                self.met.update(kinds)
                if deferred is None:
                    deferred = self._check_more(context, move, schedule(self.index, kinds))
            saving.check_saves(context)
            if self.max_steps:
                progress.check_it_ends(context.position.copy(), self.max_steps)
        except Violation as violation:
            violation.step = self.index
            raise
        if deferred:
            raise deferred

    def _steps(self, move_list: MoveList) -> Iterator[tuple[Context, Transition | None]]:
        """Each step, once it has passed the quick laws."""
        game, players = move_list.game, move_list.players
        corpus = self._corpora.setdefault(players, Corpus(game, players))
        with Law.PROGRESS.on_error("empty"):
            position = call_pure("empty", before_setup, move_list.config)
        viewers: list[Viewer] = [*range(players), SPECTATOR]
        seen = {viewer: copy_value(position.live_state) for viewer in viewers}
        memories = {viewer: copy_value(view) for viewer, view in seen.items()}
        context = move = None
        for self.index, asked in enumerate([None, *move_list.moves]):
            self.steps += 1
            if context and asked:
                move = Transition(context, asked[0], progress.accepted(position, *asked))
                views.check_reasons(context, seen[move.seat], move.seat, [move.action])
            before, earlier = position, memories
            try:
                expected = purity.dry_run(position, move)
            except Violation as violation:
                if move and isinstance(violation.__cause__, (IllegalAction, ValueError)):
                    steps.check_error(move, violation)
                raise
            progress.check_choices(position, expected.state)
            with Law.DETERMINISM.on_error("playing the step a second time"):
                match: Match[Any] = context.match if context else start_match(move_list.config)
                step = match.play(move.seat, move.action) if move else match.steps[0]
                position = position_of(match)
            purity.check_as_dry_run(step.events, position.live_state, expected)
            memories = {viewer: copy_value(memory) for viewer, memory in memories.items()}
            context = Context(game, move_list, match, step, position, memories, corpus, self.notes)
            saving.check_records(context, self._saved)
            views.fold_views(context, seen)
            if isinstance(game, FlowGame):
                pauses.check_conditions(context, earlier[SPECTATOR], expected.conditions)
                pauses.check_on_views(context, before, earlier, move)
            views.check_choices(context, seen)
            views.check_words(context)
            yield context, move

    def _check_more(
        self, context: Context, move: Transition | None, is_due: bool
    ) -> Violation | None:
        """Any fault of the rules breaks samples too. So theirs is returned, to be raised last."""
        try:
            if is_due:
                self._check_slow_laws(context, move)
            samples.check_facts(context)
        except Violation as violation:
            if violation.law is not Law.SAMPLES:
                raise
            violation.step = self.index
            return violation
        return None

    def _check_slow_laws(self, context: Context, move: Transition | None) -> None:
        if move:
            self._check_move(context, move)
        if isinstance(context.game, FlowGame):
            self.revealing.update(arguments.check_arguments(context, move))
        self._check_position(context, move)
        if not self.race and views.allows_late_moves(context):
            self.race = find_race(context)

    def _check_position(self, context: Context, move: Transition | None) -> None:
        rng = context.rng("viewers")
        views.check_drawings(context)
        # Whoever is to act has the most to see. One other viewer is tested too.
        acting = [rng.choice(context.position.to_act)] if context.position.to_act else []
        other = rng.choice([viewer for viewer in context.memories if viewer not in acting])
        saving.check_states(context, SPECTATOR if context.step.index % 2 == 0 else other)
        for viewer in [other, *acting]:
            alternatives = Alternatives(context, viewer)
            illegal = output.check_refusals(context, viewer)
            sample = viewer in acting and samples.can_sample(context, alternatives)
            if sample:
                samples.check_truth_is_possible(context, viewer, alternatives)
            states = alternatives.some(2, rng)
            self.pairs += bool(states)
            state = states[0] if states else context.position.state
            output.check_pair(context, move, viewer, state, illegal, sample)
            if sample and isinstance(viewer, int):
                samples.check_samples(context, viewer, is_certain=not states)

    def _check_move(self, context: Context, move: Transition) -> None:
        rng = context.rng("twins")
        for viewer in (move.seat, SPECTATOR):
            states = Alternatives(move.before, viewer).some(_ALTERNATIVES, rng)
            self.pairs += len(states)
            if viewer == move.seat:
                steps.check_take_back(context, move, states)
            successors = steps.successors_of(move, viewer, [move.before.state, *states])
            if isinstance(context.game, FlowGame):
                pauses.check_alike(move, viewer, successors)
            steps.check_no_skip(move, viewer, successors)
            asking.check_asked_alike(move, viewer, successors)
            order.check_no_order(move, viewer)
        self.revealing.update(steps.revealing_fields(successors))
        if successors:
            self.orders.add(move, successors, self.revealing)
