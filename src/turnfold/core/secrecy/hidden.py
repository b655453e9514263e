"""Cards, and the marker that stands in a view where a secret is.

A marker holds the card's back at most, so two hidden cards with one back are the same value.
"""

from functools import lru_cache
from typing import Annotated, Any, NoReturn, TypeAlias, TypeVar

T = TypeVar("T")

MAY_BE_HIDDEN = "may be hidden"

Secret: TypeAlias = Annotated[T, MAY_BE_HIDDEN]
"""`Secret[T]` marks a place in the state where a view may hold a `Hidden`.

A `Pile` or a `Hand` does not need it. To a type checker it is a `T`.
"""


class Card:
    """Mix this into an enum, a `str`, an `int` or a frozen class to make its values cards.

    An event field that holds a card has to say who sees it.
    """

    __slots__ = ()

    @property
    def back(self) -> str | None:
        """What the card shows when it lies face down. Override this if it shows anything."""
        return None


class SecretRead(Exception):
    """Raised when code reads a `Hidden` marker as if it were the value."""


class Hidden:
    """The marker for a value that the viewer has not seen.

    Reading anything but its `back` raises `SecretRead`. As data it is `{"type": "hidden"}`, with a
    `"back"` if it shows one.
    """

    __slots__ = ("back",)
    back: str | None

    def __init__(self, back: str | None = None) -> None:
        object.__setattr__(self, "back", back)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a hidden marker cannot be changed")

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # Python and its tools probe for these.
            raise AttributeError(name)
        raise SecretRead(f"cannot read {name!r} of a hidden value")

    def _refuse(self, *_: object) -> NoReturn:
        raise SecretRead("cannot test, compare or count with a hidden value")

    __bool__ = __index__ = __int__ = __float__ = __neg__ = _refuse
    __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hidden) and self.back == other.back

    def __hash__(self) -> int:
        return hash(("hidden", self.back))

    def __reduce__(self) -> tuple[Any, ...]:
        return Hidden, (self.back,)

    def __repr__(self) -> str:
        return "Hidden()" if self.back is None else f"Hidden({self.back!r})"

    def __str__(self) -> str:
        return "?" if self.back is None else f"?{self.back}"


HIDDEN = Hidden()


def is_hidden(value: object) -> bool:
    """Whether a value is a `Hidden` marker."""
    return isinstance(value, Hidden)


def back_of(value: object) -> str | None:
    """The back of a card or a marker, as plain text. Other values have none."""
    back = value.back if isinstance(value, (Card, Hidden)) else None
    return None if back is None else str(back)


def face_down(value: object) -> Any:
    """The marker for a card whose back is in sight."""
    back = value.back if isinstance(value, (Card, Hidden)) else None
    return HIDDEN if back is None else _marker_with(back)


@lru_cache(256, typed=True)
def _marker_with(back: object) -> Hidden:
    return Hidden(str(back))
