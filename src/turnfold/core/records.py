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
"""`Open[T]` marks an action's field that `legal` may leave blank for the player to fill in.

The field may have no converter or validator. To a type checker it is a `T`.
"""


class Tagged:
    """The base of `Action`, `Event` and any other record whose data carries a `"type"`.

    That is the class's name in snake case, unless the class sets `tag`. A field of a tagged type
    may hold that type or any subclass.
    """

    __slots__ = ()
    tag: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "tag" not in vars(cls):
            cls.tag = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()


class Action(Tagged):
    """The base of a game's actions, which are `@frozen`. Name each with an imperative."""

    __slots__ = ()


class Event(Tagged):
    """The base of a game's events, which are `@frozen`. Name each in the past tense.

    An event's own fields may have no converter or validator.
    """

    __slots__ = ()

    private_to: ClassVar[Who | None] = None
    """Set this to an audience, as for `seen_by`, to hide the whole event from everyone else."""

    def apply(self, state: Any, /) -> None:
        """Change the state.

        It also runs on views, so it must not validate, draw at random or read a secret.
        """


@frozen(init=False)
class Result:
    """The `scores` by seat and the `winners`. `reason` says why the host ended the match early."""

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
    """The last event of every match, which the engine adds.

    It stores the `result`, so a later fix to the rules changes no winner.
    """

    result: Result


@frozen
class Step:
    """The `action` of one `seat` and its `events`, at an `index` in the match.

    Step 0 is the setup, and has no seat or action. Store `version` and `stacked` with the rest.
    """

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
