"""When the process is about to run out of open files, whoever holds the most gives some up."""

import sys
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from turnfold.server.limits import client_at

if sys.platform != "win32":
    import resource

_WANTED_FILES = 1 << 16
_SHARE = 0.75
"""Of the files. The rest are for the database, the bots, and connections that arrive at once."""


def allow_more_files() -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _WANTED_FILES if hard < 0 else min(hard, _WANTED_FILES)
        with suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def make_room(connections: Collection[Any], newcomer: object) -> None:
    """They are uvicorn's protocols, of HTTP and of WebSockets.

    Several are dropped at once, so that this is seldom needed. Those that have sent no request go
    first, the oldest of them first, and then those that are between two requests.
    """
    most = _most_connections()
    if len(connections) <= most:
        return
    by_address = defaultdict[str, list[Any]](list)
    for each in connections:
        if each is not newcomer and not each.transport.is_closing():
            by_address[client_at(each.client[0] if each.client else "")].append(each)
    if sum(map(len, by_address.values())) >= most:
        held = max(by_address.values(), key=len)
        held.sort(key=_worth)
        for each in held[: 1 + len(held) // 8]:
            each.transport.abort()


def _worth(connection: Any) -> tuple[int, float]:
    timer = getattr(connection, "timeout_keep_alive_task", None)
    return (2, 0.0) if timer is None else (connection.cycle is not None, timer.when())


def _most_connections() -> float:
    if sys.platform != "win32" and (soft := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) > 0:
        return soft * _SHARE
    return _WANTED_FILES
