"""All output to a terminal passes through here, so that users' text stays text."""

import io
import json
import os
import shutil
import sys
import textwrap
import unicodedata
from contextlib import suppress
from typing import TextIO

_STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_DIRECTION_MARKS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)


def say(
    line: str = "", style: str | None = None, file: TextIO | None = None, end: str = "\n"
) -> None:
    """Print one line. Control characters in it, line breaks too, are shown as escapes."""
    file = file or sys.stdout
    encoding = getattr(file, "encoding", None) or "utf-8"
    text = printable(line).encode(encoding, "backslashreplace").decode(encoding)
    if style and _takes_escapes(file) and not os.environ.get("NO_COLOR"):
        text = f"\x1b[{_STYLES[style]}m{text}\x1b[0m"
    print(text, file=file, end=end)


def wrapped(text: str, margin: int) -> list[str]:
    """Text broken between words, to fit beside a margin. Only a terminal has a width."""
    if not sys.stdout.isatty():
        return [text]
    return textwrap.wrap(printable(text), max(20, shutil.get_terminal_size().columns - margin))


def say_wrapped(text: str, style: str | None = None) -> None:
    for line in wrapped(text, 0):
        say(line, style)


def ask(prompt: str) -> str:
    """One line of input. `EOFError` means that there are no more."""
    say(prompt, "bold", end=" ")
    sys.stdout.flush()
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        sys.stdin.reconfigure(errors="replace")  # A bad byte is only a typo.
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise EOFError
    if not sys.stdin.isatty():
        say(line.strip())
    return line.strip()


def clear_screen() -> None:
    """Wipe the screen and what has scrolled off it, or else push it out of sight."""
    if _takes_escapes(sys.stdout):
        print("\x1b[H\x1b[2J\x1b[3J", end="")
    else:
        print("\n" * shutil.get_terminal_size().lines, end="")


def say_error(message: str) -> None:
    with suppress(OSError):
        sys.stdout.flush()  # Keeps the two streams in order when they go to one file.
    say(f"turnfold: {message}", "red", sys.stderr)


def say_json(data: object) -> None:
    print(json.dumps(data, indent=2))  # As ASCII, which escapes every control character.


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def _takes_escapes(file: TextIO) -> bool:
    return file.isatty() and os.environ.get("TERM") != "dumb"


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_MARKS
