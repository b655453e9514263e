"""Which lists in a game's state go by seat, and which are grids.

No annotation says so, but the way that the game starts does. A list that merely has as many items
as there are players, such as two dice, is not taken to go by seat.
"""

from contextlib import suppress
from math import isqrt
from typing import Any, TypeAlias

from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.shapes import Scalar, record_of
from turnfold.core.game import Game
from turnfold.core.records import Event
from turnfold.start import new

Lists: TypeAlias = dict[str, list[Any]]

_SEAT = Scalar(int, is_seat=True)
_SMALLEST_SQUARE = 9


def layouts_of(game: Game[Any]) -> dict[str, str]:
    """By field of the state: "seats" or "grid"."""
    fewest, most = min(game.players), max(game.players)
    few, many = _empty_lists(game, fewest), _empty_lists(game, max(most, fewest + 1))
    layouts = {name: "grid" for name, items in few.items() if _is_grid(items)}
    for name, items in few.items():
        if len(items) == fewest and len(many.get(name, ())) == max(most, fewest + 1):
            layouts[name] = "seats"
    with suppress(Exception):  # A fault in the setup is reported when a match is started.
        layouts |= dict.fromkeys(_dealt_by_seat(game, most), "seats")
    return layouts


def _empty_lists(game: Game[Any], players: int) -> Lists:
    """A game for one number of players is also asked about one more, and may well refuse."""
    try:
        return _lists(game.empty(players))
    except Exception:
        return {}


def _lists(state: Any) -> Lists:
    return {name: value for name, value in to_data(state).items() if isinstance(value, list)}


def _is_grid(items: list[Any]) -> bool:
    """Rows of one length, or a square number of cells."""
    if all(isinstance(row, list) for row in items):
        return len(items) > 1 and len(items[0]) > 1 and len(set(map(len, items))) == 1
    return len(items) >= _SMALLEST_SQUARE and isqrt(len(items)) ** 2 == len(items)


def _dealt_by_seat(game: Game[Any], players: int) -> list[str]:
    """The lists in which the setup changes each item alone, by an event that names its seat."""
    if players == 1:
        return []
    match = new(game, players, seed=0)
    state = match.initial_state
    after = _lists(state)
    dealt: dict[str, set[int]] = {name: set() for name in after}
    for event in match.steps[0].events:
        event.apply(state)
        before, after = after, _lists(state)
        for name, seats in dealt.items():
            changed = _changed(before.get(name, []), after.get(name, []))
            if len(changed) == 1:
                seats |= changed & _seats_in(event)
    return [name for name in dealt if len(dealt[name]) == len(after.get(name, ())) == players]


def _changed(old: list[Any], now: list[Any]) -> set[int]:
    return {at for at, item in enumerate(now) if at >= len(old) or item != old[at]}


def _seats_in(event: Event) -> set[int]:
    fields = record_of(type(event)).fields
    return {getattr(event, field.name) for field in fields if field.shape == _SEAT}
