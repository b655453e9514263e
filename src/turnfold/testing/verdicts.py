"""The laws by name, and how a fault in a game's code is charged to one."""

import re
import traceback
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from types import FrameType, TracebackType

import attr

from turnfold.core.seats import Viewer
from turnfold.core.secrecy.hidden import SecretRead

FAULTS = (Exception, SystemExit)
"""What a game's code may raise. The check outlives even its `sys.exit()`."""

_ENGINE = (
    *(str(Path(__file__).parents[1] / part) for part in ("core", "saves", "testing", "cli")),
    str(Path(attr.__file__).parent),
    "<",
)
_STANDARD_LIBRARY = str(Path(traceback.__file__).parent)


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


class Broken(Exception):
    """A law does not hold. The walk fills in the step."""

    def __init__(self, law: Law, problem: str, remedy: str = "") -> None:
        super().__init__(problem)
        self.law = law
        self.problem = plain(problem)
        self.remedy = remedy
        self.step = 0


class Blame:
    """Wraps a call into the game: if it raises, that breaks this law, or else that of secrecy."""

    def __init__(
        self,
        law: Law,
        what: str,
        remedy: str = "",
        remedies: Mapping[type[BaseException], str] | None = None,
    ) -> None:
        """`remedies` are for particular errors, and `remedy` is for any other."""
        self._remedies = remedies or {}
        self._law = law
        self._what = what
        self._remedy = remedy

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if not isinstance(error, FAULTS) or isinstance(error, Broken):
            return
        cause = f"{type(error).__name__}: {error}{where(trace)}"
        # A marker that is used as a key, or passed to a builtin, is named in the error.
        if isinstance(error, SecretRead) or "Hidden(" in cause or "'Hidden'" in cause:
            raise Broken(
                Law.SECRECY,
                f"{self._what} reads a value that is hidden there ({cause})",
                "Use only what the viewer has seen, or ask is_hidden(value) first.",
            ) from error
        fitting = (words for kind, words in self._remedies.items() if isinstance(error, kind))
        remedy = next(fitting, self._remedy)
        raise Broken(self._law, f"{self._what} raised {cause}", remedy) from error


def where(trace: FrameType | TracebackType | None) -> str:
    """The innermost line of the game's own code, as the end of a sentence."""
    if isinstance(trace, FrameType):
        frames = traceback.extract_stack(trace)
    else:
        frames = traceback.extract_tb(trace)
    own = [frame for frame in frames if _is_the_games(frame.filename)]
    return f", at {Path(own[-1].filename).name}:{own[-1].lineno}" if own else ""


def _is_the_games(file: str) -> bool:
    is_standard = file.startswith(_STANDARD_LIBRARY) and "-packages" not in file
    return not (is_standard or file.startswith(_ENGINE))


def plain(text: str) -> str:
    """With enums as an author writes them, and not as repr does."""
    return re.sub(r"<(\w+\.\w+): [^<>]*>", r"\1", text)


def who(viewer: Viewer) -> str:
    return f"seat {viewer}" if isinstance(viewer, int) else "a spectator"
