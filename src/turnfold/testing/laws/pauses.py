"""Secrecy of a flow game's agenda, which everyone sees: equal events must give an equal pause."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from turnfold.core.codec.copying import copy_value
from turnfold.core.flow.records import Paused, Task
from turnfold.core.records import Event
from turnfold.core.seats import SPECTATOR, Viewer
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import difference
from turnfold.testing.context import Context, Transition
from turnfold.testing.laws.steps import Successor, successors_of
from turnfold.testing.positions import Position, bounded, folded, rng_of
from turnfold.testing.secrecy_pairs import Alternatives
from turnfold.testing.task_trace import Condition
from turnfold.testing.tracing import OutOfLines, line_limit
from turnfold.testing.violations import GAME_ERRORS, Law, Violation, name_of

_LINES = 50_000
"""On a view, a loop that looks for a hidden card may never end."""
_ALTERNATIVES, _SEEDS = 40, 20
_ASK_ANYWAY = "Ask even when the seat's hidden cards leave it one answer."


def check_conditions(context: Context, memory: Any, conditions: Iterable[Condition]) -> None:
    """Each `asked_if` must say the same of `memory`, a spectator's, as it stood at that point."""
    view, count = memory, 0
    for question, after, is_asked in conditions:
        if after > count:
            view = folded(view, redact(context.step.events[count:after], SPECTATOR, Purpose.LOG))
            count = after
        what = f"the asked_if of {type(question).__qualname__}"
        with Law.SECRECY.on_error(f"{what}, on a spectator's view,"):
            seems_asked = bool(question.definition.asked_if(question, view, context.game, None))
        if seems_asked != is_asked:
            raise Law.SECRECY.violation(
                f"who is asked depends on a secret: {what} gives {is_asked} for {question!r}, but "
                f"{seems_asked} on a spectator's view",
                f"{_ASK_ANYWAY} asked_if may read only what everyone has seen.",
            )


def check_on_views(
    context: Context, before: Position, memories: dict[Viewer, Any], move: Transition | None
) -> None:
    """Run the step on a view. Where only its pause is in doubt, look for a true match to blame."""
    for viewer in (SPECTATOR, move.seat) if move else (SPECTATOR,):
        seen = redact(context.step.events, viewer, Purpose.LOG)
        if context.step.result is not None:
            return
        events, is_whole = _on_view(before, memories[viewer], move, viewer)
        if is_whole and events == list(seen):
            return
        if shown(events) != shown(seen) or not (is_whole or events):
            continue
        if move:
            truth, *others = _others(move, viewer)
            for other in others:
                check_alike(move, viewer, [truth, other])
        elif is_whole:
            where = "as it is", f"when worked out from {name_of(viewer)}'s view"
            raise _leak("in the setup", viewer, _agenda(seen), _agenda(events), where)


def check_alike(move: Transition, viewer: Viewer, successors: Sequence[Successor]) -> None:
    for one, other in combinations(successors, 2):
        if one.memory.agenda != other.memory.agenda and shown(one.events) == shown(other.events):
            where = "in one match", "in another"
            agendas = one.memory.agenda, other.memory.agenda
            raise _leak(f"after {move.action!r}", viewer, *agendas, where)


def shown(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, Paused)]


def _agenda(events: Iterable[Event]) -> tuple[Task, ...]:
    return next((event.tasks for event in events if isinstance(event, Paused)), ())


def _on_view(
    before: Position, memory: Any, move: Transition | None, viewer: Viewer
) -> tuple[list[Event], bool]:
    """What the viewer would see, and whether the rules got to the end."""
    game, view, rng = before.game, copy_value(memory), rng_of(before)
    events: list[Event] = []
    with suppress(OutOfLines, *GAME_ERRORS), line_limit(_LINES):
        flow = game.decide(view, move.seat, move.action, rng) if move else game.setup(view, rng)
        for event in bounded(flow, "decide"):
            for seen in redact([event], viewer, Purpose.LOG):
                seen.apply(view)
                events.append(seen)
        return events, True
    return events, False


def _others(move: Transition, viewer: Viewer) -> Iterator[Successor]:
    """The true step, and then those with other secrets, old or new."""
    state = move.before.state
    states = Alternatives(move.before, viewer).some(_ALTERNATIVES, move.before.rng("pauses"))
    yield from successors_of(move, viewer, [state, *states])
    for number in range(_SEEDS):
        yield from successors_of(move, viewer, [state], f"other draws {number}")


def _leak(
    when: str, viewer: Viewer, one: Sequence[Task], other: Sequence[Task], where: tuple[str, str]
) -> Violation:
    at = next((at for at, task in enumerate(one) if task not in other[at : at + 1]), len(one))
    ours, theirs = (each[at] if at < len(each) else None for each in (one, other))
    found = difference(ours, theirs)
    name = type(one[at]).__qualname__ if found and found.place else "a task"
    how = found and found._replace(place=(name, *found.place)).describe(*where)
    return Law.SECRECY.violation(
        f"the agenda depends on a secret: {when}, {name_of(viewer)} sees the same events, yet "
        + f"{how}".replace("['a task']", "a task"),
        f"Everyone sees the tasks that wait, with their arguments. {_ASK_ANYWAY} Keep a secret in "
        "the state, and read it there. If the rules do make this public, show it in an event.",
    )
