"""How to play, in our own words, with the cards of the match."""

from collections import Counter

from turnfold.games.ill_tempered_squirrel.cards import ELEMENTS, HAND_SIZE, Kind, title_of
from turnfold.games.ill_tempered_squirrel.cardset import Cards
from turnfold.games.ill_tempered_squirrel.words import what_it_does


def how_to_play(cards: Cards) -> dict[str, list[str]]:
    *kinds, last = map(title_of, ELEMENTS)
    return {
        "Goal": [
            "Make the worst horror movie: the fewest stars win, and a tie is shared (our ruling). "
            "So put dreadful cards on your own movie, and give your rivals the masterpieces."
        ],
        "A turn": [
            f"You start with {HAND_SIZE} cards. On your turn, play one if you can, and draw one.",
            "Cards go on a movie face down. After that nobody may look at them, not even the "
            "player who put them there, so try to remember. Everyone sees the backs, which show "
            "the kind.",
        ],
        "Filming": [
            f"A movie needs seven Elements: {', '.join(kinds)} and {last}.",
            "Put an Element on any movie that lacks its kind, or play a Movie Event. Reviews and "
            "Release Events must wait until every movie is complete.",
        ],
        "Release": [
            "Put a Review on any movie that has none, or play a Release Event. When every movie "
            "has a Review, all cards are turned up and their stars are added."
        ],
        "Elements and Reviews": [_stars(cards, kind) for kind in (*ELEMENTS, Kind.REVIEW)],
        "Movie Events": _events(cards, Kind.MOVIE_EVENT),
        "Release Events": _events(cards, Kind.RELEASE_EVENT),
        "What is ours": [
            "The game belongs to its publisher, and this version is unofficial. This wording is "
            'ours, and so are the Events marked "ours" and the rulings where the rulebook is '
            "silent. In the standard set, so are all but four cards, and the numbers of copies."
        ],
    }


def _stars(cards: Cards, kind: Kind) -> str:
    stars = [card.stars for card in cards.deck if card.kind is kind]
    least, most = min(stars), max(stars)
    worth = f"{least} to {most} stars" if least < most else f"{most} star{'s' * (most > 1)}"
    return f"{title_of(kind)}: {len(stars)} cards, each worth {worth}."


def _events(cards: Cards, kind: Kind) -> list[str]:
    entries = cards.movie_events if kind is Kind.MOVIE_EVENT else cards.release_events
    ours = {" ".join(entry.name.split()) for entry in entries if entry.ours}
    counts = Counter(card for card in cards.deck if card.kind is kind)
    return [
        f"{card.name} ({count} in the game{', ours' * (card.name in ours)}): {what_it_does(card)}"
        + ("." if card.effect else " for the movie that you put it on, face down.")
        for card, count in counts.items()
    ] or ["This set has none."]
