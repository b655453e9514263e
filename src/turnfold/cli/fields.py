"""One blank of a form in the terminal: how it is asked for, and how an answer is read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from turnfold.cli.menu import show_menu
from turnfold.core.choices.blanks import Between, Blank, OrderOf, SomeOf, Text, span_text
from turnfold.core.errors import brief
from turnfold.core.records import Action
from turnfold.core.wording import describe_item

_NUMBER = re.compile(r"[+-]?([0-9]+|[0-9]{1,3}(,[0-9]{3})+)")
_ONLY_NUMBERS = re.compile("[0-9][0-9, ]*")
_UNDECODED = re.compile("[\ufffd\ud800-\udfff]")
_MOST_DIGITS = 100


class BadAnswer(Exception):
    """Its message says what is wrong with the answer."""


class Field:
    instruction: str
    """What to type, with the bounds."""

    def show(self) -> None:
        """Print whatever an answer may refer to."""

    def read(self, answer: str) -> Any:
        """The value as the rules get it. Raises `BadAnswer`."""
        raise NotImplementedError

    def takes(self, answer: str) -> bool:
        """Whether the answer is for this field, though it may look like a command."""
        return False


def field_for(form: Action, name: str, blank: Blank, names: Sequence[str]) -> Field:
    if isinstance(blank, Between):
        return _Number(blank)
    if isinstance(blank, Text):
        return _Line(blank)
    assert isinstance(blank, (SomeOf, OrderOf))
    return _Items(blank, [describe_item(form, name, item, names) for item in blank.items])


class _Number(Field):
    def __init__(self, blank: Between) -> None:
        self._blank = blank
        self.instruction = f"Type {blank.bounds}."

    def read(self, answer: str) -> int:
        if not _NUMBER.fullmatch(answer):
            raise BadAnswer(f"{brief(answer, 30)} is not a whole number in the digits 0 to 9.")
        if len(answer) > _MOST_DIGITS:
            raise BadAnswer("That has too many digits.")
        number = int(answer.replace(",", ""))
        if self._blank.fitted(number) is None:
            raise BadAnswer(f"That is too {'low' if number < self._blank.least else 'high'}.")
        return number


class _Line(Field):
    def __init__(self, blank: Text) -> None:
        self._blank = blank
        empty = ', or "" for none' * (blank.least <= 0)
        self.instruction = f"Type {span_text(max(blank.least, 1), blank.most)} characters{empty}."

    def read(self, answer: str) -> str:
        if answer == '""' and self._blank.least <= 0:
            return ""
        if _UNDECODED.search(answer):
            raise BadAnswer("That has bytes which are not text in this terminal's encoding.")
        if not self._blank.least <= len(answer) <= self._blank.most:
            raise BadAnswer(f"That has {len(answer)} character{'s' * (len(answer) != 1)}.")
        if self._blank.fitted(answer) is None:
            raise BadAnswer("That has a control character, such as a tab or an arrow key.")
        return answer

    def takes(self, answer: str) -> bool:
        return True


class _Items(Field):
    """Items are picked by name or by their number in a list.

    Where a name is itself a number, as that of a die is, the list's numbers are written "#1".
    """

    def __init__(self, blank: SomeOf | OrderOf, names: list[str]) -> None:
        self._blank, self._names = blank, names
        self._mark = "#" * any(map(_ONLY_NUMBERS.fullmatch, names))
        self._by_words: dict[tuple[str, ...], list[Any]] = {}
        for name, item in dict.fromkeys(zip(names, blank.items, strict=True)):
            self._by_words.setdefault(_words(name.casefold()), []).append(item)
        how = "by name, or by number as in #1" if self._mark else "by name or by number"
        if isinstance(blank, OrderOf):
            self.instruction = f"Type all {len(names)} of these in the order that you want, {how}."
        else:
            none = ", or type none" * (blank.least == 0)
            count = span_text(max(blank.least, 1), blank.most)
            self.instruction = f"Type {count} of these on one line, {how}{none}."

    def show(self) -> None:
        show_menu(self._names, mark=self._mark)

    def read(self, answer: str) -> tuple[Any, ...]:
        items, words = self._blank.items, _words(answer.casefold())
        if set(words) == {","}:
            raise BadAnswer("That names nothing.")
        if words in (("none",), ("all",)) and words not in self._by_words:
            chosen = items if words == ("all",) else ()
        else:
            chosen = tuple(self._named(answer.casefold()))
        for item in Counter(chosen) - Counter(items):
            name, copies = self._names[items.index(item)], items.count(item)
            raise BadAnswer(
                f"The list has {name} only {f'{copies} times' if copies > 1 else 'once'}."
            )
        if (value := self._blank.fitted(chosen)) is None:
            raise BadAnswer(f"You chose {len(chosen) or 'none'}.")
        return value

    def takes(self, answer: str) -> bool:
        words = _words(answer.casefold())
        return any(name and words[: len(name)] == name for name in self._by_words)

    def _named(self, answer: str) -> Iterator[Any]:
        """A longer name comes first, so "gold mine" is one item, and "gold, mine" is two."""
        words = _words(answer)
        items, longest = self._blank.items, max(map(len, self._by_words))
        numbered = {f"{self._mark}{at}": item for at, item in enumerate(items, 1)}
        at = 0
        while at < len(words):
            if words[at] == ",":
                at += 1
                continue
            runs = (words[at : at + size] for size in range(longest, 0, -1))
            if name := next((run for run in runs if run in self._by_words), None):
                item, *others = self._by_words[name]
                if others:
                    raise BadAnswer(f"Several are called {brief(' '.join(name))}: use the numbers.")
                yield item
            elif words[at].rstrip(".") in numbered:
                yield numbered[words[at].rstrip(".")]
            else:
                raise BadAnswer(f"{brief(words[at], 30)} is not in the list.")
            at += len(name) if name else 1


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " , ").split())
