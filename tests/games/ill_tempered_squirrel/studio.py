"""Stacked decks and laid tables. In the default set, `plot-1` and `plot-2` have one star,
`plot-3` and `plot-4` have two, and so on for every Element and for the Reviews.
"""

from itertools import chain

import turnfold
from turnfold import Hand, Pile
from turnfold.games.ill_tempered_squirrel import IllTemperedSquirrel
from turnfold.games.ill_tempered_squirrel.actions import Play, Put
from turnfold.games.ill_tempered_squirrel.cards import ELEMENTS, Kind
from turnfold.games.ill_tempered_squirrel.table import Movie, Phase, Question
from turnfold.testing import given

GAME = "ill-tempered-squirrel"
NAMES = ["Ann", "Bob", "Cy"]
CARDS = IllTemperedSquirrel.options.cards
CARD = CARDS.by_id

LEAK, LOOK, CUTS, RECAST, SWAP, SWAP_SCRIPT, MOVE, TRADE = (f"movie-event-{n}" for n in range(1, 9))
HUNG_OVER, PLUS_2, PLUS_1, MINUS_2 = (f"release-event-{n}" for n in range(1, 5))


def cards(ids):
    return [CARD[each] for each in ids]


def ids(some):
    return [card.id for card in some]


def stacked(*hands, top=()):
    """A match for three whose hands begin so, filled up with Elements of 4 and 5 stars."""
    named = [*chain(*hands), *top]
    spare = (c.id for c in CARDS.deck if c.kind in ELEMENTS and c.stars > 3 and c.id not in named)
    deck = []
    for hand in (*hands, [], [], [])[:3]:
        deck += [*hand, *(next(spare) for _ in range(6 - len(hand)))]
    return turnfold.new(GAME, NAMES, seed=0, outcomes={"deck": [*deck, *top]})


def turn(match, card, *answers):
    """Play a card, and answer what it asks. A number stands for the movie that gets it."""
    (seat,) = match.to_act
    match.play(seat, Play(card))
    for answer in answers:
        match.play(seat, Put(answer) if isinstance(answer, int) else answer)


def movie(*played, face_up=()):
    made = Movie()
    for card in cards(played):
        made.add(card.kind, card, card.id in face_up)
    return made


def elements(number, but=None):
    """The card with this number, of each Element."""
    return [f"{kind.replace('_', '-')}-{number}" for kind in ELEMENTS if kind is not but]


def laid(hands, movies=None, deck=("title-10",) * 9, discards=(), phase=Phase.FILMING, **how):
    """A table for three, with seat 0 to play. A hand that is left out can always play."""
    hands = [*hands, *[[LEAK, PLUS_1]] * (3 - len(hands))]
    return given(GAME, 3, **how).where(
        hands=[Hand(cards(hand)) for hand in hands],
        movies=movies or [movie(), movie(), movie()],
        deck=Pile(cards(deck)),
        discards=Pile(cards(discards)),
        phase=phase,
        turn=0,
        question=Question.PLAY,
    )


def released(hands, extras=((), (), ()), numbers=(1, 3, 5), **how):
    """The same during the Release. The movies have 7, 14 and 21 stars, and then their extras."""
    movies = [movie(*elements(n), *more) for n, more in zip(numbers, extras, strict=True)]
    return laid(hands, movies, phase=Phase.RELEASE, **how)


def smallest_set(players=3, **sections):
    """A card set as data, with no card to spare."""
    return {
        **{
            kind.removesuffix("s") + "s": [{"name": f"Any {kind}", "stars": 1, "count": players}]
            for kind in (*ELEMENTS, Kind.REVIEW)
        },
        **sections,
    }


def every_card(table):
    places = [table.deck, table.discards, table.spent, *table.hands]
    for each in table.movies:
        places += each.cards, each.release_events
    places += [[card] for card in (table.held, table.event) if card is not None]
    return chain.from_iterable(places)
