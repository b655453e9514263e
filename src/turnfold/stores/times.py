"""Times are aware in Python, and whole microseconds since 1970 in a database."""

import time
from datetime import UTC, datetime, timedelta

from turnfold.core.errors import StoreError, brief

_EPOCH = datetime.fromtimestamp(0, UTC)
_TICK = timedelta(microseconds=1)


def now() -> int:
    return time.time_ns() // 1000


def to_datetime(ticks: int) -> datetime:
    return _EPOCH + ticks * _TICK


def optional_datetime(ticks: int | None) -> datetime | None:
    return None if ticks is None else to_datetime(ticks)


def to_ticks(moment: datetime) -> int:
    return (moment - _EPOCH) // _TICK


def read_time(name: str, given: object) -> int:
    if not isinstance(given, datetime) or given.utcoffset() is None:
        raise StoreError(
            f"{name} is a datetime with a time zone, such as datetime.now(UTC), not {brief(given)}"
        )
    return to_ticks(given)
