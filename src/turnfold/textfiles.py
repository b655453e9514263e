"""Reading the files that people save or type, whichever tool last touched them."""

import codecs
import os

from turnfold.core.plain import DataError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_at_most(path: str | os.PathLike[str], limit: int) -> bytes:
    """A file's bytes. One past the limit is refused unread. `OSError` is left to the caller."""
    with open(path, "rb") as file:
        chunks, size = [], os.fstat(file.fileno()).st_size
        if size <= limit:
            size = 0
            while size <= limit and (chunk := file.read(1 << 20)):  # A pipe tells no size.
                chunks.append(chunk)
                size += len(chunk)
    if size > limit:
        raise DataError(f"it is larger than the limit of {limit >> 20} MiB")
    return b"".join(chunks)


def decode_text(data: bytes) -> str:
    """Text from UTF-8 or UTF-16, with or without a byte-order mark."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise DataError(f"byte {error.start} is not valid text; save the file as UTF-8") from None
