"""JSON Patch (RFC 6902). A patch is made from two values alone, and so tells nothing more."""

import marshal
from collections.abc import Iterator
from typing import Any, TypeAlias

Operation: TypeAlias = dict[str, Any]


def patch(old: Any, new: Any) -> list[Operation]:
    """It uses `add`, `remove` and `replace`, and keeps the order of an object's keys."""
    return [*_operations(old, new, "")]


def _operations(old: Any, new: Any, path: str) -> Iterator[Operation]:
    if _is_same(old, new):
        return
    if type(old) is type(new) is dict and list(old) == list(new):
        for key in (key for key in new if old[key] is not new[key]):
            escaped = key.replace("~", "~0").replace("/", "~1")
            yield from _operations(old[key], new[key], f"{path}/{escaped}")
    elif type(old) is type(new) is list and old and new:
        yield from _list_operations(old, new, path)
    else:
        yield {"op": "replace", "path": path, "value": new}


def _list_operations(old: list[Any], new: list[Any], path: str) -> Iterator[Operation]:
    """Items come or go in one run, which ends where the two lists' common end begins."""
    common, shorter = 0, min(len(old), len(new))
    while len(old) != len(new) and common < shorter and _is_same(old[~common], new[~common]):
        common += 1
    for at in range(shorter - common):
        yield from _operations(old[at], new[at], f"{path}/{at}")
    for at in reversed(range(shorter - common, len(old) - common)):
        yield {"op": "remove", "path": f"{path}/{at}"}
    for at in range(shorter - common, len(new) - common):
        yield {"op": "add", "path": f"{path}/{at}", "value": new[at]}


def _is_same(old: Any, new: Any) -> bool:
    """To `==`, True is 1. Version 2 of `marshal` knows values alone, and is faster than `repr`."""
    if old is new or old != new:
        return old is new
    try:
        return marshal.dumps(old, 2) == marshal.dumps(new, 2)
    except ValueError:  # A subclass of a plain type.
        return repr(old) == repr(new)
