"""A match: a config and a timeline, which can be read, played on, undone and listened to.

The timeline is the only truth, and every change replaces it in one assignment. The engine and
the folds are caches of it. So whatever fails or interrupts a call, the match is wholly
before or wholly after the change.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import EllipsisType
from typing import Any, Generic, TypeAlias, TypeVar

from turnfold.core import wording
from turnfold.core.choices.forms import blanks_in
from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import as_int, as_json_int
from turnfold.core.endings import early_result
from turnfold.core.engine import Engine, read_action, status
from turnfold.core.errors import Conflict, IllegalAction, NotFound, TurnfoldError, brief
from turnfold.core.flow.game import FlowGame
from turnfold.core.folds import Folds, history
from turnfold.core.game import Game, empty_state
from turnfold.core.header import Header, MatchConfig
from turnfold.core.listeners import Change, Listener, Listeners, change_since
from turnfold.core.narration import label_form, narrate
from turnfold.core.observation import Observation
from turnfold.core.position import Position
from turnfold.core.records import Action, MatchEnded, Result, Step, make_step
from turnfold.core.seats import HOST, SPECTATOR, Seat, Viewer, read_seat, viewer_within
from turnfold.core.secrecy.redaction import redact_step
from turnfold.core.secrecy.take_back import taught_nothing
from turnfold.core.spec import spec_of
from turnfold.core.timeline import FIRST_RUN, Steps, Timeline, timeline_of

S = TypeVar("S")

_Proposal: TypeAlias = "tuple[Step, Timeline[Step], tuple[Seat, ...], _Proposal | None]"
"""A step, the timeline that it follows, who is to act after it, and the proposal before it."""

_READ_ONLY = "this replay holds only what one viewer saw, so it is read-only"


class Match(Generic[S]):
    """One play of a game. Get one from `new`, `load`, `loads` or `restore`.

    `Match[S]` has a state of type `S`. Use it from one thread at a time. A call that fails or is
    interrupted, even by Ctrl-C, makes either its whole change or none of it.

    A seat, an index, a count or a seed may be any integer but a `bool`, including NumPy's. A
    revision may also be a whole float, as some languages read it from JSON.

    A match can be pickled to send it to another process, and the pickle holds every secret. Store a
    save instead: a pickle names private modules, so another version may not read it.
    """

    __slots__ = (
        "__weakref__",
        "_config",
        "_engine",
        "_folds",
        "_is_borrowing",
        "_listeners",
        "_next_engine",
        "_proposal",
        "_timeline",
    )

    def __init__(
        self,
        config: MatchConfig,
        timeline: Timeline[Step],
        folds: Folds[S] | None = None,
        engine: Engine[S] | None = None,
    ) -> None:
        self._config = config
        self._timeline = timeline
        self._folds = folds
        self._engine = engine
        self._is_borrowing = False
        self._listeners: Listeners | None = None
        self._proposal: _Proposal | None = None
        self._next_engine: Engine[S] | None = None  # The one after the latest proposal.

    # What is fixed when it starts.

    @property
    def game(self) -> Game[S]:
        """The `Game`, which holds this match's options."""
        return self._config.game

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names as they were given, by seat."""
        return self._config.players

    @property
    def names(self) -> tuple[str, ...]:
        """The names that labels and narration use. Duplicates get a seat, as in `Ann (seat 1)`."""
        return wording.distinct_names(self._config.players)

    @property
    def viewer(self) -> Viewer:
        """Whose copy this is: `HOST`, or the viewer of a read-only replay."""
        return self._config.viewer

    @property
    def seed(self) -> str | None:
        """The seed as text, or `None` in one viewer's save."""
        return self._config.seed

    @property
    def commitment(self) -> str | None:
        """A hash to publish at the start, which commits to the deal without revealing it.

        It is `None` if the caller chose the seed.
        """
        return self._config.commitment()

    @property
    def header(self) -> Header:
        """The `Header`, which `restore` needs along with the steps."""
        return self._config.header()

    @property
    def initial_state(self) -> S:
        """The state before step 0."""
        return empty_state(self.game, len(self.players))

    # Reading it.

    @property
    def steps(self) -> Timeline[Step]:
        """Every `Step`, with its secrets, as a sequence that later play does not change."""
        return self._timeline

    @property
    def redo_steps(self) -> list[Step]:
        """The steps that have been undone, in the order in which `redo` would bring them back."""
        return self._timeline.between(self._timeline.length, self._timeline.total)

    @property
    def revision(self) -> int:
        """A number that rises with every change and never repeats. It is not saved."""
        return self._timeline.revision

    @property
    def result(self) -> Result | None:
        """The `Result`, or `None` until the match is over."""
        return self._engine.result if self._engine else self._timeline.last.result

    @property
    def state(self) -> S:
        """The full state, with every secret."""
        return self.view(HOST)

    @property
    def to_act(self) -> tuple[Seat, ...]:
        """The seats that may act now. There are none once the match is over."""
        return (self._engine or self._resume()).to_act

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        """The seat's legal actions in a stable order, with a few examples in place of each form."""
        if self._config.viewer is not HOST and not self._holds(seat):
            return ()
        return (self._engine or self._resume()).legal(seat)

    def forms(self, seat: Seat, *, optional: bool = False) -> tuple[Action, ...]:
        """The seat's legal actions that have blanks, or its optional ones that do."""
        return self._resumed().forms(seat, optional=optional) if self._holds(seat) else ()

    def optional(self, seat: Seat) -> tuple[Action, ...]:
        """What the seat may do though nobody waits for it, with examples of any forms."""
        return self._resumed().optional(seat) if self._holds(seat) else ()

    def is_optional(self, step: Step | int) -> bool:
        """Whether a step, given as a `Step`, an index or a proposal, is an optional action's.

        In one viewer's save, this can be true only of their own steps.
        """
        if not isinstance(step, Step):
            step = self._timeline[self._index(step)]
        if step.seat is None or step.action is None or not self._has_optional_actions():
            return False
        state = self._before(step, self._config.viewer)
        before = Engine(self.game, len(self.players), state, "", step.index)
        return before.is_optional(step.seat, step.action)

    def view(self, seat: Viewer) -> S:
        """The state as a seat, a `SPECTATOR` or the `HOST` may see it."""
        config, timeline = self._config, self._timeline
        viewer = viewer_within(config.viewer, seat, len(config.players))
        if viewer is HOST and self._engine:
            return self._engine.state
        return (self._folds or self._cache()).state(timeline, timeline.length, viewer)

    def log(self, seat: Viewer, since: int = 0) -> Sequence[Step]:
        """The steps from index `since` on, as a viewer saw them.

        A seat sees only its own actions.
        """
        viewer, timeline, since = self._viewer(seat), self._timeline, as_int(since)
        if type(since) is not int or since < 0:
            raise NotFound(f"there is no step {brief(since)}: steps are counted from 0")
        if since or viewer is HOST:
            log = [redact_step(step, viewer) for step in timeline.between(since)]
            return Steps(log, len(log))
        return self._cache().log(timeline, viewer)

    def change_since(self, revision: int | None, seat: Viewer) -> Change:
        """The `Change` that updates a viewer's log from that revision. `None` means no log yet."""
        since = None if revision is None else read_revision(self, revision)
        return change_since(self._timeline, since, self._viewer(seat))

    def history(self, seat: Viewer = HOST) -> Iterator[tuple[Step, S]]:
        """Iterate over pairs of a step as this viewer saw it, and their view after it."""
        return history(self._timeline, self.initial_state, self._viewer(seat))

    def observe(self, seat: Seat) -> Observation[S]:
        """The seat's `Observation`, which is what a bot gets."""
        seat = read_seat(seat, len(self.players))
        view, legal, log = self.view(seat), self.legal(seat), self.log(seat)
        return Observation(self.game, len(self.players), seat, view, legal, log, self.forms(seat))

    def position(self) -> Position[S]:
        """The true `Position`, for search. Its random draws come out as the match's would."""
        self._check_writable()
        return (self._engine or self._resume()).copy()

    def at(self, index: int) -> "Match[S]":
        """An independent match whose last step is this one."""
        index, config = self._index(index), self._config
        if config.sample and index < config.sample.step:
            config = config.sample.copy
        return self._sharing_folds(config, self._timeline.until(index + 1))

    def copy(self) -> "Match[S]":
        """An independent match with the same revision and steps to redo, and no listeners."""
        return self._sharing_folds(self._config, self._timeline)

    def label(self, action: Action | dict[str, Any]) -> str:
        """The button text for an action or a form that is on offer. A blank reads `...`."""
        spec = spec_of(type(self.game))
        if isinstance(action, Action) and type(action) in spec.action_types and blanks_in(action):
            return label_form(self.game, self.view(SPECTATOR), action, self.names)
        action = read_action(spec, action)
        try:
            return self.game.label(self.view(SPECTATOR), action, self.names)
        except TurnfoldError:
            raise
        except Exception as error:  # A game need not have words for what it never offers.
            if any(action in self.legal(s) + self.optional(s) for s in range(len(self.players))):
                raise
            raise IllegalAction(f"{brief(action)} is not on offer, and has no label") from error

    def narrate(self, step: Step | int, seat: Viewer = SPECTATOR) -> list[str]:
        """Sentences for a step, or for the step with this index, as this viewer saw it."""
        if not isinstance(step, Step):
            step = self._timeline[self._index(step)]
        return narrate(self.game, self.names, step, self._viewer(seat))

    # Adding a step.

    def play(
        self, seat: Seat, action: Action | Mapping[str, Any], *, revision: int | None = None
    ) -> Step:
        """Propose and commit an action or its data form. Returns the `Step`, with its secrets.

        A stale `revision` raises `Conflict`, except among simultaneous moves.
        """
        step, engine = self._next_step(seat, action, revision)
        if self._is_borrowing:
            self._stop_borrowing()
        self._change_to(engine, self._timeline.with_step(step))
        return step

    def end(
        self, reason: str, winners: Iterable[Seat] = (), *, scores: Iterable[float] | None = None
    ) -> Step:
        """End the match early, as after a resignation or a time-out.

        This adds and returns a step with no seat. Every score is 0 unless `scores` is given.
        """
        step = self.propose_end(reason, winners, scores=scores)
        self.commit(step)
        return step

    def propose(
        self, seat: Seat, action: Action | Mapping[str, Any], *, revision: int | None = None
    ) -> Step:
        """The step that `play` would make. Nothing changes until it is committed."""
        step, engine = self._next_step(seat, action, revision)
        self._proposal = step, self._timeline, engine.to_act, self._proposal
        self._next_engine = engine
        return step

    def propose_end(
        self, reason: str, winners: Iterable[Seat] = (), *, scores: Iterable[float] | None = None
    ) -> Step:
        """The step that `end` would make. Nothing changes until it is committed."""
        self._check_writable()
        if self.result is not None:
            raise IllegalAction("the match is over")
        ended = MatchEnded(early_result(len(self.players), reason, winners, scores))
        step = Step(self._timeline.length, None, None, (ended,), self.game.version)
        self._next_engine = None
        self._proposal = step, self._timeline, (), self._proposal
        return step

    def to_act_after(self, step: Step) -> tuple[Seat, ...]:
        """The seats that will be to act once this proposed step is committed."""
        earlier = self._proposal
        while earlier:
            proposed, timeline, to_act, earlier = earlier
            if proposed is step and timeline is self._timeline:
                return to_act
        raise Conflict(f"this match did not propose this step at its revision, {self.revision}")

    def commit(self, step: Step) -> None:
        """Append a proposed step, and notify the listeners.

        An app stores the step between `propose` and this call. A step that this same match object
        did not propose at this revision raises `Conflict`.
        """
        latest, timeline, engine = self._proposal, self._timeline, self._next_engine
        if not (latest and latest[0] is step and latest[1] is timeline):
            self.to_act_after(step)  # Raises unless it is an earlier proposal.
            engine = None
        if self._is_borrowing:
            self._stop_borrowing()
        self._change_to(engine, timeline.with_step(step))

    def subscribe(self, listener: Listener, seat: Viewer) -> Callable[[], None]:
        """Call `listener(revision, keep, steps)` after each change, as this viewer may see it.

        A listener that cannot take three arguments gets a `Change`. Returns a function that
        unsubscribes.
        """
        if self._listeners is None:
            self._listeners = Listeners()
        return self._listeners.add(listener, self._viewer(seat), self.revision)

    # Going back.

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to undo."""
        return self._config.viewer is HOST and self._timeline.length > self._fewest_steps()

    @property
    def can_redo(self) -> bool:
        """Whether there is a step to redo."""
        return self._config.viewer is HOST and self._timeline.length < self._timeline.total

    def undo(self, *, to: int | EllipsisType = ...) -> None:
        """Go back one step, or in one change to the step with index `to`.

        Unlike `take_back`, it does so whatever the steps revealed.
        """
        self._check_writable()
        count = self._timeline.length
        if count == 1:
            raise IllegalAction("there is nothing to undo: only the setup is left")
        keep = count - 1 if to is ... else self._index(to) + 1
        if keep < (fewest := self._fewest_steps()):
            raise IllegalAction(f"this line was sampled at step {fewest - 1}, and cannot go back")
        if keep == count:
            raise IllegalAction(f"there is nothing to undo: step {keep - 1} is the latest")
        self._change_to(None, self._timeline.undone(keep))

    def redo(self) -> None:
        """Bring back the first of the steps that were undone."""
        self._check_writable()
        if not self.can_redo:
            raise IllegalAction("there is nothing to redo")
        self._change_to(None, self._timeline.redone())

    def last_decision(self, seat: Seat) -> int | None:
        """The index of the step before the seat's latest move, or `None` if it has made none.

        Optional actions do not count. Pass it to `undo` as `to` for "undo my move".
        """
        seat = read_seat(seat, len(self.players))
        own = (step for step in reversed(self.steps) if step.seat == seat)
        return next((step.index - 1 for step in own if not self.is_optional(step)), None)

    def can_take_back(self, seat: Seat) -> bool:
        """Whether `take_back` would succeed."""
        return self.why_not_take_back(seat) is None

    def why_not_take_back(self, seat: Seat) -> str | None:
        """The reason why the seat may not take back the latest step, or None if it may."""
        seat, step = read_seat(seat, len(self.players), IllegalAction), self._timeline.last
        if self._config.viewer is not HOST:
            return "this is a read-only replay"
        if step.seat != seat or not self.can_undo:
            return "the latest step is not theirs"
        if step.result is not None:
            return "the match is over"
        view = self._before(step, seat)
        if not self.game.allows_take_back(copy_value(view), redact_step(step, seat)):
            return "the game does not allow it here"
        if not taught_nothing(self.game, len(self.players), view, step):
            return "the step involved chance, or something that they had not seen"
        return None

    def take_back(self, seat: Seat) -> None:
        """Undo the seat's own latest step, if that step revealed nothing to them."""
        if reason := self.why_not_take_back(seat):
            raise IllegalAction(f"seat {seat} cannot take back: {reason}")
        self.undo()

    def _next_step(self, seat: Seat, action: Any, revision: int | None) -> tuple[Step, Engine[S]]:
        """The engine leaves the match to make the step, which spares a copy of the state."""
        if self._config.viewer is not HOST:
            raise IllegalAction(_READ_ONLY)
        if type(seat) is not int or revision is not None:
            seat = read_seat(seat, len(self.players), IllegalAction)
            if revision is not None and not self._is_current(seat, action, as_json_int(revision)):
                raise stale_revision(self.revision, revision, ": look again before you play")
        engine = self._engine or self._resume()
        accepted = engine.accept(seat, action, self._why_not)
        index, earlier = engine.index, engine.stacked
        self._engine = self._next_engine = None
        events = engine.advance(seat, accepted)
        stacked = () if engine.stacked is earlier else engine.stacked[len(earlier) :]
        return make_step(index, seat, accepted, events, engine.version, stacked), engine

    def _stop_borrowing(self) -> None:
        """Two lines that part would overwrite each other's folds."""
        self._folds, self._is_borrowing = None, False

    def _change_to(self, engine: Engine[S] | None, timeline: Timeline[Step]) -> None:
        self._engine = None
        self._timeline = timeline
        self._engine = engine
        self._proposal = self._next_engine = None
        if self._listeners is not None:
            self._listeners.announce(timeline)

    def _is_current(self, seat: Seat, action: object, revision: object) -> bool:
        """Whether only other seats have played since, beside this one and not against it."""
        game, timeline = self.game, self._timeline
        if type(revision) is not int or not timeline.plays_since <= revision <= timeline.revision:
            return False
        if revision == timeline.revision:
            return True
        first, compete = timeline.kept_since(revision), spec_of(type(game)).moves_compete
        is_optional = self._has_optional_actions() and self._resumed().is_optional(
            seat, read_action(spec_of(type(game)), action)
        )
        return (is_optional or seat in self.to_act) and all(
            step.seat not in (seat, None)
            and (is_optional or self._asks_as_now(self._before(step, HOST), seat))
            and (
                not (compete and compete(game, self._before(step, SPECTATOR)))
                or (self._has_optional_actions() and self._leaves_view(step, seat))
            )
            for step in timeline.between(first)
        )

    def _asks_as_now(self, state: S, seat: Seat) -> bool:
        """Whether the seat is to act there, and in a flow game, has the same question as now."""
        game = self.game
        if not isinstance(game, FlowGame):
            return seat in game.to_act(state)
        return game.questions(state).get(seat) == game.questions(self._resumed().live_state)[seat]

    def _leaves_view(self, step: Step, seat: Seat) -> bool:
        """Whether the seat sees the same after it as before, as with table talk."""
        before = to_data(self._before(step, seat))
        return bool(before == to_data(self._cache().state(self._timeline, step.index + 1, seat)))

    def _fewest_steps(self) -> int:
        return self._config.sample.step + 1 if self._config.sample else 1

    def _has_optional_actions(self) -> bool:
        return "optional_actions" in spec_of(type(self.game)).hooks

    def _holds(self, seat: Seat) -> bool:
        """Whether this copy knows what the seat knows."""
        owner = self._config.viewer
        return owner is HOST or read_seat(seat, len(self.players)) == owner

    def _resumed(self) -> Engine[S]:
        return self._engine or self._resume()

    def _why_not(self, seat: Seat, action: Action) -> str | None:
        return self.game.why_not(self.view(seat), seat, action)

    def _check_writable(self) -> None:
        if self._config.viewer is not HOST:
            raise IllegalAction(_READ_ONLY)

    def _viewer(self, viewer: Viewer) -> Viewer:
        return viewer_within(self._config.viewer, viewer, len(self._config.players))

    def _index(self, given: object) -> int:
        index, count = as_int(given), self._timeline.length
        if type(index) is not int or not 0 <= index < count:
            raise NotFound(f"there is no step {brief(index)}: the steps are 0 to {count - 1}")
        return index

    def _before(self, step: Step, viewer: Viewer) -> S:
        return self._cache().state(self._timeline, step.index, viewer)

    def _cache(self) -> Folds[S]:
        self._folds = self._folds or Folds(self.game, len(self.players))
        return self._folds

    def _sharing_folds(self, config: MatchConfig, timeline: Timeline[Step]) -> "Match[S]":
        other = Match(config, timeline, self._cache())
        other._is_borrowing = True
        return other

    def _resume(self) -> Engine[S]:
        config, timeline = self._config, self._timeline
        stacked = [name for step in timeline for name in step.stacked] if config.outcomes else []
        engine = Engine(
            config.game,
            len(config.players),
            self.view(HOST),
            config.seed or "",
            len(timeline),
            self.result,
            config.outcomes,
            tuple(stacked),
        )
        if self._folds and (resumed := self._folds.resumed) is not None:
            for other in resumed:
                other._engine = None  # noqa: SLF001
            resumed[:] = [self]
        self._engine = engine
        return engine

    def __reduce__(self) -> tuple[Any, ...]:
        return Match, (self._config, self._timeline)

    def __repr__(self) -> str:
        return (
            f"<Match of {self.game.name} for {len(self.players)} "
            f"after step {self._timeline.length - 1}, {status(self.to_act)}>"
        )


