"""What a match is made of: actions, events, steps and a result. All are immutable."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self, TypeAlias, TypeVar

from attrs import field, frozen

from turnfold.core.seats import Seat
from turnfold.core.secrecy.audience import Who

T = TypeVar("T")

MAY_BE_BLANK = "may be blank"

Open: TypeAlias = Annotated[T, MAY_BE_BLANK]
"""Marks an action's field that `legal` may leave for the player to fill in."""


class Tagged:
    """A record whose data form carries a `"type"`, so that a field may hold one of several kinds.

    The tag is the class's name in snake case, unless the class sets `tag` itself.
    """

    __slots__ = ()
    tag: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "tag" not in vars(cls):
            cls.tag = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()


class Action(Tagged):
    """What a seat asks for. Name it with an imperative."""

    __slots__ = ()


class Event(Tagged):
    """What happened. Name it in the past tense."""

    __slots__ = ()

    private_to: ClassVar[Who | None] = None
    """Set this to keep the whole event from everyone else."""

    def apply(self, state: Any, /) -> None:
        """Change the state. It runs on views too, so it never checks, rolls or reads a secret."""


@frozen(init=False)
class Result:
    """How a match came out. `reason` is set only if the host ended it early."""

    scores: tuple[int | float, ...]
    winners: tuple[Seat, ...]
    reason: str | None = None

    def __init__(
        self, scores: Iterable[float], winners: Iterable[Seat], reason: str | None = None
    ) -> None:
        _set_scores(self, tuple(scores))
        _set_winners(self, tuple(winners))
        _set_reason(self, reason)

    @classmethod
    def highest(cls, scores: Iterable[float]) -> Self:
        """The highest score wins, and a tie is shared."""
        scores = tuple(scores)
        return cls(scores, _seats_with(max(scores), scores))

    @classmethod
    def lowest(cls, scores: Iterable[float]) -> Self:
        """The lowest score wins, and a tie is shared."""
        scores = tuple(scores)
        return cls(scores, _seats_with(min(scores), scores))


# The slots' own setters take half the time of `object.__setattr__`, which a short match notices.
_set_scores, _set_winners, _set_reason = (
    vars(Result)[name].__set__ for name in ("scores", "winners", "reason")
)


def _seats_with(best: float, scores: tuple[float, ...]) -> list[Seat]:
    return [seat for seat, score in enumerate(scores) if score == best]


@frozen
class MatchEnded(Event):
    """The engine's one event. It is stored, so a later fix to the rules changes no winner."""

    result: Result


@frozen
class Step:
    """One accepted action and its events. Step 0 is the setup, and has no seat or action."""

    index: int
    seat: Seat | None
    action: Action | None
    events: tuple[Event, ...]

    version: int = field(default=1, repr=False)
    """The version of the game in whose form the step is written."""

    stacked: tuple[str, ...] = field(default=(), repr=False)
    """The draws that took a stacked outcome, so that a loaded match knows which are left."""

    @property
    def result(self) -> Result | None:
        """The result, if this step ended the match."""
        last = self.events[-1] if self.events else None
        return last.result if isinstance(last, MatchEnded) else None


class _MutableStep(Step):
    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


def make_step(
    index: int,
    seat: Seat | None,
    action: Action | None,
    events: tuple[Event, ...],
    version: int,
    stacked: tuple[str, ...] = (),
) -> Step:
    """`Step(...)` for the hot paths: setting the fields before the freeze halves the cost."""
    step: Any = object.__new__(_MutableStep)
    step.index, step.seat, step.action = index, seat, action
    step.events, step.version, step.stacked = events, version, stacked
    step.__class__ = Step
    return step  # type: ignore[no-any-return]
