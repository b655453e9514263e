"""The rules, in the rulebook's order. The numbered rulings are ours: see the manual page."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import TypeAlias

from turnfold import Action, Event, Hand, Result, Rng, Seat
from turnfold.games.ill_tempered_squirrel import events as e
from turnfold.games.ill_tempered_squirrel.actions import Choose, Play, Put, Send, Trade
from turnfold.games.ill_tempered_squirrel.cards import (
    BACKS,
    ELEMENTS,
    HAND_SIZE,
    REACH,
    RELEASE_BACK,
    Effect,
    Kind,
    MovieCard,
)
from turnfold.games.ill_tempered_squirrel.cardset import Cards
from turnfold.games.ill_tempered_squirrel.table import Movie, Phase, Question, Table

Events: TypeAlias = Iterator[Event]

FILMING_BACKS = frozenset(BACKS.values())

choose = cache(Choose)  # An Event may list dozens of these.


# Setup


def empty(players: int) -> Table:
    seats = range(players)
    return Table(hands=[Hand() for _ in seats], movies=[Movie() for _ in seats])


def set_up(table: Table, cards: Cards, rng: Rng) -> Events:
    yield e.DeckShuffled(rng.shuffled(cards.deck, "deck"))
    for seat in range(len(table.hands)):
        yield e.HandDealt(seat, tuple(islice(table.deck, HAND_SIZE)))
    yield from start_turn(table, 0, rng)


# A turn: play one card, draw one card


def playable_backs(table: Table) -> Container[str]:
    """A card's back is enough to tell whether it can be played (rulings 3 and 4)."""
    if table.phase is Phase.RELEASE:
        return (RELEASE_BACK,)
    return FILMING_BACKS - FILMING_BACKS.intersection(*[movie.kinds for movie in table.movies])


def start_turn(table: Table, seat: Seat, rng: Rng) -> Events:
    """A player who cannot play still draws, and the turn passes by itself (ruling 3)."""
    playable = playable_backs(table)
    while not any(card.back in playable for card in table.hands[seat]):
        yield e.TurnPassed(seat)
        yield from draw(table, seat, rng)
        seat = (seat + 1) % len(table.hands)
    yield e.Asked(seat, Question.PLAY)


def to_act(table: Table) -> tuple[Seat, ...]:
    return (table.turn,) if table.question else ()


def legal(table: Table, seat: Seat) -> Sequence[Action]:
    if table.event:
        return targets(table, seat, table.event)
    if table.held is not None:
        return [Put(movie) for movie in table.lacking(table.held.kind)]
    playable = playable_backs(table)
    return [Play(card.id) for card in table.hands[seat].distinct() if card.back in playable]


def decide(table: Table, cards: Cards, seat: Seat, action: Action, rng: Rng) -> Events:
    match action:
        case Play(card):
            return play(table, seat, cards.by_id[card], rng)
        case Put(movie):
            assert table.held is not None
            return put(table, seat, table.held, movie, rng)
    assert table.event
    return resolve(table, seat, table.event, action, rng)


def play(table: Table, seat: Seat, card: MovieCard, rng: Rng) -> Events:
    if card.effect:
        yield e.EventPlayed(seat, card)
        yield from aim(table, seat, card, rng)
        return
    yield e.CardPicked(seat, card)
    if (movie := only_movie_for(table, card)) is None:
        yield e.Asked(seat, Question.PUT)
    else:
        yield from put(table, seat, card, movie, rng)


def only_movie_for(table: Table, card: MovieCard) -> Seat | None:
    """Where a card has to go, if all can see that. A Release card's back never tells."""
    movies = table.lacking(card.kind)
    return movies[0] if len(movies) == 1 and card.kind in ELEMENTS else None


def put(table: Table, seat: Seat, card: MovieCard, movie: Seat, rng: Rng) -> Events:
    """The last Element ends Filming, and the last Review ends the game (ruling 6)."""
    yield e.CardPlaced(seat, movie, card.kind, card)
    if table.phase is Phase.FILMING:
        if all(len(each.kinds) == len(ELEMENTS) for each in table.movies):
            yield e.PhaseBegan(Phase.RELEASE)
    elif not table.lacking(Kind.REVIEW):
        yield from premiere(table)
        return
    yield from finish_turn(table, seat, rng)


def finish_turn(table: Table, seat: Seat, rng: Rng) -> Events:
    yield from draw(table, seat, rng)
    yield from start_turn(table, (seat + 1) % len(table.hands), rng)


