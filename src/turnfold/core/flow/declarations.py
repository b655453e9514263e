"""What a flow game must declare. A fault keeps a match from starting, but no save from loading."""

from collections.abc import Iterable
from typing import Any

from turnfold.core.codec.shapes import Many, TaggedUnion, record_of
from turnfold.core.codec.traversal import children, holds_card, walk
from turnfold.core.errors import SetupError
from turnfold.core.flow.records import Task
from turnfold.core.game import Game
from turnfold.core.memo import memo
from turnfold.core.spec import spec_of

_TASKS = TaggedUnion(Task)


@memo
def check_flow(cls: type[Game[Any]]) -> None:
    spec = spec_of(cls)
    if {field.name: field.shape for field in spec.state.fields}.get("agenda") != Many(
        tuple, _TASKS
    ):
        raise SetupError(f"give {spec.state.cls.__name__} the field agenda: Agenda = ()")
    for record in spec.unions.members(_TASKS):
        _check_kind(cls, record.cls)


def check_tasks(cls: type[Game[Any]], values: Iterable[Any]) -> None:
    """Those that are to be saved. One may come from a module that the game does not name."""
    for value in values:
        if not isinstance(value, Task) or _check_kind(cls, type(value)):
            check_tasks(cls, children(value))


@memo
def _check_kind(cls: type[Game[Any]], kind: type[Task]) -> bool:
    """Returns whether it may hold other tasks."""
    unions, name = spec_of(cls).unions, f"{kind.__module__}.{kind.__qualname__}"
    if not hasattr(kind, "definition"):
        raise SetupError(f"{name} subclasses Task; write it as a function, under @task")
    by_tag = {record.tag: record for record in unions.members(_TASKS)}
    saved_as = by_tag.get(kind.tag) or unions.non_member(_TASKS, kind.tag)
    if saved_as and saved_as.cls is not kind:
        raise SetupError(
            f"the tasks {name} and {saved_as.cls.__module__}.{saved_as.cls.__qualname__} share the "
            f'tag {kind.tag!r}; rename one, or give it @task(tag="...")'
        )
    for field in record_of(kind).fields:
        if holds_card(field.shape, lambda union: () if union == _TASKS else unions.members(union)):
            raise SetupError(
                f"the task {kind.__qualname__} takes a card as {field.name}, but everyone sees a "
                "task's arguments; let an event put the card in the state, and read it there. "
                "For a card that is only named, use an enum that is no Card"
            )
    return _TASKS in walk(record_of(kind), lambda union: ())
