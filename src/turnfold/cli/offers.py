"""What a seat is offered, as the lines of a menu. A form is one line, in place of its examples."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from turnfold.cli.menu import fitting, pick, show_menu
from turnfold.cli.terminal import say
from turnfold.core.choices.blanks import Between, Blank, OrderOf, Text
from turnfold.core.choices.forms import blanks_in, filled, fit
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.seats import Seat


class Picked(NamedTuple):
    action: Action
    """It may be a form."""
    typed: str = ""
    """What followed a form's first words, such as the number in "raise 300"."""


class Offers:
    """The optional actions are numbered after the legal ones, and shown apart."""

    def __init__(self, match: Match[Any], seat: Seat, *, only_optional: bool = False) -> None:
        self.legal = [] if only_optional else _entries(match.legal(seat), match.forms(seat))
        optional = _entries(match.optional(seat), match.forms(seat, optional=True))
        self.optional = [action for action in optional if action not in self.legal]
        self._actions = [*self.legal, *self.optional]
        self._labels = [match.label(action) for action in self._actions]

    def show(self) -> None:
        lines = [label + _range(it) for label, it in zip(self._labels, self._actions, strict=True)]
        count = len(self.legal)
        if self.legal:
            show_menu(lines[:count])
        if self.optional:
            say("Optional:", "dim")
            show_menu(lines[count:], first=count + 1)

    def pick(self, answer: str) -> Picked | None:
        """If the answer means no one choice, this says why."""
        if not fitting(self._labels, answer):
            begun = [
                Picked(action, typed)
                for action, label in zip(self._actions, self._labels, strict=True)
                if blanks_in(action) and (typed := _after_label(label, answer))
            ]
            least = min((len(each.typed) for each in begun), default=0)
            if len(best := [each for each in begun if len(each.typed) == least]) == 1:
                return best[0]  # The most of its label was typed.
        at = pick(self._labels, answer)
        return None if at is None else Picked(self._actions[at])


def _entries(actions: Sequence[Action], forms: Sequence[Action]) -> list[Action]:
    """Each form stands where its first example does. Blanks with one value are filled in."""
    if not forms:
        return list(actions)
    entries = [
        next((form for form in forms if isinstance(fit(action, [form]), Action)), action)
        for action in actions
    ]
    entries += [form for form in forms if not all(map(_has_one_value, blanks_in(form).values()))]
    return list(dict.fromkeys(map(_settled, entries)))


def _settled(action: Action) -> Action:
    blanks = blanks_in(action).items()
    values = {name: next(blank.values()) for name, blank in blanks if _has_one_value(blank)}
    return filled(action, values) if values else action


def _has_one_value(blank: Blank) -> bool:
    if isinstance(blank, OrderOf):
        return len(set(blank.items)) <= 1
    return not isinstance(blank, Text) and len([*islice(blank.values(), 2)]) == 1


def _range(action: Action) -> str:
    match [*blanks_in(action).values()]:
        case [Between(least, most)]:
            return f" ({least} to {most})"
    return ""


def _after_label(label: str, answer: str) -> str:
    """The rest of an answer that starts as the label does, up to the label's blank."""
    opening, blank, _ = label.partition("...")
    words = opening.casefold().replace(":", " ").split()
    rest = answer
    for word in words if blank else words[:1]:
        head, *tail = rest.split(maxsplit=1) or [""]
        if head.casefold().rstrip(":") != word:
            break
        rest = "".join(tail)
    return "" if rest == answer else rest