def draw(table: Table, seat: Seat, rng: Rng) -> Events:
    """Ruling 5."""
    if not table.deck and table.discards:
        yield e.DeckShuffled(rng.shuffled(table.discards, "deck"))
    if table.deck:
        yield e.CardDrawn(seat, table.deck.top)


# Events with an instruction


def aim(table: Table, seat: Seat, event: MovieCard, rng: Rng) -> Events:
    """Ask what the Event acts on, unless there is one answer or none (ruling 4)."""
    match targets(table, seat, event):
        case []:
            yield e.EventSpent(False, event)
            yield from finish_turn(table, seat, rng)
        case [forced]:
            yield from resolve(table, seat, event, forced, rng)
        case [first, *_]:
            yield e.Asked(seat, Question(first.tag))


def targets(table: Table, seat: Seat, event: MovieCard) -> Sequence[Action]:
    if event.effect is Effect.TRADE:
        holders = [each for each, hand in enumerate(table.hands) if hand]
        return [Trade(other) for other in holders if other != seat and seat in holders]
    if table.chosen:
        kind = table.chosen.kind
        movies = table.having(kind) if event.effect is Effect.SWAP else table.lacking(kind)
        return [Send(movie) for movie in movies if movie != table.chosen.movie]
    kinds = kinds_in_reach(table, event)
    face_down_only = event.effect in (Effect.SHOW, Effect.LOOK)
    return [
        choose(owner, kind)
        for owner, movie in enumerate(table.movies)
        if owner != seat or event.effect is not Effect.DISCARD_REVIEW
        for kind in kinds
        if kind in movie.kinds and not (face_down_only and kind in movie.face_up)
    ]


def kinds_in_reach(table: Table, event: MovieCard) -> Sequence[Kind]:
    assert event.effect
    kinds = event.only or REACH[event.effect]
    if event.effect is Effect.SWAP:
        return [kind for kind in kinds if len(table.having(kind)) > 1]
    if event.effect is Effect.MOVE:
        return [kind for kind in kinds if table.lacking(kind)]
    return kinds


def resolve(table: Table, seat: Seat, event: MovieCard, action: Action, rng: Rng) -> Events:
    """Rulings 7 and 8."""
    match action, event.effect:
        case Choose(movie, kind), Effect.SHOW:
            yield e.CardTurnedUp(movie, table.movies[movie].card(kind))
        case Choose(movie, kind), Effect.LOOK:
            yield e.CardLookedAt(seat, movie, kind, table.movies[movie].card(kind))
        case Choose(movie, kind), Effect.DISCARD | Effect.DISCARD_REVIEW:
            if kind in table.movies[movie].face_up:
                yield e.CardTurnedDown(movie, kind, table.movies[movie].card(kind))
            yield e.CardDiscarded(movie, kind)
        case Choose(movie, kind), Effect.SWAP | Effect.MOVE:
            yield e.ElementChosen(movie, kind)
            yield from aim(table, seat, event, rng)
            return
        case Send(other), effect:
            assert table.chosen
            happening = e.ElementsSwapped if effect is Effect.SWAP else e.ElementMoved
            yield happening(table.chosen.movie, other, table.chosen.kind)
        case Trade(target), _:
            given, taken = (rng.choice(table.hands[each], "trade") for each in (seat, target))
            yield e.CardsTraded(seat, target, given, taken)
    yield e.EventSpent(True, event)
    yield from finish_turn(table, seat, rng)


# The end


def premiere(table: Table) -> Events:
    """Ruling 9."""
    yield e.PhaseBegan(Phase.PREMIERE)
    for seat, movie in enumerate(table.movies):
        yield e.MovieAnnounced(seat)
        for kind in ELEMENTS:
            yield e.CardRevealed(seat, movie.card(kind))
        for position in reversed(range(len(movie.release_events))):  # The earliest first.
            yield e.ReleaseEventRevealed(seat, position, movie.release_events[position])
        yield e.CardRevealed(seat, movie.card(Kind.REVIEW))
        yield e.MovieRated(seat, movie.stars())
    winners = result(table).winners
    for seat in winners:
        yield e.WorstNamed(seat, len(winners) > 1, table.movies[seat].card(Kind.TITLE))


def result(table: Table) -> Result:
    """The fewest stars win, and a tie is shared (ruling 10)."""
    return Result.lowest(movie.stars() for movie in table.movies)
