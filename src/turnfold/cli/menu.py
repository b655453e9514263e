"""The choices on offer, as a numbered list, and what a person's answer picks from it."""

import re
import shutil
from collections.abc import Sequence

from turnfold.cli.terminal import say

_SHORT_LIST = 10


def show_menu(labels: Sequence[str], first: int = 1, mark: str = "") -> None:
    """A long list is set in columns, so that the table above it stays on the screen."""
    items = [_item(f"{mark}{number}", label) for number, label in enumerate(labels, first)]
    width = max(map(len, items)) + 1
    columns = max(1, shutil.get_terminal_size().columns // width) if len(items) > _SHORT_LIST else 1
    rows = -(-len(items) // columns)
    for row in range(rows):
        say("".join(item.ljust(width) for item in items[row::rows]).rstrip(), "cyan")


def pick(labels: Sequence[str], answer: str) -> int | None:
    """The index of the one choice that the answer means. If there is none, this says why."""
    found = fitting(labels, answer)
    if len(found) == 1:
        return found[0]
    if found:
        say("Which one?", "yellow")
        for at in found:
            say(_item(str(at + 1), labels[at]), "cyan")
    else:
        numbers = f"a number from 1 to {len(labels)}" if len(labels) > 1 else "1"
        say(f"That is not a choice. Type {numbers}, or help.", "yellow")
    return None


def fitting(labels: Sequence[str], answer: str) -> list[int]:
    """The indexes of the choices that the answer could mean."""
    wanted = _words(answer)
    if not any(char.isalpha() for char in answer):  # A bare number is never read as a word.
        return [at for at in range(len(labels)) if answer.rstrip(".") == str(at + 1)]
    exact = [at for at, label in enumerate(labels) if _words(label) == wanted]
    return exact or [at for at, label in enumerate(labels) if {*wanted} <= {*_words(label)}]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _item(number: str, label: str) -> str:
    return f"{number:>4}. {label}"
