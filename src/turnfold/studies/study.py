"""A study and its lines. A line shares the steps before it, and all lines share one cache."""

import os
from collections.abc import MutableMapping
from typing import Any, Generic, TypeVar

from turnfold.core.errors import NotFound, SetupError, brief
from turnfold.core.match import Match, fork, is_sampled
from turnfold.core.rng import seed_text
from turnfold.core.seats import HOST
from turnfold.studies.notes import Notes
from turnfold.studies.samples import sampled_match

S = TypeVar("S")

MAX_LINES = 10_000


class Study(Generic[S]):
    """A copy of a match, with notes and what-if lines. It is for one thread at a time."""

    def __init__(self, match: Match[S]) -> None:
        if not isinstance(match, Match):
            raise SetupError(f"a study is of a match, from new or load, not of {brief(match)}")
        if is_sampled(match):
            raise SetupError("a study cannot start from a sampled line: branch from that line")
        self._lines: list[Line[S]] = []
        Line(self._lines, None, 0, fork(match))

    @property
    def main(self) -> "Line[S]":
        """The line that was played."""
        return self._lines[0]

    @property
    def lines(self) -> "tuple[Line[S], ...]":
        """The main line, and then the others in the order in which they were made."""
        return tuple(self._lines)

    def remove(self, line: "Line[S]") -> None:
        """Remove a line, and every line that branches from it."""
        if line is self.main or line not in self._lines:
            raise NotFound(f"{brief(line)} is not one of this study's what-if lines")
        gone = {line}
        for each in self._lines:
            if each.parent in gone:
                gone.add(each)
        self._lines[:] = [each for each in self._lines if each not in gone]

    def __repr__(self) -> str:
        return f"<Study of {self.main.match.game.name}, lines: {len(self._lines)}>"


class Line(Generic[S]):
    """One line of play in a study. Get one from `study.main` or `line.branch(index)`."""

    __slots__ = ("_lines", "_match", "_notes", "_parent", "_start")

    def __init__(
        self, lines: "list[Line[S]]", parent: "Line[S] | None", start: int, match: Match[S]
    ) -> None:
        self._lines, self._parent, self._start, self._match = lines, parent, start, match
        self._notes = Notes(match)
        lines.append(self)

    @property
    def match(self) -> Match[S]:
        """The line as a match, from the setup on. Playing on it changes no other line."""
        return self._match

    @property
    def notes(self) -> MutableMapping[int, str]:
        """A mutable mapping from a step's index to text. Replacing a step drops its note."""
        return self._notes

    @property
    def parent(self) -> "Line[S] | None":
        """The line that it branches from. The main line has none."""
        return self._parent

    @property
    def start(self) -> int:
        """The index of the last step that it shares with its parent. For the main line, 0."""
        parent = self._parent
        if parent is None or self.sampled != parent.sampled:
            return self._start
        return min(self._start, self._match.steps.shared_with(parent.match.steps) - 1)

    @property
    def sampled(self) -> bool:
        """Whether its hidden cards are a guess, since the study holds one viewer's copy."""
        return is_sampled(self._match)

    def branch(self, index: int, *, seed: int | str | None = None) -> "Line[S]":
        """A new line whose last step is this one.

        In one viewer's copy, it continues from a sample of the hidden cards. `seed` makes that
        sample repeatable.
        """
        there = self._match.at(index)
        index = len(there.steps) - 1
        if there.viewer is HOST:
            return add_line(self, index, fork(self._match, index + 1))
        main = self._lines[0]
        text = os.urandom(16).hex() if seed is None else seed_text(seed)
        return add_line(main, index, sampled_match(main.match, index, text))

    def __repr__(self) -> str:
        kind = "Sampled line" if self.sampled else "Line"
        name = f"{kind} from step {self.start}" if self._parent else "Main line"
        return f"<{name} to step {len(self._match.steps) - 1}>"


def line_numbered(study: Study[Any], number: int | None) -> Line[Any]:
    if not 0 <= (number := number or 0) < len(lines := study.lines):
        raise NotFound(f"there is no line {number}: the lines are 0 to {len(lines) - 1}")
    return lines[number]


def children_of(line: Line[Any]) -> list[Line[Any]]:
    return [each for each in line._lines if each.parent is line]  # noqa: SLF001


def add_line(parent: Line[Any], start: int, match: Match[Any]) -> Line[Any]:
    lines = parent._lines  # noqa: SLF001
    if parent not in lines:
        raise NotFound("this line has been removed from its study")
    if len(lines) >= MAX_LINES:
        raise SetupError(f"a study holds {MAX_LINES:,} lines at most")
    return Line(lines, parent, start, match)
