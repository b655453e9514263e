"""Plain words for a game that supplies none of its own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

import attrs

from turnfold.core.codec.shapes import Scalar, Shape, overrides, record_of
from turnfold.core.codec.traversal import parts, walk
from turnfold.core.memo import memo
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Result, Tagged
from turnfold.core.secrecy.hidden import HIDDEN

_FEW = 6


def title_of(game: Any) -> str:
    return str(game.title or game.name.replace("-", " ").title())


def summary_of(game: object) -> str:
    """The first line of its docstring."""
    return (type(game).__doc__ or "").strip().partition("\n")[0]


def paragraphs_of(game: object) -> list[str]:
    """Those of its docstring, each on one line."""
    paragraphs = re.split(r"\n\s*\n", type(game).__doc__ or "")
    return [" ".join(paragraph.split()) for paragraph in paragraphs if paragraph.strip()]


def describe(record: Any, names: Sequence[str]) -> str:
    """An action or an event, such as "Card drawn: Ann, card ?"."""
    title = record.tag.replace("_", " ").capitalize()
    details = _details(record, names)
    return f"{title}: {details}" if details else str(title)


def describe_item(record: Any, field: str, item: Any, names: Sequence[str]) -> str:
    """One of the things that a field of this record may hold."""
    return _text(item, names, names if field in _fields_of_seats(type(record)) else ())


def outline(state: Any, names: Sequence[str]) -> list[str]:
    """A state, one field a line."""
    return [f"{name.capitalize()}: {text}" for name, text in _fields(state, names)]


def result_sentences(result: Result, names: Sequence[str]) -> list[str]:
    winners = [names[seat] for seat in result.winners]
    if len(winners) > 1:
        won = f"{', '.join(winners[:-1])} and {winners[-1]} share the win."
    else:
        won = f"{winners[0] if winners else 'Nobody'} wins."
    scores = ", ".join(
        f"{score} for {name}" for name, score in zip(names, result.scores, strict=True)
    )
    if result.reason is None:
        return [f"Final scores: {scores}.", won]
    ended = f"The match is ended early: {result.reason.rstrip('.')}."
    return [f"{ended} Final scores: {scores}." if any(result.scores) else ended, won]


@lru_cache(1024)
def distinct_names(players: tuple[str, ...]) -> tuple[str, ...]:
    """The players' names, with the seat added to each that looks like another."""
    from unicodedata import category, normalize

    def clashes(names: Sequence[str]) -> list[bool]:
        visible = ("".join(char for char in name if category(char) != "Cf") for name in names)
        looks = [normalize("NFKC", name).split() for name in visible]
        return [looks.count(look) > 1 for look in looks]

    marked = tuple(f"{name} (seat {seat})" for seat, name in enumerate(players))
    names = [marked[at] if clash else players[at] for at, clash in enumerate(clashes(players))]
    return marked if any(clashes(names)) else tuple(names)


def _fields(record: Any, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    of_seats = _fields_of_seats(type(record))
    for field in record_of(type(record)).fields:
        seats = names if field.name in of_seats else ()
        yield field.name.replace("_", " "), _text(getattr(record, field.name), names, seats)


def _details(record: Any, names: Sequence[str]) -> str:
    """A player's name needs no "seat" before it."""
    fields = _fields(record, names)
    return ", ".join(text if name == "seat" else f"{name} {text}" for name, text in fields)


@memo
def _fields_of_seats(cls: type) -> frozenset[str]:
    fields = record_of(cls).fields
    return frozenset(field.name for field in fields if _holds_only_seats(field.shape))


def _holds_only_seats(shape: Shape) -> bool:
    ends = [part for part in walk(shape) if not parts(part) and part != Scalar(type(None))]
    return all(isinstance(part, Scalar) and part.is_seat for part in ends)


def _text(value: Any, names: Sequence[str], seats: Sequence[str]) -> str:
    """`seats` is the names again if every number in this value is a seat, and otherwise empty."""
    if type(value) is int and 0 <= value < len(seats):
        return seats[value]
    if isinstance(value, (list, tuple, Pile, Hand)):
        if len(value) > _FEW and all(item == HIDDEN for item in value):
            return f"[{len(value)} hidden]"
        return "[" + ", ".join(_text(item, names, seats) for item in value) + "]"
    if isinstance(value, Mapping):
        return ", ".join(" ".join(_text(x, names, seats) for x in pair) for pair in value.items())
    if attrs.has(type(value)) and not overrides(type(value), "__str__"):
        return f"({(describe if isinstance(value, Tagged) else _details)(value, names)})"
    return "none" if value is None else str(value.value if isinstance(value, Enum) else value)
