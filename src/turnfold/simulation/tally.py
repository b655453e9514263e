"""Running totals. Matches are added in order, so even the rounding follows from the seed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import inf, sqrt

from turnfold.core.codec.shapes import Record
from turnfold.core.options import options_data
from turnfold.core.records import MatchEnded
from turnfold.core.spec import spec_of
from turnfold.simulation.plan import Plan
from turnfold.simulation.playing import Finished
from turnfold.simulation.report import Report
from turnfold.simulation.results import LOOPED, Failure, Spread, Standing

_FAILURES_LISTED = 100
_Z = 1.959964


def wilson(rate: float, trials: int) -> tuple[float, float]:
    """The 95% interval of a proportion."""
    correction = _Z * _Z / trials
    middle = (rate + correction / 2) / (1 + correction)
    margin = _Z * sqrt((rate * (1 - rate) + correction / 4) / trials) / (1 + correction)
    return max(0.0, min(rate, middle - margin)), min(1.0, max(rate, middle + margin))


class _Moments:
    """Welford's running mean and variance."""

    def __init__(self) -> None:
        self.count = 0
        self._mean = self._squares = 0.0
        self._lowest, self._highest = inf, -inf

    def add(self, value: float) -> None:
        self.count += 1
        change = value - self._mean
        self._mean += change / self.count
        self._squares += change * (value - self._mean)
        self._lowest, self._highest = min(self._lowest, value), max(self._highest, value)

    def spread(self) -> Spread:
        deviation = sqrt(self._squares / max(self.count - 1, 1))
        return Spread(self._mean, deviation, self._lowest, self._highest)


class _Totals:
    """Those of one seat, bot or group."""

    def __init__(self) -> None:
        self.matches = self._wins = self._shared = 0
        self._scores = _Moments()

    def add(self, ending: Finished, seat: int) -> None:
        self._scores.add(ending.scores[seat])
        if seat in ending.winners:
            self._wins += 1
            self._shared += len(ending.winners) > 1

    def standing(self) -> Standing:
        played = self._scores.count
        rate = self._wins / played
        # Two seats in one match are not two independent trials, so only matches are counted.
        interval = wilson(rate, self.matches)
        return Standing(played, self._wins, self._shared, rate, interval, self._scores.spread())


class _Breakdown:
    """Totals by seat, by bot, or by the groups under one heading."""

    def __init__(self) -> None:
        self._totals: dict[str, _Totals] = defaultdict(_Totals)

    def add(self, names: Sequence[str], ending: Finished) -> None:
        for seat, name in enumerate(names):
            self._totals[name].add(ending, seat)
        for name in set(names):
            self._totals[name].matches += 1

    def standings(self) -> dict[str, Standing]:
        return {name: each.standing() for name, each in self._totals.items()}


class Tally:
    def __init__(self, plan: Plan) -> None:
        self.tags: Counter[str] = Counter()
        self._plan = plan
        self._seat_names = [str(seat) for seat in range(len(plan.bots))]
        self._seats, self._bots = _Breakdown(), _Breakdown()
        self._groups: dict[str, _Breakdown] = defaultdict(_Breakdown)
        self._length, self._gap = _Moments(), _Moments()
        self._lengths: Counter[int] = Counter()
        self._failed = 0
        self._failures: list[Failure] = []

    @property
    def count(self) -> int:
        """The matches so far, which is the index of the next."""
        return self._length.count + self._failed

    def add(self, ending: Finished | Failure) -> None:
        if isinstance(ending, Failure):
            self._failed += 1
            if self._failed <= _FAILURES_LISTED or ending.kind == LOOPED:
                self._failures.append(ending)
            return
        self._seats.add(self._seat_names, ending)
        self._bots.add(self._plan.lineup(self.count), ending)
        for title, names in ending.groups.items():
            self._groups[title].add(names, ending)
        self._gap.add(max(ending.scores) - min(ending.scores))
        self._lengths[ending.steps] += 1
        self._length.add(ending.steps)

    def report(self, games: int) -> Report:
        game, finished = self._plan.game, self._length.count
        spec = spec_of(type(game))
        return Report(
            game=game.name,
            players=len(self._plan.bots),
            options=options_data(game),
            seed=self._plan.seed,
            games=games,
            finished=finished,
            failed=self._failed,
            interrupted=self.count < games and all(it.kind != LOOPED for it in self._failures),
            seats=tuple(self._seats.standings().values()),
            bots=self._bots.standings(),
            groups={
                title: dict(sorted(each.standings().items()))
                for title, each in self._groups.items()
            },
            length=self._length.spread() if finished else None,
            lengths=tuple(sorted(self._lengths.items())),
            score_gap=self._gap.spread() if finished else None,
            actions=self._counts(spec.actions),
            events=self._counts(spec.events),
            failures=tuple(self._failures),
        )

    def _counts(self, records: Iterable[Record]) -> dict[str, int]:
        """The commonest first. One that never happened is listed too, with 0."""
        tags = sorted(str(record.tag) for record in records if record.cls is not MatchEnded)
        return dict(Counter({tag: self.tags[tag] for tag in tags}).most_common())
