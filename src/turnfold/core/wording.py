"""Plain words for a game that supplies none of its own."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from typing import Any

import attrs

from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Result, Tagged
from turnfold.core.shapes import Scalar, overrides, record_of


def title_of(game: Any) -> str:
    return str(game.title or game.name.replace("-", " ").title())


def describe(record: Any, names: Sequence[str]) -> str:
    """An action or an event, such as "Card drawn: seat Ann, card ?"."""
    title = record.tag.replace("_", " ").capitalize()
    details = ", ".join(f"{name} {text}" for name, text in _fields(record, names))
    return f"{title}: {details}" if details else str(title)


def outline(state: Any, names: Sequence[str]) -> list[str]:
    """A state, one field a line."""
    return [f"{name.capitalize()}: {text}" for name, text in _fields(state, names)]


def verdict(result: Result, names: Sequence[str]) -> list[str]:
    winners = [names[seat] for seat in result.winners]
    if len(winners) > 1:
        won = f"{', '.join(winners[:-1])} and {winners[-1]} share the win."
    else:
        won = f"{winners[0] if winners else 'Nobody'} wins."
    if result.reason is not None:
        return [f"The match is ended early: {result.reason.rstrip('.')}.", won]
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, result.scores, strict=True))
    return [f"Final scores: {scores}.", won]


def _fields(record: Any, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    for field in record_of(type(record)).fields:
        value = getattr(record, field.name)
        is_seat = field.shape == Scalar(int, is_seat=True) and value in range(len(names))
        yield field.name.replace("_", " "), names[value] if is_seat else _text(value, names)


def _text(value: Any, names: Sequence[str]) -> str:
    if isinstance(value, (list, tuple, Pile, Hand)):
        return "[" + ", ".join(_text(item, names) for item in value) + "]"
    if isinstance(value, Mapping):
        return ", ".join(f"{_text(k, names)} {_text(v, names)}" for k, v in value.items())
    if attrs.has(type(value)) and not overrides(type(value), "__str__"):
        if isinstance(value, Tagged):
            return f"({describe(value, names)})"
        return "(" + ", ".join(f"{name} {text}" for name, text in _fields(value, names)) + ")"
    return "none" if value is None else str(value.value if isinstance(value, Enum) else value)
