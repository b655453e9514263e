"""Whether a card set can be played to the end. Each refusal names the card and the fault."""

from collections import Counter
from collections.abc import Iterable, Sequence

from turnfold import SetupError
from turnfold.games.twisted_cryptids import cards as c
from turnfold.games.twisted_cryptids.cards import Drift, Effect, Landmark, Way
from turnfold.games.twisted_cryptids.entries import CryptidEntry, Entries, Named, TraitEntry

# With six Sites every Spot finds a place in setup. With twelve, no list of choices passes 40.
FEWEST_SITES, MOST_SITES = 6, 12
MOST_ENTRIES = 100
MOST_COPIES = 20
MOST_IN_A_DECK = 200  # So the deal stays small enough to be saved.
MOST_MYTH = 100
LONGEST_NAME = 30


def check(cards: Entries) -> None:
    for entries in (cards.sites, cards.cryptids, cards.actions, cards.events, cards.traits):
        _check_names(entries)
    for counted in cards.actions + cards.events + cards.traits:
        _within(counted, "the count", counted.count, 0, MOST_COPIES)
    for what, size in (
        ("Action cards", sum(entry.count for entry in cards.actions)),
        ("Events", sum(entry.count for entry in cards.events)),
        ("Traits", sum(entry.count for entry in cards.traits)),
    ):
        if size > MOST_IN_A_DECK:
            raise SetupError(f"a set may hold {MOST_IN_A_DECK} {what} at most, not {size}")
    _check_sites(cards)
    _check_routes(cards)
    for cryptid in cards.cryptids:
        _check_cryptid(cryptid)
    for action in cards.actions:
        _check_effects(action, action.effects)
    for event in cards.events:
        if len(event.effects) != 3:
            raise _fault(event, f"an Event has 3 effects, not {len(event.effects)}")
        for drift in event.effects:
            _check_drift(cards, event, drift)
    for trait in cards.traits:
        _check_trait(trait)
    check_enough(cards, players=2)


def check_enough(cards: Entries, players: int) -> None:
    for what, needed, found in (
        ("Cryptids", players, cards.cryptids),
        ("Action cards", players * c.HAND_SIZE, cards.action_deck),
        ("Traits", players * c.TRAITS_DEALT, cards.trait_deck),
        ("Events", c.ROUNDS, cards.event_deck),
    ):
        if len(found) < needed:
            raise SetupError(f"{players} players need {needed} {what}, not {len(found)}")


def _check_names(entries: Sequence[Named]) -> None:
    if len(entries) > MOST_ENTRIES:
        raise _fault(entries[MOST_ENTRIES], f"a list may have {MOST_ENTRIES} entries at most")
    seen = set()
    for entry in entries:
        if not entry.id or len(entry.name) > LONGEST_NAME or not entry.name.isprintable():
            raise _fault(entry, f"a name is 1 to {LONGEST_NAME} printable letters")
        if entry.id in seen:
            raise _fault(entry, "two entries have this name")
        seen.add(entry.id)


def _check_sites(cards: Entries) -> None:
    sites = cards.sites
    if not FEWEST_SITES <= len(sites) <= MOST_SITES:
        raise SetupError(f"the map needs {FEWEST_SITES} to {MOST_SITES} Sites, not {len(sites)}")
    if (sinkholes := sum(site.sinkhole for site in sites)) != 1:
        raise SetupError(f"one Site must have sinkhole = true, not {sinkholes}")
    for site in sites:
        if len(site.humans) != 2 or site.humans[0] is site.humans[1]:
            raise _fault(site, "a Site starts with two Humans, of different Flavors")
        if site.id.replace("-", "_") in list(Landmark):
            raise _fault(site, "Events use this name for a landmark")
        _within(site, "the number of adjacent Sites", len(site.adjacent or ()), 0, len(sites) - 1)
        for name in site.adjacent or ():
            _check_site_name(cards, site, name)
    for flavor, count in Counter(flavor for site in sites for flavor in site.humans).items():
        if count > c.HUMANS_OF_A_FLAVOR:
            raise SetupError(f"the Sites start with {count} {flavor.title()}s, more than there are")


