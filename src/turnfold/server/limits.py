"""How many matches one address may create, and how many optional actions one seat may take."""

import math
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Hashable
from ipaddress import IPv6Address

from starlette.requests import HTTPConnection

from turnfold.core.codec.plain import as_int
from turnfold.core.errors import SetupError, brief
from turnfold.server.problems import RateLimited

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
