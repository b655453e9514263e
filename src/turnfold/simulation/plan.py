"""What a run will play. Each match follows from the plan and its own index, and nothing else."""

import os
import pickle
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias

from turnfold.bots.lookup import Bot, maker_of
from turnfold.catalog import find_game
from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game
from turnfold.core.header import read_players
from turnfold.core.options import configure, options_data, read_count
from turnfold.core.rng import seed_text
from turnfold.watchdog import EndlessRule, Watchdog, read_seconds

_LONGEST_SEED = 900  # A match's seed adds its index, and must still be a seed.

Makers: TypeAlias = Callable[[str], Callable[[str], Bot]]


class Plan(NamedTuple):
    game: Game[Any]
    bots: tuple[str, ...]
    """By seat, in match 0."""
    seed: str
    rotate: bool
    max_steps: int
    rule_seconds: float

    def seed_of(self, index: int) -> str:
        return f"{self.seed}#{index}"  # With a dash or a slash, a spreadsheet would see a date.

    def lineup(self, index: int) -> tuple[str, ...]:
        shift = index % len(self.bots) if self.rotate else 0
        return self.bots[-shift:] + self.bots[:-shift]

    def seat_bots(self, index: int, makers: Makers = maker_of) -> list[Bot]:
        """Their seeds are hashed, so that they reveal nothing of the match's."""
        return [
            makers(name)(_digest("bot", self.seed_of(index), seat))
            for seat, name in enumerate(self.lineup(index))
        ]

    def file_name(self, index: int) -> str:
        """A name that only this match of this very run can have."""
        run = _digest(options_data(self.game), self.bots, self.seed, self.rotate, self.max_steps)
        return f"{self.game.name}-{run[:10]}-{index}.turnfold"

    def pickled(self) -> bytes:
        try:
            return pickle.dumps(self)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise SetupError(f"a worker cannot be sent the game: {error}") from None


def unpickle_plan(pickled: bytes) -> Plan:
    """A worker does this itself, so that it can say if it lacks the game or a bot."""
    plan: Plan = pickle.loads(pickled)
    plan.seat_bots(0)
    return plan


def make_plan(
    game: object,
    players: int | None,
    names: str | Sequence[str],
    seed: int | str | None,
    options: Mapping[str, Any] | None,
    rotate: bool,
    max_steps: int,
    rule_seconds: float,
) -> Plan:
    """Refuses now whatever would make every match fail."""
    rules = configure(find_game(game), {} if options is None else options)
    lineup = [names] if isinstance(names, str) else names
    if not isinstance(lineup, Sequence) or not lineup:
        raise SetupError(f"bots is a name or a list of names, not {brief(names)}")
    if players is None:
        enough = [count for count in rules.players if count >= len(lineup)]
        players = min(enough, default=max(rules.players))
    seats = len(read_players(rules, players))
    if len(lineup) > seats:
        raise SetupError(f"there are {len(lineup)} bots for {seats} seats")
    try:
        with Watchdog(rules, read_seconds(rule_seconds)):
            rules.empty(seats)
    except EndlessRule as error:
        raise SetupError(f"no match can start: {error.problem}") from None
    text = os.urandom(4).hex() if seed is None else seed_text(seed)
    if len(text) > _LONGEST_SEED:
        raise SetupError(f"the seed of a run has at most {_LONGEST_SEED} characters")
    max_steps = read_count("max_steps", max_steps)
    bots = (*lineup, *[lineup[-1]] * (seats - len(lineup)))
    plan = Plan(rules, bots, text, rotate, max_steps, rule_seconds)
    plan.seat_bots(0)
    return plan


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]