def _check_routes(cards: Entries) -> None:
    whole = cards.map_for(4)
    for at, (entry, site) in enumerate(zip(cards.sites, whole, strict=True)):
        for other in site.adjacent:
            if other == at:
                raise _fault(entry, "a Site cannot be adjacent to itself")
            if at not in whole[other].adjacent:
                raise _fault(
                    entry, f"it is adjacent to {whole[other].name!r}, which must say so too"
                )
    for sites, when in ((whole, ""), (cards.map_for(2), " once the Sinkhole opens")):
        first, *rest = [at for at, site in enumerate(sites) if not site.closed]
        reached = c.distances(sites, first)
        for at in rest:
            if at not in reached:
                raise _fault(
                    cards.sites[at], f"no route leads here from {sites[first].name!r}{when}"
                )


def _check_cryptid(cryptid: CryptidEntry) -> None:
    _check_effects(cryptid, cryptid.power)
    _check_names(cryptid.sightings)
    for sighting in cryptid.sightings:
        _within(sighting, "the count", sighting.count, 0, MOST_COPIES)
        for value in (sighting.hikers, sighting.hunters, sighting.researchers):
            _within(sighting, "a value", value, -MOST_MYTH, MOST_MYTH)
        if sighting.effect:
            _check_effects(sighting, [sighting.effect])
    needed, found = c.STACKS * c.STACK_SIZE, sum(each.count for each in cryptid.sightings)
    if found != needed:
        raise _fault(cryptid, f"a Cryptid has {needed} Sightings, not {found}")


def _check_effects(entry: Named, effects: Sequence[Effect]) -> None:
    _within(entry, "the number of effects", len(effects), 1, 2)
    for effect in effects:
        _within(entry, "an effect's count", effect.count, 1, c.HUMANS_OF_A_FLAVOR)


def _check_drift(cards: Entries, event: Named, drift: Drift) -> None:
    if drift.count != "all":
        _within(event, "an effect's count", drift.count, 1, c.HUMANS_OF_A_FLAVOR)
    if (drift.target is None) != (drift.way is Way.DISTRIBUTE):
        raise _fault(event, '"to" and "toward" need a target, and "distribute" has none')
    if drift.target is Landmark.EVERY_SITE:
        raise _fault(event, f'a target is one Site, so it cannot be "{drift.target}"')
    if Landmark.REST_AREA in (drift.source, drift.target) and drift.way is not Way.TO:
        raise _fault(event, 'Humans enter or leave a Rest Area only by the way "to"')
    if drift.source is drift.target is Landmark.REST_AREA:
        raise _fault(event, "Humans are Extracted from a Site, and not from a Rest Area")
    for where in (drift.source, drift.target):
        if where is not None and not isinstance(where, Landmark):
            _check_site_name(cards, event, where, Landmark)


def _check_trait(trait: TraitEntry) -> None:
    if not trait.kinds or len(set(trait.kinds)) < len(trait.kinds):
        raise _fault(trait, "a Trait counts at least one kind of Sighting, and lists each once")
    _within(trait, "the number of levels", len(trait.levels), 1, c.ROUNDS + 1)
    for level in trait.levels:
        _within(trait, "a level's myth", level.myth, 0, MOST_MYTH)
        _within(trait, "a level's most", level.most, 0, c.STACKS * c.STACK_SIZE)
        _within(trait, "a level's least", level.least, 0, level.most)


def _check_site_name(cards: Entries, entry: Named, name: str, also: Iterable[str] = ()) -> None:
    if cards.site_called(name) is None:
        choices = ", ".join([*(site.name for site in cards.sites), *also])
        raise _fault(entry, f"there is no Site called {name[:50]!r} (choices: {choices})")


def _within(entry: Named, what: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise _fault(entry, f"{what} must be {least} to {most}, not {number}")


def _fault(entry: Named, problem: str) -> SetupError:
    return SetupError(f"in {entry.name[:50]!r}: {problem}")
