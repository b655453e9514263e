"""The laws by name, and how an error in a game's code becomes a violation of one."""

import re
from collections.abc import Iterable
from enum import Enum
from traceback import extract_stack, extract_tb
from types import FrameType, TracebackType
from typing import NamedTuple, TypeAlias

import attr

from turnfold.core.seats import Viewer
from turnfold.core.secrecy.hidden import SecretRead
from turnfold.source_lines import at_line, is_the_games

GAME_ERRORS = (Exception, SystemExit)
"""What a game's code may raise. The check goes on even after its `sys.exit()`."""

WORDS_OR_NONE = "Return words or None for any action."
"""The remedy for a `why_not` that raises."""

_Remedies: TypeAlias = Iterable[tuple[type[BaseException], str]]
"""Advice for particular errors."""


class Law(Enum):
    FOLD = "Fold", "Only an event's apply changes the state."
    REPLAY = "Replay", "An event's apply never checks, rolls or looks outside the event."
    DETERMINISM = "Determinism", "The same seed and actions always give the same match."
    ATOMICITY = "Atomicity", "A refused action changes nothing."
    SECRECY = "Secrecy", "All that a seat is shown follows from its own log."
    VIEWS = "Views are true", "A view is the state with some values hidden."
    PROGRESS = "Progress", "A seat that is to act can act, and the match ends."
    ROUND_TRIP = "Round trip", "Every value survives a save with its type."
    SAMPLES = "Samples", "A bot's sample is a playable position that fits what it has seen."

    def __init__(self, title: str, meaning: str) -> None:
        self.title = title
        self.meaning = meaning

    def violation(self, problem: str, remedy: str = "", step: int = 0) -> "Violation":
        return Violation(self, short_enums(problem), remedy, step)

    def on_error(self, what: str, remedy: str = "", remedies: _Remedies = ()) -> "_OnError":
        """Wraps a call into the game: if it raises, that breaks this law, or that of secrecy."""
        return _OnError(self, what, remedy, remedies)


@attr.define
class Violation(Exception):
    law: Law
    problem: str
    remedy: str
    step: int
    """The runner fills it in."""


class _OnError(NamedTuple):
    law: Law
    what: str
    remedy: str
    remedies: _Remedies

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if not isinstance(error, GAME_ERRORS) or isinstance(error, Violation):
            return
        cause = f"{type(error).__name__}: {error}{source_location(trace)}"
        # A marker that is used as a key, or passed to a builtin, is named in the error.
        if isinstance(error, SecretRead) or "Hidden(" in cause or "'Hidden'" in cause:
            raise Law.SECRECY.violation(
                f"{self.what} reads a value that is hidden there ({cause})",
                "Use only what the viewer has seen, or ask is_hidden(value) first.",
            ) from error
        fitting = (words for kind, words in self.remedies if isinstance(error, kind))
        remedy = next(fitting, self.remedy)
        raise self.law.violation(f"{self.what} raised {cause}", remedy) from error


def source_location(trace: FrameType | TracebackType | None) -> str:
    """The innermost line of the game's own code, as the end of a sentence."""
    frames = extract_stack(trace) if isinstance(trace, FrameType) else extract_tb(trace)
    own = [frame for frame in frames if is_the_games(frame.filename)]
    return at_line(own[-1].filename, own[-1].lineno) if own else ""


def short_enums(text: str) -> str:
    """With enums as an author writes them, and not as repr does."""
    return re.sub(r"<(\w+\.\w+): [^<>]*>", r"\1", text)


def name_of(viewer: Viewer) -> str:
    return f"seat {viewer}" if isinstance(viewer, int) else "a spectator"
