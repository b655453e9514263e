"""Secrecy of tasks' arguments, where the secret is new: it comes from the action, or from chance.

The step is played again with other actions and other draws. An argument reveals a value if the two
vary, and are equal every time.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from turnfold.core.codec.shapes import record_of
from turnfold.core.flow.records import Paused, Task
from turnfold.core.game import Place
from turnfold.core.records import Action, Event
from turnfold.core.rng import pick
from turnfold.core.seats import SPECTATOR
from turnfold.core.secrecy.hidden import Hidden
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import pairs_of
from turnfold.testing.context import Context, Transition
from turnfold.testing.filling import filled_in
from turnfold.testing.laws.pauses import shown
from turnfold.testing.positions import Position, before_setup, bounded, play, varied
from turnfold.testing.violations import GAME_ERRORS, Law

_Values: TypeAlias = dict[Place, Any]
"""By path. Each begins with the class of the record that holds the value, and the field."""

_ACTIONS, _SEEDS = 8, 32
_UNUSUAL_DRAWS = 6
"""Two draws that seldom leave their usual value are often equal by chance."""


class _Outcome(NamedTuple):
    arguments: _Values
    unseen: _Values
    """What a spectator is not shown, of the action and of the events."""
    seen: _Values


def check_arguments(context: Context, move: Transition | None) -> Iterator[tuple[type, str]]:
    """Yields the tasks' fields that show a listed choice which no event does. That is no fault."""
    truth = _outcome(move and move.action, context.step.events)
    before = move.before.position if move else before_setup(context.move_list.config)
    for others, needed in (
        (_other_actions(move), 1),
        (_other_draws(before, move, truth), _UNUSUAL_DRAWS),
    ):
        links, outcomes = _links(truth, others)
        for argument, source in sorted(links, key=lambda link: issubclass(link[1][0], Action)):
            values = [outcome.arguments[argument] for outcome in outcomes]
            if len(values) - max(Counter(values).values()) < needed:
                continue
            if any(values == [it.seen.get(path) for it in outcomes] for path in truth.seen):
                continue
            is_chosen = issubclass(source[0], Action)
            if is_chosen and any(outcome.seen != truth.seen for outcome in outcomes):
                continue
            fields = record_of(source[0]).fields
            if is_chosen and not any(it.is_open for it in fields if it.name == source[1]):
                yield argument[:2]
                continue
            raise Law.SECRECY.violation(
                f"the task {argument[0].__qualname__} shows everyone a secret: its {argument[1]} "
                f"holds {values[0]!r} from {source[0].__name__}.{source[1]}, which no event shows",
                "Everyone sees a task's arguments. Let an event put the secret in the state, and "
                "read it there. If it is no secret, show it in an event.",
            )


def _links(
    truth: _Outcome, others: Iterable[_Outcome]
) -> tuple[list[tuple[Place, Place]], list[_Outcome]]:
    """Each argument with each unseen value that it always equals, and the outcomes compared."""
    links = [
        (argument, source)
        for argument, value in truth.arguments.items()
        for source, secret in truth.unseen.items()
        if value == secret
    ]
    outcomes = [truth]
    for other in others if links else ():
        if other.arguments.keys() >= {argument for argument, _ in links}:
            outcomes.append(other)
            links = [(at, by) for at, by in links if other.arguments[at] == other.unseen.get(by)]
        if not links:
            break
    return links, outcomes


def _other_actions(move: Transition | None) -> Iterator[_Outcome]:
    if move is None:
        return
    position, seat, rng = move.before.position, move.seat, move.before.rng("arguments")
    forms = position.forms(seat) + position.forms(seat, optional=True)
    actions = [*position.legal(seat), *position.optional(seat)]
    actions += [filled_in(form, rng) for form in forms * _ACTIONS]
    alike = [action for action in dict.fromkeys(actions) if type(action) is type(move.action)]
    for action in pick(rng, alike, _ACTIONS):
        with suppress(*GAME_ERRORS):
            yield _outcome(action, play(position.copy(), seat, action))


def _other_draws(before: Position, move: Transition | None, truth: _Outcome) -> Iterator[_Outcome]:
    is_random = False
    for number in range(_SEEDS):
        if number == _UNUSUAL_DRAWS and not is_random:
            return
        with suppress(*GAME_ERRORS):
            position = varied(before, before.state, seed=f"other draws {number}")
            events = play(position, *move[1:]) if move else position.advance(wrap=bounded)
            outcome = _outcome(move and move.action, events)
            is_random |= outcome != truth
            yield outcome


def _outcome(action: Action | None, events: tuple[Event, ...]) -> _Outcome:
    seen = _values(shown(redact(events, SPECTATOR, Purpose.LOG)))
    everything = _values([*filter(None, [action]), *shown(events)])
    tasks = _tasks([event.tasks for event in events if isinstance(event, Paused)])
    unseen = {path: value for path, value in everything.items() if path not in seen}
    return _Outcome(_values(tasks), unseen, seen)


def _tasks(value: Any) -> Iterator[Task]:
    if isinstance(value, Task):
        yield value
    for _, part, _ in pairs_of(value, value) or ():
        yield from _tasks(part)


def _values(records: Iterable[Any]) -> _Values:
    found: _Values = {}
    counts = Counter[type]()
    for record in records:
        counts[cls := type(record)] += 1
        for field in record_of(cls).fields:
            found |= dict(_scalars((cls, field.name, counts[cls]), getattr(record, field.name)))
    return found


def _scalars(path: Place, value: Any) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, Hidden):
        yield (*path, "(back)"), value.back
    elif (parts := pairs_of(value, value)) is None:
        yield from [(path, value)] * (value is not None)
    elif not isinstance(value, Task):
        for key, part, _ in parts:
            yield from _scalars((*path, key), part)
