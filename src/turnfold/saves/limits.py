"""The limits on a step and a header, measured on the data, so that they hold in every format."""

import json
from typing import Any

from turnfold.core.codec.plain import MAX_DEPTH, MAX_ITEM_BYTES, DataError, too_deep, too_large

MAX_SAVE_BYTES = 256 << 20

MAX_HEADER_BYTES = 2 * MAX_ITEM_BYTES
"""Room for a card set of the largest size, and for all the rest."""

MAX_PLAYERS = 1000
"""In a save whose number of players the game does not offer."""

MAX_OPTION_SUM = 1_000_000
"""Of the whole numbers in a saved option that the game refuses. Any of them may count cards."""

# Lenient, so that a wrong value is left to the decoders, which can name its field.
_encode = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), skipkeys=True, default=lambda _: None
).encode


def measure(data: Any, limit: int = MAX_ITEM_BYTES, depth: int = MAX_DEPTH) -> int:
    """The bytes that data takes as compact JSON. Refuses what is too large or too deep."""
    try:
        text = _encode(data)
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        raise DataError("it holds a huge number, or itself") from None
    size = len(text.encode(errors="surrogatepass"))
    if size > limit:
        raise too_large(limit)
    if text.count("[") + text.count("{") > depth and _is_deeper(data, depth):
        raise too_deep()
    return size


def _is_deeper(data: Any, depth: int) -> bool:
    level = [data]
    for _ in range(depth):
        level = [
            item
            for outer in level
            for item in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(item, (dict, list, tuple))
        ]
    return bool(level)
