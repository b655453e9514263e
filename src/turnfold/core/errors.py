"""The errors that bad input raises. Each holds a message and a stable code, and nothing else."""

from collections.abc import Iterable
from typing import ClassVar


class TurnfoldError(Exception):
    """The base of the errors that bad input raises. A call that raises one changes nothing.

    Its `code` is stable, and its message names the cause and holds no secret. A fault in a game's
    own code is raised as itself.
    """

    code: ClassVar[str] = "turnfold_error"


class IllegalAction(TurnfoldError):
    """The rules or the state of the match do not allow this move, undo or take-back.

    If the input is no action of this game at all, the `code` is `malformed_action`.
    """

    code = "illegal_action"


class MalformedAction(IllegalAction):
    """This is no action of the game at all."""

    code = "malformed_action"


class Conflict(TurnfoldError):
    """The match has changed since the caller looked, or a key was used for another action."""

    code = "conflict"


class SetupError(TurnfoldError):
    """The game, the players, the seed, an option, an outcome or a card set is wrong."""

    code = "setup_error"


class SaveError(TurnfoldError):
    """A save cannot be read, written or verified."""

    code = "save_error"


class NotFound(TurnfoldError):
    """There is no such match, seat, step or file. A missing file is also a `SaveError`."""

    code = "not_found"


class MissingSave(NotFound, SaveError):
    """The file to load is not there."""


class StoreError(TurnfoldError):
    """The database cannot do what was asked."""

    code = "store_error"


def brief(value: object, limit: int = 80) -> str:
    """Quote a caller's value in a message: escaped, and short however large it is."""
    import reprlib

    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = limit
    shortener.maxlevel = 3
    try:
        text = shortener.repr(value)
    except ValueError:  # An int with more digits than Python will print.
        return "a huge number"
    return text if len(text) <= limit else text[: limit - 3] + "..."


def listing(choices: Iterable[object], limit: int = 12) -> str:
    """The choices, for the end of a message."""
    words = [str(choice) for choice in choices]
    more = f" and {len(words) - limit} more" if len(words) > limit else ""
    return ", ".join(words[:limit]) + more if words else "none"


def suggestion(word: object, choices: Iterable[str]) -> str:
    """The nearest choice to a misspelt word if one is near, and then all the choices."""
    import difflib

    known = list(choices)
    near = difflib.get_close_matches(word[:100].lower(), known, 1) if isinstance(word, str) else []
    offer = f"choices: {listing(known, 30)}"
    return f"did you mean {near[0]!r}? ({offer})" if near else offer