def start_match(config: MatchConfig) -> Match[Any]:
    """Play the setup."""
    game, players = config.game, len(config.players)
    state = empty_state(game, players)
    engine = Engine(game, players, state, config.seed or "", 0, None, config.outcomes)
    setup = make_step(0, None, None, engine.advance(), game.version, engine.stacked)
    return Match(config, Timeline([setup], 1, 1, 0, 0, FIRST_RUN), None, engine)


def config_of(match: Match[Any]) -> MatchConfig:
    return match._config  # noqa: SLF001


def is_sampled(match: Match[Any]) -> bool:
    """Whether it is a study's line that goes on from a sample. Only a study can hold it."""
    return config_of(match).sample is not None


def fork(
    match: Match[S],
    count: int | None = None,
    more: Iterable[Step] = (),
    played: int | None = None,
    config: MatchConfig | None = None,
) -> Match[S]:
    """A study's line: the first `count` steps and then `more`, or with no count, its main line.

    The lines share their steps and their folds, so each takes memory for its own steps alone.
    """
    config = config or config_of(match)
    if count is None:
        return Match(config, match.steps, Folds(match.game, len(match.players), resumed=[]))
    steps = match.steps.fork(count)
    for step in more:
        steps.append(step)
    return Match(config, timeline_of(steps, played or len(steps)), match._cache())  # noqa: SLF001


def read_revision(match: Match[Any], given: object) -> int:
    """One that the match has, or has had."""
    revision = as_json_int(given)
    if type(revision) is not int or not 0 <= revision <= match.revision:
        raise stale_revision(match.revision, given)
    return revision


def stale_revision(current: int, given: object, advice: str = "") -> Conflict:
    return Conflict(f"the match is at revision {current}, not {brief(given)}{advice}")
