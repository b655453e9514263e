"""How an author says who sees an event's field."""

from enum import Enum
from typing import Any, Final, NamedTuple, TypeAlias

import attrs

from turnfold.core.seats import Viewer


class FixedAudience(Enum):
    EVERYONE = "everyone"
    NOBODY = "nobody"


EVERYONE: Final = FixedAudience.EVERYONE
"""The audience of every seat and the spectators."""
NOBODY: Final = FixedAudience.NOBODY
"""The audience with no seat and no spectator in it. Only the host sees the value."""


class AllBut(NamedTuple):
    name: str


Who: TypeAlias = FixedAudience | AllBut | str | tuple[str, ...]
"""A name stands for the seat, or the tuple of seats, in that field or property of the event."""


def all_but(name: str) -> AllBut:
    """The audience of every seat except those in the named field.

    It leaves out spectators too, since any player can be one.
    """
    return AllBut(name)


class Audience(NamedTuple):
    face: Who
    back: Who
    remembered_by: Who
    glimpsed_by: Who


_KEY = "turnfold.audience"


def seen_by(
    who: Who,
    *others: str,
    back: Who = NOBODY,
    remembered_by: Who = NOBODY,
    glimpsed_by: Who = NOBODY,
) -> Any:
    """Declare an event's field, and who sees it. All others get a `Hidden` in its place.

    An audience is `EVERYONE`, `NOBODY`, `all_but(name)`, or the name of a field that holds seats. A
    tuple is hidden item by item, so its length is public.

    `back` sees the back of the card. `remembered_by` keeps the value in their log, but it reaches
    neither their view nor their narration. `glimpsed_by` is the same, but it is narrated to them.
    """
    face: Any = (who, *others) if others else who
    return attrs.field(metadata={_KEY: Audience(face, back, remembered_by, glimpsed_by)})


def audience_of(field: "attrs.Attribute[Any]") -> Audience | None:
    return field.metadata.get(_KEY)


def names_in(who: Who) -> tuple[str, ...]:
    """The attributes of the event that this audience reads."""
    if isinstance(who, FixedAudience):
        return ()
    return tuple(who) if isinstance(who, tuple) else (who,)


def includes(who: Who, event: object, viewer: Viewer) -> bool:
    """Whether a seat, or a spectator, is in this audience."""
    if isinstance(who, str):
        named = getattr(event, who)
        return viewer in named if isinstance(named, tuple) else bool(viewer == named)
    if isinstance(who, FixedAudience):
        return who is EVERYONE
    if isinstance(who, AllBut):
        return isinstance(viewer, int) and not includes(who.name, event, viewer)
    return any(includes(name, event, viewer) for name in who)
