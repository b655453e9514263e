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
    """The game's name."""
    players: int
    """The player count."""
    options: dict[str, Any]
    """The game's options, as data."""
    seed: str
    """The run's seed."""
    games: int
    """How many matches were asked for."""
    finished: int
    """How many matches finished."""
    failed: int
    """How many matches failed."""
    interrupted: bool
    """Whether Ctrl-C stopped the run."""
    seats: tuple[Standing, ...]
    """A standing for each seat."""
    bots: dict[str, Standing]
    """A standing for each bot's name."""
    groups: dict[str, dict[str, Standing]]
    """A standing for each group, under each heading of the game's `groups`."""
    length: Spread | None
    """The spread of the steps in a match, not counting the setup, or `None` if none finished."""
    lengths: tuple[tuple[int, int], ...]
    """Each number of steps, with how many matches took that many."""
    score_gap: Spread | None
    """The spread of a match's highest score minus its lowest, or `None` if none finished."""
    actions: dict[str, int]
    """How often each type of action was played, including those that never were."""
    events: dict[str, int]
    """How often each type of event occurred, including those that never did."""
    failures: tuple[Failure, ...]
    """The first hundred matches that failed, and any that ended the run."""
