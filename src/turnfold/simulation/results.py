"""What a run found."""

from typing import Any

from attrs import frozen

LOOPED = "looped"
"""The kind of failure that ends a run."""


@frozen
class Spread:
    """Summary statistics of one quantity."""

    mean: float
    """The arithmetic mean."""
    deviation: float
    """The sample standard deviation."""
    lowest: float
    """The minimum."""
    highest: float
    """The maximum."""


@frozen
class Standing:
    """How a seat, a bot or a group did."""

    played: int
    """How many seats it held. A bot in two seats of one match played twice."""
    wins: int
    """How many of those won."""
    shared: int
    """How many of those wins were shared with another seat."""
    rate: float
    """`wins / played`. With shared wins, the rates add up to more than 1."""
    interval: tuple[float, float]
    """The 95% Wilson interval of the rate.

    It counts each match once, since the seats in one match are not independent.
    """
    scores: Spread
    """The spread of its scores."""


@frozen
class Failure:
    """A match that did not finish."""

    index: int
    """Its number in the run, from 0."""
    seed: str
    """Its seed."""
    bots: tuple[str, ...]
    """The bots' names, by seat."""
    kind: str
    """One of "crashed", "capped", "looped" and "died"."""
    steps: int
    """How many steps were played."""
    error: str
    """What went wrong."""
    path: str | None
    """The path of its save, which goes up to the last good step, or `None` if there is no save."""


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
