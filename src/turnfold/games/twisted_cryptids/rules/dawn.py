"""Dawn: one effect of an Event. The First Player settles ties, equal routes and remainders.

Its Sites and its groups are all fixed before anybody moves, so no Human moves twice.
"""

from collections.abc import Iterable

from attrs import frozen

from turnfold import Rng, Seat
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.cards import Drift, Flavor, Landmark, Way, Where, distances
from turnfold.games.twisted_cryptids.rules.agenda import SiteQuestion, with_most
from turnfold.games.twisted_cryptids.table import Table, Work


def sites_at(table: Table, where: Where | None, flavor: Flavor) -> list[int]:
    """The Sites that fit. "Fewest" counts empty ones, and the Sinkhole's is never chosen."""
    sites = table.open_sites()
    match where:
        case Landmark.MOST_HUMANS:
            return with_most(sites, table.population)
        case Landmark.FEWEST_HUMANS:
            return with_most(sites, lambda site: -table.population(site))
        case Landmark.MOST_OF_FLAVOR:
            return with_most(sites, lambda site: table.humans[site][flavor])
        case Landmark.FEWEST_OF_FLAVOR:
            return with_most(sites, lambda site: -table.humans[site][flavor])
    return [site for site in sites if table.sites[site].name == where]


def group(table: Table, drift: Drift, source: int | None) -> int:
    """How many Humans set out from here."""
    there = table.crowd(source)[drift.flavor]
    return there if drift.count == "all" else min(there, drift.count)


@frozen
class PickSource(SiteQuestion):
    """Among tied Sites, one from which the most can be moved."""

    seat: Seat
    drift: Drift

    def sites(self, table: Table) -> list[int]:
        drift = self.drift
        targets = sites_at(table, drift.target, drift.flavor)
        able = [
            site
            for site in sites_at(table, drift.source, drift.flavor)
            if group(table, drift, site) and (drift.target is None or set(targets) - {site})
        ]
        return with_most(able, lambda site: group(table, drift, site))

    def chosen(self, table: Table, site: int) -> Work:
        return self._set_out(table, [site])

    def run(self, table: Table, rng: Rng) -> Work:
        match self.drift.source:
            case Landmark.EVERY_SITE:
                return self._set_out(table, table.open_sites())
            case Landmark.REST_AREA:
                return self._set_out(table, [None])
        return self._set_out(table, self.sites(table))

    def _set_out(self, table: Table, places: Iterable[int | None]) -> Work:
        seat, drift = self.seat, self.drift
        groups = {place: count for place in places if (count := group(table, drift, place))}
        if drift.way is not Way.DISTRIBUTE:
            yield PickTarget(seat, drift, tuple(groups))
            return
        for source, count in groups.items():
            assert source is not None
            adjacent = table.sites[source].adjacent
            share, remainder = divmod(count, len(adjacent))
            if share:
                yield from (Send(seat, drift.flavor, share, source, (to,)) for to in adjacent)
            if remainder:
                yield Send(seat, drift.flavor, 1, source, adjacent, remainder)


@frozen
class PickTarget(SiteQuestion):
    """Among tied Sites, one that somebody would move for."""

    seat: Seat
    drift: Drift
    sources: tuple[int | None, ...]

    def sites(self, table: Table) -> list[int]:
        tied = sites_at(table, self.drift.target, self.drift.flavor)
        return [site for site in tied if set(self.sources) - {site}]

    def waits(self, table: Table) -> bool:
        """Two targets may call for the very same steps."""
        return len({tuple(self.chosen(table, site)) for site in self.sites(table)}) > 1

    def chosen(self, table: Table, site: int) -> Work:
        drift, steps = self.drift, distances(table.sites, site)
        for source in self.sources:
            if source == site:
                continue
            routes: tuple[int, ...] = (site,)
            if drift.way is Way.TOWARD and source is not None:
                routes = tuple(with_most(table.sites[source].adjacent, lambda to: -steps[to]))
            yield Send(self.seat, drift.flavor, group(table, drift, source), source, routes)


@frozen
class Send(SiteQuestion):
    """Send `count` Humans together to one of the `targets`, and so to `times` different ones."""

    seat: Seat
    flavor: Flavor
    count: int
    source: int | None
    targets: tuple[int, ...]
    times: int = 1

    def sites(self, table: Table) -> tuple[int, ...]:
        return self.targets

    def chosen(self, table: Table, site: int) -> Work:
        yield e.HumansMoved(self.flavor, self.count, self.source, site)
        if self.times > 1:
            others = tuple(other for other in self.targets if other != site)
            yield Send(self.seat, self.flavor, self.count, self.source, others, self.times - 1)
