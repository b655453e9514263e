"""Reading the files that people save or type, whichever tool last touched them."""

import codecs
import os
import re

from turnfold.core.codec.plain import DataError, too_large

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

_STRAY = r"""(?ix)
    \._.* | \.DS_Store | Icon\r                                 # macOS
    | (eh)?Thumbs\.db | desktop\.ini | .*:Zone\.Identifier      # Windows
    | \.directory                                               # KDE
    | .*~ | \.\#.* | \#.*\# | \..*\.sw[a-p] | ~\$.* | \.~.*     # Editors
    | \.turnfold-\w+\.tmp                                       # A write that was killed
"""


def is_stray(name: str) -> bool:
    """Whether this is a file that a system or an editor leaves beside the user's own."""
    return re.fullmatch(_STRAY, name) is not None


def read_at_most(path: str | os.PathLike[str], limit: int) -> bytes:
    """A file's bytes. One past the limit is refused unread. `OSError` is left to the caller."""
    with open(path, "rb") as file:
        chunks, size = [], os.fstat(file.fileno()).st_size
        if size <= limit:
            size = 0
            while size <= limit and (chunk := file.read(1 << 20)):  # A pipe has no size.
                chunks.append(chunk)
                size += len(chunk)
    if size > limit:
        raise too_large(limit)
    return b"".join(chunks)


def encoding_of(start: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, from a file's first four bytes. A byte-order mark is optional."""
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return encoding


def decode_text(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        raise DataError(f"byte {error.start} is not valid text; save the file as UTF-8") from None
