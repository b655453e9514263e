"""A game whose one event holds every kind of value, and what the tests of saves share."""

import io
import json
from enum import Enum
from typing import Literal

import msgpack
from attrs import define, frozen

import turnfold
from turnfold import Action, Event, Game, Result, Seat, Tagged
from turnfold.saves.binary.format import write
from turnfold.saves.binary.frames import framed
from turnfold.saves.writing import Contents
from turnfold.testing import play_out

FORMATS = ("binary", "json")


class Colour(Enum):
    RED = "red"
    ONE = 1


class Shape(Tagged): ...


@frozen
class Dot(Shape): ...


@frozen
class Box(Shape):
    owner: Seat
    inside: tuple[Shape, ...] = ()


@frozen
class Label:
    text: str
    owners: tuple[Seat, ...] = ()


@frozen
class Note(Action): ...


@frozen
class Noted(Event):
    value: bool | int | float | str | None = None
    weight: float = 0.5
    colour: Colour = Colour.RED
    size: Literal["s", 2] = "s"
    pair: tuple[Seat, str] = (0, "")
    grid: tuple[tuple[tuple[int, ...], ...], ...] = ()
    labels: tuple[Label, ...] = ()
    shape: Shape | None = None

    def apply(self, book):
        book.count += 1


@define
class Book:
    count: int = 0


NOTES = (
    *map(Noted, (1, True, 1.0, 0, False, 0.0, -0.0, "1", None, 2**53 - 1, 1 - 2**53, 1e-7)),
    *map(Noted, ("", "é" * 64, "😀" * 65, 'a\0"\\\n\u2028', "x" * 3000)),
    Noted(weight=2.0, colour=Colour.ONE, size=2, pair=(1, "b"), grid=(((1, 2), ()), ())),
    Noted(weight=1.2345e18, labels=(Label("a", (0, 1)), Label("y" * 70))),
    Noted(shape=Box(1, (Dot(), Box(0)))),
)


class Notebook(Game[Book]):
    name = "notebook"
    players = (2,)
    parts = (Note, Noted)
    version = 3

    def __init__(self, notes=NOTES):
        self._notes = notes

    def empty(self, players):
        return Book()

    def setup(self, book, rng):
        return ()

    def to_act(self, book):
        return [book.count % 2] if book.count < len(self._notes) else []

    def legal(self, book, seat):
        return [Note()]

    def decide(self, book, seat, action, rng):
        yield self._notes[book.count]

    def result(self, book):
        return Result.highest([1.5, 2])


def notebook(*notes, **terms):
    return play_out(turnfold.new(Notebook(notes or NOTES), 2, seed=1, **terms))


def critters(last=None, **terms):
    match = play_out(turnfold.new("crispy-critters", ["Ann", "Bö", "Cy"], seed=5, **terms))
    return match if last is None else match.at(last)


def data_of(match, **viewer):
    return json.loads(turnfold.dumps(match, "json", **viewer))


def frames_of(save):
    """Each frame of a binary save, as the offset of its end and the array that it holds."""
    stream = msgpack.Unpacker(io.BytesIO(save))
    stream.skip()
    stream.skip()
    return [(stream.tell(), msgpack.unpackb(frame[:-4])) for frame in stream]


def forged(save, change):
    """A binary save with its arrays changed in place by a function, and sound checksums."""
    arrays = [array for _, array in frames_of(save)]
    change(arrays)
    return framed(arrays)


def as_binary(data):
    """The data of a JSON save in the binary format, unchecked."""
    header = dict(data)
    played, redo = header.pop("steps"), header.pop("redo")
    steps = map(dict, played + redo)
    return write(Contents(header, steps, len(played), len(played) + len(redo)))


def show(match):
    """Look at a match in every way that needs no rules."""
    owner = match.header.viewer
    seats = range(len(match.players)) if owner == "host" else [owner] * isinstance(owner, int)
    for viewer in (*seats, turnfold.SPECTATOR):
        list(match.game.draw(match.view(viewer), viewer, match.players))
        for step in match.log(viewer):
            match.narrate(step, viewer)
    turnfold.dumps(match)
