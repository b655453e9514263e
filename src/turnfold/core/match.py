"""A match: a replay that can be played on, undone and listened to.

Only the steps are the truth. If a game's code fails half-way through an action, the cached
position is dropped, and so the match is as it was.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeVar

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.plain import DataError, check_text
from turnfold.core.errors import Conflict, IllegalAction, brief
from turnfold.core.game import empty_state
from turnfold.core.header import MatchConfig
from turnfold.core.listeners import Listener, Listeners
from turnfold.core.position import Position, status
from turnfold.core.records import Action, MatchEnded, Result, Step, make_step
from turnfold.core.replay import Replay
from turnfold.core.seats import HOST, Seat, Viewer, check_seat
from turnfold.core.secrecy.redaction import redact_step
from turnfold.core.secrecy.take_back import taught_nothing

S = TypeVar("S")

MAX_REASON = 1000


class Match(Replay[S]):
    """Get one from `new`, `load`, `loads` or `restore`. It is for one thread at a time."""

    __slots__ = ("_listeners", "_plays_since", "_revision")

    def __init__(
        self,
        config: MatchConfig,
        line: list[Step],
        count: int,
        revision: int | None = None,
        plays_since: int | None = None,
    ) -> None:
        """`plays_since` is the revision after which every change has been a seat's play."""
        Replay.__init__(self, config, line, count)
        self._revision = count - 1 if revision is None else revision
        if plays_since is None:
            plays_since = 0 if self._revision == count - 1 else self._revision
        self._plays_since = plays_since
        self._listeners: Listeners | None = None

    @property
    def revision(self) -> int:
        """Rises with every change, and never repeats."""
        return self._revision

    def play(
        self, seat: Seat, action: Action | Mapping[str, Any], *, revision: int | None = None
    ) -> Step:
        """Check and apply an action, or its data form. The step returned holds every secret."""
        if self._config.viewer is not HOST:
            raise _read_only()
        if revision is not None:
            self._check_revision(seat, revision)
        position = self._position or self._resume()
        accepted = position._accept(seat, action, self._why_not)
        earlier = position._stacked
        self._position = None
        events = position._apply(seat, accepted)
        stacked = () if position._stacked is earlier else position._stacked[len(earlier) :]
        step = make_step(self._count, seat, accepted, events, position._game.version, stacked)
        self._position = position
        self._append(step)
        return step

    def end(self, reason: str, winners: Iterable[Seat] = ()) -> Step:
        """End the match as its host, after a resignation or a time-out. Every score is 0."""
        self._check_writable()
        if self.result is not None:
            raise IllegalAction("the match is over")
        if not isinstance(reason, str) or not reason.strip() or len(reason) > MAX_REASON:
            raise IllegalAction(f"a reason is text of 1 to {MAX_REASON} characters")
        if not isinstance(winners, Iterable):
            raise IllegalAction(f"winners is a list of seats, not {brief(winners)}")
        seats = list(winners)
        for seat in seats:
            check_seat(seat, len(self.players), IllegalAction)
        try:
            result = Result([0] * len(self.players), sorted(set(seats)), check_text(str(reason)))
        except DataError as error:
            raise IllegalAction(f"reason: {error}") from None
        step = Step(self._count, None, None, (MatchEnded(result),), self.game.version)
        self._position = None
        self._append(step)
        return step

    def undo(self) -> None:
        """Go back one step, whatever it showed. This is the host's power."""
        self._check_writable()
        if self._count == 1:
            raise IllegalAction("there is nothing to undo: only the setup is left")
        self._move_to(self._count - 1)

    def redo(self) -> None:
        """Bring back the step that was last undone."""
        self._check_writable()
        if self._count == len(self._line):
            raise IllegalAction("there is nothing to redo")
        self._move_to(self._count + 1)

    def can_take_back(self, seat: Seat) -> bool:
        return self._bar_to_take_back(seat) is None

    def take_back(self, seat: Seat) -> None:
        """The player's undo: of their own latest step, if it taught them nothing."""
        if bar := self._bar_to_take_back(seat):
            raise IllegalAction(f"seat {seat} cannot take back: {bar}")
        self.undo()

    def at(self, index: int) -> "Match[S]":
        """An independent match whose last step is this one."""
        count = self._index(index) + 1
        return Match(self._config, self._line[:count], count)

    def position(self) -> Position[S]:
        """The true position, to search from. It rolls as the match would."""
        self._check_writable()
        return (self._position or self._resume()).copy()

    def subscribe(self, listener: Listener, seat: Viewer) -> Callable[[], None]:
        """Call `listener(revision, keep, steps)` after each change, as this viewer may see it.

        A listener of one argument gets the three as a `Change`. Call what this returns to stop.
        """
        self._listeners = self._listeners or Listeners()
        return self._listeners.add(listener, self._viewer(seat))

    @classmethod
    def _start(cls, config: MatchConfig) -> Self:
        game, players = config.game, len(config.names)
        state = empty_state(game, players)
        position = Position(game, players, state, config.seed or "", 0, None, config.outcomes)
        events = position._set_up()
        match = cls(config, [make_step(0, None, None, events, game.version, position._stacked)], 1)
        match._position = position
        return match

    def _append(self, step: Step) -> None:
        keep = self._count
        if keep < len(self._line):
            # New lists, since `steps` and `log` have handed out the old ones.
            self._line = self._line[:keep]
            self._logs = {viewer: log[:keep] for viewer, log in self._logs.items()}
            for fold in self._folds.values():
                fold.forget(keep)
        self._line.append(step)
        self._count += 1
        self._revision += 1
        if self._listeners:
            self._listeners.tell(self._revision, keep, [step])

    def _move_to(self, count: int) -> None:
        keep = min(count, self._count)
        self._count = count
        self._position = None
        self._plays_since = self._revision = self._revision + 1
        if self._listeners:
            self._listeners.tell(self._revision, keep, self._line[keep:count])

    def _check_writable(self) -> None:
        if self._config.viewer is not HOST:
            raise _read_only()

    def _check_revision(self, seat: Seat, revision: object) -> None:
        check_seat(seat, len(self.players), IllegalAction)
        if type(revision) is not int or not self._still_stands(seat, revision):
            raise Conflict(
                f"the match is at revision {self._revision}, not {brief(revision)}: "
                "look again before you play"
            )

    def _still_stands(self, seat: Seat, revision: int) -> bool:
        """Whether only other seats have played since, with this one to act throughout."""
        if revision == self._revision:
            return True
        first = self._count - (self._revision - revision)
        if not self._plays_since <= revision < self._revision or first < 1:
            return False
        return seat in self.to_act and all(
            step.seat not in (seat, None) and seat in self.game.to_act(self._seen(HOST, step.index))
            for step in self._line[first : self._count]
        )

    def _why_not(self, seat: Seat, action: Action) -> str | None:
        return self.game.why_not(self.view(seat), seat, action)

    def _bar_to_take_back(self, seat: Seat) -> str | None:
        check_seat(seat, len(self.players), IllegalAction)
        step = self._line[self._count - 1]
        if self._config.viewer is not HOST:
            return "this is a read-only replay"
        if step.seat != seat:
            return "the latest step is not theirs"
        if step.result is not None:
            return "the match is over"
        before = self._seen(seat, step.index)
        if not self.game.allows_take_back(copy_value(before), redact_step(step, seat)):
            return "the game does not allow it here"
        if not taught_nothing(self.game, copy_value(before), step):
            return "the step involved chance, or something that they had not seen"
        return None

    def __reduce__(self) -> tuple[Any, ...]:
        return Match, (self._config, [*self._line], self._count, self._revision, self._plays_since)

    def __repr__(self) -> str:
        return (
            f"<Match of {self.game.name} for {len(self.players)} after step {self._count - 1}, "
            f"{status(self._position or self._resume())}>"
        )


def _read_only() -> IllegalAction:
    return IllegalAction("this replay holds only what one viewer saw, so it is read-only")
