"""Finding ties, and settling those between Sites."""

from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

from turnfold import Task, choose
from turnfold.games.twisted_cryptids.actions import ChooseSite

T = TypeVar("T")


def with_most(items: Iterable[T], measure: Callable[[T], int]) -> list[T]:
    """The items that tie for the highest measure."""
    measured = [(measure(item), item) for item in items]
    most = max([amount for amount, _ in measured], default=0)
    return [item for amount, item in measured if amount == most]


def choose_site(sites: Iterable[int]) -> Generator[Task, Any, int]:
    action = yield from choose(map(ChooseSite, sites))
    return action.site
