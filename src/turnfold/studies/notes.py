"""A line's notes. Each is kept with its step, so that none is left on another move."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from turnfold.core.codec.plain import DataError, as_int, check_text
from turnfold.core.errors import NotFound, SetupError, brief
from turnfold.core.match import Match
from turnfold.core.records import Step

MAX_NOTE = 100_000
"""In characters. However they are escaped, they are within the limit of a save's entry."""


class Notes(MutableMapping[int, str]):
    __slots__ = ("_match", "_notes")

    def __init__(self, match: Match[Any]) -> None:
        self._match = match
        self._notes: dict[int, tuple[Step, str]] = {}

    def __getitem__(self, index: int) -> str:
        step, text = self._notes[index]
        if self._step(step.index) is not step:
            raise KeyError(index)
        return text

    def __setitem__(self, index: int, text: str) -> None:
        if (step := self._step(as_int(index))) is None:
            last = len(self._match.steps) - 1
            raise NotFound(f"there is no step {brief(index)}: the steps are 0 to {last}")
        if not isinstance(text, str) or len(text) > MAX_NOTE:
            raise SetupError(f"a note is text of up to {MAX_NOTE:,} characters, not {brief(text)}")
        try:
            self._notes[step.index] = step, check_text(str.__str__(text))
        except DataError as error:
            raise SetupError(f"the note {error}") from None

    def __delitem__(self, index: int) -> None:
        if index not in self:
            raise KeyError(index)
        del self._notes[index]

    def __iter__(self) -> Iterator[int]:
        return iter([index for index in sorted(self._notes) if index in self])

    def __len__(self) -> int:
        return sum(index in self for index in self._notes)

    def __repr__(self) -> str:
        return repr(dict(self))

    def _step(self, index: object) -> Step | None:
        """One that has been played, or that redo would bring back."""
        steps = self._match.steps
        if type(index) is not int or not 0 <= index < steps.total:
            return None
        return steps.between(index, index + 1)[0]
