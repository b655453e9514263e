"""What a run found."""

from typing import Any

from attrs import frozen

LOOPED = "looped"
"""The kind of failure that ends a run."""


@frozen
class Spread:
    mean: float
    deviation: float
    """The sample standard deviation."""
    lowest: float
    highest: float


@frozen
class Standing:
    """How a seat, a bot or a group did. One that held two seats in a match played twice."""

    played: int
    wins: int
    shared: int
    """How many of those wins were shared with another seat."""
    rate: float
    interval: tuple[float, float]
    """The 95% Wilson interval of the rate."""
    scores: Spread


@frozen
class Failure:
    index: int
    seed: str
    bots: tuple[str, ...]
    kind: str
    """One of "crashed", "capped", "looped" and "died"."""
    steps: int
    error: str
    path: str | None
    """Its save, up to the last good step."""


@frozen(repr=False)
class Results:
    """The fields of a report, from which its tables and its plot are made."""

    game: str
    players: int
    options: dict[str, Any]
    seed: str
    games: int
    """How many were asked for."""
    finished: int
    failed: int
    interrupted: bool
    seats: tuple[Standing, ...]
    bots: dict[str, Standing]
    groups: dict[str, dict[str, Standing]]
    length: Spread | None
    lengths: tuple[tuple[int, int], ...]
    """Each number of steps, with how many matches took that many."""
    score_gap: Spread | None
    """From the lowest score of a match to its highest."""
    actions: dict[str, int]
    events: dict[str, int]
    failures: tuple[Failure, ...]
    """The first hundred, and any that ended the run."""
