"""What each card says, and the words for Humans and Sites."""

from collections.abc import Iterable, Mapping, Sequence

from turnfold import IllegalAction
from turnfold.games.twisted_cryptids.cards import (
    FLAVORS,
    ROUNDS,
    ActionCard,
    Drift,
    Effect,
    EventCard,
    Flavor,
    Keyword,
    Kind,
    Landmark,
    Level,
    Sighting,
    Site,
    Trait,
    Way,
    Where,
)
from turnfold.games.twisted_cryptids.entries import SiteEntry

_PREPOSITIONS = {
    Keyword.LURE: "to",
    Keyword.SCARE: "from",
    Keyword.ATTRACT: "to",
    Keyword.EXTRACT: "at or next to",
}


def humans(count: int, flavor: str = "any") -> str:
    noun = "Human" if flavor == "any" else flavor.title()
    return f"{count} {noun}{'' if count == 1 else 's'}"


def crowd(counts: Mapping[Flavor, int]) -> str:
    return ", ".join(humans(counts[f], f) for f in FLAVORS if counts[f]) or "no Humans"


def place(sites: Sequence[Site | SiteEntry], site: int | None) -> str:
    if site is None:
        return "the Rest Area"
    if site not in range(len(sites)):
        raise IllegalAction(f"there is no Site {site}")
    return sites[site].name


def journey(sites: Sequence[Site | SiteEntry], source: int | None, target: int | None) -> str:
    return f"from {place(sites, source)} to {place(sites, target)}"


def effect(effect: Effect) -> str:
    return f"{effect.keyword.title()} {humans(effect.count, effect.flavor)}"


def effect_at(what: Effect, site: str) -> str:
    return f"{effect(what)} {_PREPOSITIONS[what.keyword]} {site}"


def power(halves: Iterable[Effect]) -> str:
    return ", then ".join(map(effect, halves))


def either(effects: Iterable[Effect]) -> str:
    return " OR ".join(map(effect, effects))


def action(card: ActionCard) -> str:
    return f"{card.name} ({either(card.effects)})"


def drift(drift: Drift) -> str:
    plural = f"{drift.flavor.title()}s"
    who = f"all {plural}" if drift.count == "all" else humans(drift.count, drift.flavor)
    source = _where(drift.source, plural)
    if drift.extracts:
        return f"Extract {who} from {source}"
    if drift.target is None:
        return f"distribute {who} from {source} over the adjacent Sites"
    way = "to" if drift.way is Way.TO else "one step toward"
    return f"move {who} from {source} {way} {_where(drift.target, plural)}"


def event(card: EventCard) -> str:
    return f"{card.name} ({'; '.join(map(drift, card.effects))})"


def kind(kind: Kind) -> str:
    return kind.replace("_", " ").title()


def sighting(card: Sighting) -> str:
    values = zip(card.values, FLAVORS, strict=True)
    scores = ", ".join(f"{value:+} a {flavor.title()}" for value, flavor in values if value)
    then = f"; then {effect(card.effect)}" if card.effect else ""
    return f"{card.name} ({kind(card.kind)}: {scores or 'no Myth'}{then})"


def trait(card: Trait) -> str:
    plurals = [kind(each) + ("es" if each is Kind.HOAX else "s") for each in card.kinds]
    counted = "Sightings" if set(card.kinds) == set(Kind) else " and ".join(plurals)
    myth = "/".join(str(level.myth) for level in card.levels)
    counts = "/".join(map(_span, card.levels))
    return f"{card.name} ({myth} Myth for turning up {counts} {counted})"


def _span(level: Level) -> str:
    if level.least == level.most:
        return str(level.least)
    return f"{level.least}+" if level.most >= ROUNDS else f"{level.least}-{level.most}"


def _where(where: Where, plural: str) -> str:
    phrases: dict[Where, str] = {
        Landmark.MOST_HUMANS: "the fullest Site",
        Landmark.FEWEST_HUMANS: "the emptiest Site",
        Landmark.MOST_OF_FLAVOR: f"the Site with the most {plural}",
        Landmark.FEWEST_OF_FLAVOR: f"the Site with the fewest {plural}",
        Landmark.EVERY_SITE: "each Site",
        Landmark.REST_AREA: "the Rest Area",
    }
    return phrases.get(where, where)
