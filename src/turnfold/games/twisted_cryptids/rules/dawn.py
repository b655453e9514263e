"""Dawn: one effect of an Event. The First Player settles ties, equal routes and remainders.

Its Sites and its groups are all fixed before anybody moves, so no Human moves twice.
"""

from collections.abc import Sequence

from turnfold import Flow, Seat, question
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.cards import Drift, Flavor, Landmark, Way, Where, distances
from turnfold.games.twisted_cryptids.rules.moving import Places
from turnfold.games.twisted_cryptids.rules.ties import choose_site, with_most
from turnfold.games.twisted_cryptids.table import Table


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


def sources(table: Table, drift: Drift) -> list[int]:
    """Among tied Sites, those from which the most can be moved."""
    targets = sites_at(table, drift.target, drift.flavor)
    needs_target = drift.target is not None and not drift.extracts
    able = [
        site
        for site in sites_at(table, drift.source, drift.flavor)
        if group(table, drift, site) and (not needs_target or set(targets) - {site})
    ]
    return with_most(able, lambda site: group(table, drift, site))


@question(asked_if=lambda table, drift: len(sources(table, drift)) > 1)
def pick_source(table: Table, seat: Seat, drift: Drift) -> Flow:
    """Among tied Sites, one from which the most can be moved."""
    places: Sequence[int | None]
    if drift.source is Landmark.EVERY_SITE:
        places = table.open_sites()
    elif drift.source is Landmark.REST_AREA:
        places = [None]
    else:
        places = [(yield from choose_site(sources(table, drift)))]
    groups = {place: count for place in places if (count := group(table, drift, place))}
    if drift.extracts:
        yield from (e.HumansMoved(drift.flavor, groups[place], place, None) for place in groups)
    elif drift.way is Way.DISTRIBUTE:
        yield from distribution(table, seat, drift, groups)
    else:
        yield pick_target(seat, drift, tuple(groups))


def distribution(table: Table, seat: Seat, drift: Drift, groups: dict[int | None, int]) -> Flow:
    for source, count in groups.items():
        assert source is not None
        adjacent = table.sites[source].adjacent
        share, remainder = divmod(count, len(adjacent))
        if share:
            yield from (send(seat, drift.flavor, share, source, (to,)) for to in adjacent)
        if remainder:
            yield send(seat, drift.flavor, 1, source, adjacent, remainder)


def targets(table: Table, drift: Drift, sources: Places) -> list[int]:
    return [site for site in sites_at(table, drift.target, drift.flavor) if set(sources) - {site}]


def journeys(table: Table, seat: Seat, drift: Drift, sources: Places, site: int) -> Flow:
    steps = distances(table.sites, site)
    for source in sources:
        if source == site:
            continue
        routes: tuple[int, ...] = (site,)
        if drift.way is Way.TOWARD and source is not None:
            routes = tuple(with_most(table.sites[source].adjacent, lambda to: -steps[to]))
        yield send(seat, drift.flavor, group(table, drift, source), source, routes)


def target_matters(table: Table, seat: Seat, drift: Drift, sources: Places) -> bool:
    """Two targets may call for the very same steps."""
    tied = targets(table, drift, sources)
    return len({tuple(journeys(table, seat, drift, sources, site)) for site in tied}) > 1


@question(asked_if=target_matters)
def pick_target(table: Table, seat: Seat, drift: Drift, sources: Places) -> Flow:
    """Among tied Sites, one that somebody would move for."""
    site = yield from choose_site(targets(table, drift, sources))
    yield from journeys(table, seat, drift, sources, site)


@question(asked_if=lambda table, targets: len(targets) > 1)
def send(
    table: Table,
    seat: Seat,
    flavor: Flavor,
    count: int,
    source: int | None,
    targets: tuple[int, ...],
    times: int = 1,
) -> Flow:
    """Send `count` Humans together to one of the `targets`, and so to `times` different ones."""
    site = yield from choose_site(targets)
    yield e.HumansMoved(flavor, count, source, site)
    if times > 1:
        others = tuple(other for other in targets if other != site)
        yield send(seat, flavor, count, source, others, times - 1)
