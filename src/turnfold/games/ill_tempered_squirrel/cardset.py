"""The cards as a file lists them, which an owner of the box may replace.

Every set that passes the checks here can be finished. Each Event is played once and undoes one
card at most, and a card that a movie lacks is always in a hand, the deck or the discards. So it
is drawn sooner or later, and then it, or another card, must be played.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from attrs import evolve, frozen

from turnfold import CardSet, SetupError
from turnfold.games.ill_tempered_squirrel.cards import (
    ELEMENTS,
    REACH,
    Effect,
    Kind,
    MovieCard,
    title_of,
)

FEWEST_PLAYERS = 3
MOST_STARS = 5
MOST_CARDS = 200
"""One hand may come to hold nearly all of them, and its choices must stay a short list."""
LONGEST_WORDS = 200

_OUT_OF_PHASE = {
    (Kind.MOVIE_EVENT, Effect.DISCARD_REVIEW): "no movie has a Review during Filming",
    (Kind.RELEASE_EVENT, Effect.DISCARD): "the movie could never be completed again",
    (Kind.RELEASE_EVENT, Effect.MOVE): "no movie lacks an Element during Release",
}


@frozen
class Entry:
    name: str
    text: str = ""
    stars: int | None = None
    effect: Effect | None = None
    only: tuple[Kind, ...] = ()
    count: int = 1
    ours: bool = False


@frozen
class Cards(CardSet):
    titles: tuple[Entry, ...] = ()
    actors: tuple[Entry, ...] = ()
    monsters: tuple[Entry, ...] = ()
    plots: tuple[Entry, ...] = ()
    set_locations: tuple[Entry, ...] = ()
    special_effects: tuple[Entry, ...] = ()
    finales: tuple[Entry, ...] = ()
    movie_events: tuple[Entry, ...] = ()
    reviews: tuple[Entry, ...] = ()
    release_events: tuple[Entry, ...] = ()

    @cached_property
    def deck(self) -> tuple[MovieCard, ...]:
        """Every card. The different cards of a kind are numbered in the order of their entries."""
        numbers: dict[Kind, dict[MovieCard, int]] = {kind: {} for kind in Kind}
        deck = []
        for kind, entry in self._entries():
            name, text = (" ".join(words.split()) for words in (entry.name, entry.text))
            only = tuple(each for each in Kind if each in entry.only)
            face = MovieCard("", kind, name, text, entry.stars or 0, entry.effect, only)
            number = numbers[kind].setdefault(face, len(numbers[kind]) + 1)
            deck += [evolve(face, id=f"{kind.replace('_', '-')}-{number}")] * entry.count
        return tuple(deck)

    @cached_property
    def by_id(self) -> dict[str, MovieCard]:
        return {card.id: card for card in self.deck}

    def check(self) -> None:
        for kind, entry in self._entries():
            if fault := _fault_in_words(entry) or _fault_in_play(kind, entry):
                raise SetupError(f"the {title_of(kind)} {entry.name[:70]!r} {fault}")
        if (size := sum(entry.count for _, entry in self._entries())) > MOST_CARDS:
            raise SetupError(f"a set may hold {MOST_CARDS} cards at most, not {size}")
        self.check_enough_for(FEWEST_PLAYERS)

    def check_enough_for(self, players: int) -> None:
        """Ruling 5. That many cards are enough for the deal too."""
        counts = Counter(card.kind for card in self.deck)
        for kind in (*ELEMENTS, Kind.REVIEW):
            if counts[kind] < players:
                raise SetupError(
                    f"{players} players need {players} {title_of(kind)} cards "
                    f"to finish their movies, not {counts[kind]}"
                )

    def _entries(self) -> Iterator[tuple[Kind, Entry]]:
        for kind in Kind:
            for entry in getattr(self, kind.removesuffix("s") + "s"):
                yield kind, entry


def _fault_in_words(entry: Entry) -> str | None:
    if not entry.name.strip():
        return "needs a name"
    for field, words in (("name", entry.name), ("text", entry.text)):
        if len(words) > LONGEST_WORDS:
            return f"has a {field} of more than {LONGEST_WORDS} characters"
        if any(unicodedata.category(each) == "Cc" and not each.isspace() for each in words):
            return f"has a control character in its {field}"
    return None


def _fault_in_play(kind: Kind, entry: Entry) -> str | None:
    if entry.count < 0 or entry.count > MOST_CARDS:
        return f"needs a count of 0 to {MOST_CARDS}, not {entry.count}"
    if entry.effect is None:
        if kind is Kind.MOVIE_EVENT:
            return f"needs an effect, one of: {', '.join(Effect)}"
        fewest = -MOST_STARS if kind is Kind.RELEASE_EVENT else 1
        if entry.stars is None or not fewest <= entry.stars <= MOST_STARS:
            other = ", or else an effect" if kind is Kind.RELEASE_EVENT else ""
            return f"needs stars from {fewest} to {MOST_STARS}{other}"
        return "has `only` but no effect" if entry.only else None
    if kind not in (Kind.MOVIE_EVENT, Kind.RELEASE_EVENT):
        return "is no Event, so it cannot have an effect"
    if entry.stars is not None:
        return "cannot have both stars and an effect"
    if reason := _OUT_OF_PHASE.get((kind, entry.effect)):
        return f"cannot have the effect {entry.effect}: {reason}"
    if strays := [each for each in entry.only if each not in REACH[entry.effect]]:
        return f"lists {strays[0]} under `only`, which the effect {entry.effect} cannot act on"
    return None
