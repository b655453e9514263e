"""All output to a terminal passes through here, so that users' text stays text."""

import json
import os
import sys
import unicodedata
from typing import TextIO

_STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def say(line: str = "", style: str | None = None, file: TextIO | None = None) -> None:
    """Print one line. Control characters in it, line breaks too, are shown as escapes."""
    file = file or sys.stdout
    encoding = getattr(file, "encoding", None) or "utf-8"
    text = printable(line).encode(encoding, "backslashreplace").decode(encoding)
    if style and file.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb":
        text = f"\x1b[{_STYLES[style]}m{text}\x1b[0m"
    print(text, file=file)


def complain(message: str) -> None:
    say(f"turnfold: {message}", "red", sys.stderr)


def say_json(data: object) -> None:
    print(json.dumps(data, indent=2))  # As ASCII, which escapes every control character.


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_MARKS
