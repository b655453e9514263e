"""Finding secrets that are opened in an order which tells whose each one is. It breaks no law.

That is right for a showdown, and a leak where cards are handed in to be judged without names. Only
the author knows which. An order tells if a seat's secret, when changed, is shown at the same
position, whatever the draws.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from turnfold.core.codec.shapes import Scalar, record_of
from turnfold.core.game import Place
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Event
from turnfold.core.seats import SPECTATOR, Seat
from turnfold.core.secrecy.hidden import Hidden
from turnfold.core.secrecy.places import hidden_places, leaves, put, under_markers, value_at
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.context import Transition
from turnfold.testing.laws.steps import Successor, successors_of
from turnfold.testing.violations import GAME_ERRORS

_Field: TypeAlias = tuple[type, str]

_STEPS, _SEEDS, _VALUES = 8, 6, 4


class _Secret(NamedTuple):
    """Hidden from spectators, and known to its owner."""

    owner: Seat
    place: Place
    position: int | None
    """In a `Pile`."""
    value: Any


class OpeningOrders:
    """Gathers evidence over a check, since a sorted order may stay the same in any one step."""

    def __init__(self) -> None:
        self._tried = Counter[_Field]()
        self._fixed: set[_Field] = set()
        self._mixed: set[_Field] = set()
        self._rows = defaultdict[_Field, list[list[Any]]](list)

    def telling(self) -> set[_Field]:
        return {field for field in self._fixed - self._mixed if not _are_sorted(self._rows[field])}

    def add(self, move: Transition, steps: list[Successor], revealing: Container[object]) -> None:
        """`steps` are a spectator's: the true one, and then some with other secrets."""
        for field, row in _rows(steps[0].events).items():
            if field in revealing and field not in self._mixed and self._tried[field] < _STEPS:
                self._tried[field] += 1
                rows = [_rows(step.events).get(field, []) for step in steps]
                self._rows[field] += rows
                with suppress(*GAME_ERRORS):
                    self._try(move, steps[0], field, row, [it for each in rows for it in each])

    def _try(
        self, move: Transition, step: Successor, field: _Field, row: list[Any], values: list[Any]
    ) -> None:
        def row_in(state: Any, seed: str = "") -> list[Any]:
            found = successors_of(move, SPECTATOR, [state], seed)
            return _rows(found[0].events).get(field, []) if found else []

        secrets, owners = list(_secrets(move)), set()
        for secret in (each for each in secrets if each.value in row):
            for value in [it for it in dict.fromkeys(values) if it != secret.value][-_VALUES:]:
                other = row_in(_changed(move, secret, value))
                if Counter(other) != Counter([*row, value]) - Counter([secret.value]):
                    continue
                self._rows[field].append(other)
                if sum(one != two for one, two in zip(row, other, strict=True)) > 1:
                    self._mixed.add(field)
                owners.add(secret.owner)
                if secret.position is not None:  # A pile may be opened a card at a time.
                    owners.update(it.owner for it in secrets if it.place == secret.place)
        if owners and len(row) > 1 and any(value in row for value in _just_sealed(step)):
            owners.add(move.seat)
        if len(owners) > 1:
            is_fixed = all(row_in(step.origin, f"order {n}") == row for n in range(_SEEDS))
            (self._fixed if is_fixed else self._mixed).add(field)


def _rows(events: Iterable[Event]) -> dict[_Field, list[Any]]:
    """By field, the values in sight. One that comes with its seat needs no order to tell whose."""
    rows = defaultdict[_Field, list[Any]](list)
    for event in events:
        fields = record_of(type(event)).fields
        names_a_seat = any(isinstance(it.shape, Scalar) and it.shape.is_seat for it in fields)
        for place, _, value in leaves(event):
            if not isinstance(value, Hidden) and (len(place) > 1 or not names_a_seat):
                rows[type(event), place[0]].append(value)
    return rows


def _secrets(move: Transition) -> Iterator[_Secret]:
    before = move.before
    for gap in hidden_places(before.memories[SPECTATOR]):
        for seat in range(before.position.players):
            known = value_at(before.memories[seat], gap.place)
            if isinstance(known, Pile):
                cards = [(place[-1], known[place[-1]]) for place in gap.marker_places]
            else:
                cards = [(None, card) for card in under_markers(gap.content, known) or ()]
            for position, card in dict.fromkeys(cards):
                if not isinstance(card, Hidden):
                    yield _Secret(seat, gap.place, position, card)


def _just_sealed(step: Successor) -> Iterator[Any]:
    """The values that this step's own events keep from spectators."""
    for event in step.truth:
        seen = redact([event], SPECTATOR, Purpose.LOG)
        places = {at for it in seen for at, _, value in leaves(it) if not isinstance(value, Hidden)}
        yield from (value for place, _, value in leaves(event) if place not in places)


def _changed(move: Transition, secret: _Secret, value: Any) -> Any:
    state = move.before.position.state
    holder = value_at(state, secret.place)
    if isinstance(holder, Hand):
        holder.remove(secret.value)
        holder.add(value)
    elif secret.position is not None:
        holder.show(secret.position, value)
    else:
        put(state, secret.place, value)
    return state


def _are_sorted(rows: list[list[Any]]) -> bool:
    with suppress(TypeError):
        orders = (all(row == sorted(row, reverse=r) for row in rows) for r in (False, True))
        return max(map(len, rows)) > 1 and any(orders)
    return False
