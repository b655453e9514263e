"""Finding a game that needs `moves_compete`. This gives notes, and breaks no law.

Two moves race if there is a place in the state where their order matters, and where the first
changes what the second does. What the second does is worked out on its own seat's view, up to its
first use of a secret or of chance, since the seat cannot have been counting on the rest.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import isclose
from typing import Any, NoReturn, TypeAlias

from turnfold.core.codec.copying import copy_value
from turnfold.core.game import Place
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Action, Event
from turnfold.core.rng import Rng, pick
from turnfold.core.seats import Seat
from turnfold.core.secrecy.places import hidden_places
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import pairs_of, place_text, unordered
from turnfold.testing.context import Context
from turnfold.testing.move_lists import random_action
from turnfold.testing.positions import decide, folded, varied
from turnfold.testing.violations import GAME_ERRORS

_Move: TypeAlias = tuple[Seat, Action]

_PAIRS = 3


class _NoChance(Rng):
    def choice(self, *_: Any, **__: Any) -> NoReturn:
        raise LookupError("a seat cannot foresee a draw")

    shuffled = choice


def find_race(context: Context) -> str | None:
    """Among a few pairs of moves, where several seats are to act."""
    position, rng = context.position, context.rng("races")
    for attempt in range(_PAIRS):
        rival, seat = pick(rng, sorted(position.to_act), 2)
        action, choices = random_action(position.legal(seat), rng), position.legal(rival)
        first = action if attempt == 0 and action in choices else random_action(choices, rng)
        with suppress(*GAME_ERRORS):  # An error is for a move list that reaches it.
            if place := _race(context, (rival, first), (seat, action)):
                return (
                    f"Seats race: seat {rival}'s {first!r} changes what seat {seat}'s {action!r} "
                    f"does to {place_text(place)}. To refuse a move that was chosen too late, add "
                    "`moves_compete = True` to the game, or have that method return True there."
                )
    return None


def _race(context: Context, first: _Move, second: _Move) -> Place | None:
    rival, late = _in_order(context, first, second)
    early, late_rival = _in_order(context, second, first)
    if late is None:
        return None
    view, count = context.memories[second[0]], None
    late_view = folded(view, redact(rival, second[0], Purpose.LOG))
    # Events that are added to whichever move is last end the round. They count only if all is
    # public, and it matters who was last.
    if late_rival and [*map(type, early)] == [*map(type, late[:-1][: len(early)])]:
        is_symmetric = unordered(rival + late) == unordered(early + late_rival)
        if is_symmetric or hidden_places(late_view):
            count, late, late_rival = len(early), late[: len(early)], late_rival[: len(rival)]
    ends = [folded(context.state, order) for order in (rival + late, early + (late_rival or []))]
    if ends[0] == ends[1]:
        return None
    early, is_early_whole = _foreseen(context, view, second)
    late, is_late_whole = _foreseen(context, late_view, second)
    if not (is_early_whole and is_late_whole):
        count = min(len(early), len(late[:count]))
    effects = view, folded(view, early[:count]), late_view, folded(late_view, late[:count])
    return next(_contested((), *effects, *ends), None)


def _in_order(context: Context, one: _Move, then: _Move) -> tuple[list[Event], list[Event] | None]:
    """The events of each, unless one rules out the other. A seat has the same draws either way."""
    position, state = context.position, context.position.state
    events = list(decide(position, state, *one, context.rng(f"races/{one[0]}")))
    if then[1] not in varied(position, state).legal(then[0]):
        return events, None
    return events, list(decide(position, state, *then, context.rng(f"races/{then[0]}")))


def _foreseen(context: Context, view: Any, move: _Move) -> tuple[list[Event], bool]:
    """The events that follow from a view alone, and whether those are all."""
    events: list[Event] = []
    with suppress(*GAME_ERRORS):
        events += decide(context.position, copy_value(view), *move, _NoChance(""))
        return events, True
    return events, False


def _contested(place: Place, *values: Any) -> Iterator[Place]:
    """The values: before and after the move, the same when it is late, and after each order."""
    before, after, late_before, late_after, one, other = values
    if one == other or after == late_after or (before, late_before) == (after, late_after):
        return
    if all(type(value) in (int, float) for value in values):
        yield from [place] * (not isclose(after - before, late_after - late_before))
        return
    if all(isinstance(value, (list, tuple, dict, Pile, Hand)) for value in values):
        bags = [Counter(map(repr, v.items() if isinstance(v, dict) else v)) for v in values]
        is_same_gain = bags[1] - bags[0] == bags[3] - bags[2]
        if is_same_gain and (bags[4] == bags[5] or bags[0] - bags[1] == bags[2] - bags[3]):
            return  # Such as a discard pile, which has the same cards in another order.
    parts = [pairs_of(before, value) for value in values]
    if None in parts or isinstance(before, (Pile, Hand)):
        yield place
        return
    for row in zip(*filter(None, parts), strict=True):
        yield from _contested((*place, row[0][0]), *(value for *_, value in row))
