"""How many matches one address may create."""

import math
import time
from collections import OrderedDict, deque
from ipaddress import IPv6Address

from turnfold.core.codec.plain import as_int
from turnfold.core.errors import SetupError, brief
from turnfold.server.problems import RateLimited

_WINDOW = 60.0


class RateLimit:
    """At most so many in any minute. An address is forgotten a minute after its last."""

    def __init__(self, a_minute: int) -> None:
        if type(a_minute := as_int(a_minute)) is not int or a_minute < 0:
            raise SetupError(f"the rate limit is a number, 0 or more, not {brief(a_minute)}")
        self._most = a_minute
        self._recent: OrderedDict[str, deque[float]] = OrderedDict()

    def admit(self, address: str) -> None:
        if not self._most:
            return
        now, recent, client = time.monotonic(), self._recent, _client(address)
        while recent and next(iter(recent.values()))[-1] <= now - _WINDOW:
            recent.popitem(last=False)
        times = recent.setdefault(client, deque(maxlen=self._most))
        if len(times) == self._most and (wait := math.ceil(times[0] + _WINDOW - now)) > 0:
            error = RateLimited(
                f"one address may create {self._most} matches a minute: try again in {wait} s"
            )
            error.retry_after = wait
            raise error
        times.append(now)
        recent.move_to_end(client)


def _client(address: str) -> str:
    """One household has a whole IPv6 /64 to choose from."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
