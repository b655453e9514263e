"""How often one client may do something, and how much of its work may wait."""

import math
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from functools import partial
from ipaddress import IPv6Address

from starlette.requests import HTTPConnection

from turnfold.api.problems import RateLimited
from turnfold.core.codec.plain import as_int
from turnfold.core.errors import SetupError, brief

MAX_WAITING_BYTES = 32 << 20
MAX_ALL_WAITING_BYTES = 512 << 20
_REQUEST_BYTES = 32 << 10
"""What a request counts for besides its body. So 1,024 may wait."""
_WINDOW = 60.0


class RateLimit:
    """At most so many in any minute. A client is forgotten a minute after its last."""

    def __init__(self, a_minute: int, rule: str) -> None:
        """`rule` says what is limited, with `{}` for the number."""
        if type(a_minute := as_int(a_minute)) is not int or a_minute < 0:
            raise SetupError(f"the rate limit is a number, 0 or more, not {brief(a_minute)}")
        self._most = a_minute
        self._rule = rule.format(a_minute)
        self._lock = threading.Lock()
        self._recent: OrderedDict[Hashable, deque[float]] = OrderedDict()

    def admit(self, client: Hashable) -> None:
        if self._most:
            with self._lock:
                self._count(client)

    def _count(self, client: Hashable) -> None:
        now, recent = time.monotonic(), self._recent
        while recent and next(iter(recent.values()))[-1] <= now - _WINDOW:
            recent.popitem(last=False)
        times = recent.setdefault(client, deque(maxlen=self._most))
        if len(times) == self._most and (wait := math.ceil(times[0] + _WINDOW - now)) > 0:
            error = RateLimited(f"{self._rule} a minute: try again in {wait} s")
            error.retry_after = wait
            raise error
        times.append(now)
        recent.move_to_end(client)


class Backlog:
    """The long requests that wait. They stay in memory even if their clients have gone."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sizes: dict[Hashable, int] = {}
        self._total = 0

    def admit(self, client: Hashable, body_size: int) -> Callable[[], None]:
        """Call what this returns once the request is done."""
        size = _REQUEST_BYTES + body_size
        with self._lock:
            own = self._sizes.get(client, 0)
            is_full = self._total + size > MAX_ALL_WAITING_BYTES
            if own and (is_full or own + size > MAX_WAITING_BYTES):
                raise RateLimited("too many of your long requests are waiting: try again later")
            self._sizes[client], self._total = own + size, self._total + size
        return partial(self._release, client, size)

    def _release(self, client: Hashable, size: int) -> None:
        with self._lock:
            self._total -= size
            if left := self._sizes.pop(client) - size:
                self._sizes[client] = left


def address_of(connection: HTTPConnection) -> str:
    return client_at(connection.client.host if connection.client else "")


def client_at(address: str) -> str:
    """One household has a whole IPv6 /64 to choose from."""
    if ":" not in address:
        return address
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
