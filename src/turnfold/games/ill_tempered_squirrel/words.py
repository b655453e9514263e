"""Buttons, narration, and the table as text.

Remembering the cards is the game (ruling 2), and narration can be scrolled back. So it names a
card that may end up on a movie by its back alone, even to the player who draws or trades it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from turnfold import Action, Event, Seat, Viewer, is_hidden
from turnfold.games.ill_tempered_squirrel import events as e
from turnfold.games.ill_tempered_squirrel.actions import Choose, Play, Put, Send, Trade
from turnfold.games.ill_tempered_squirrel.cards import (
    ELEMENTS,
    RELEASE_BACK,
    Effect,
    Kind,
    MovieCard,
    title_of,
)
from turnfold.games.ill_tempered_squirrel.cardset import Cards
from turnfold.games.ill_tempered_squirrel.rules import only_movie_for
from turnfold.games.ill_tempered_squirrel.table import Movie, Phase, Question, Table

_INSTRUCTIONS = {
    Effect.SHOW: "turn up a face-down card on a movie",
    Effect.LOOK: "peek at a face-down card on a movie",
    Effect.DISCARD: "discard an Element from a movie",
    Effect.SWAP: "swap an Element between two movies",
    Effect.MOVE: "move an Element to a movie that lacks it",
    Effect.TRADE: "trade a random card with another hand",
    Effect.DISCARD_REVIEW: "discard an opponent's Review",
}

_VERBS = {Effect.SHOW: "Turn up", Effect.LOOK: "Peek at", Effect.DISCARD_REVIEW: "Discard"}

_QUESTIONS = {
    Question.PLAY: "play a card",
    Question.PUT: "put the card on a movie",
    Question.CHOOSE: "choose a card on a movie",
    Question.SEND: "choose the movie that the Element goes to",
    Question.TRADE: "choose a hand to trade with",
}

_CREDITS = {
    Kind.TITLE: "The title",
    Kind.ACTOR: "Starring",
    Kind.MONSTER: "Menaced by",
    Kind.PLOT: "The story",
    Kind.SET_LOCATION: "Filmed on location",
    Kind.SPECIAL_EFFECTS: "The effects",
    Kind.FINALE: "The big finish",
    Kind.RELEASE_EVENT: "On release",
    Kind.REVIEW: "The verdict",
}

_COLUMNS = {kind: title_of(kind).split()[-1] for kind in (*ELEMENTS, Kind.REVIEW)}


def label(view: Table, cards: Cards, action: Action, names: Sequence[str]) -> str:
    def whose(seat: Seat) -> str:
        return "your own" if seat == view.turn else f"{names[seat]}'s"

    effect = view.event.effect if view.event else None
    match action:
        case Play(wanted) if card := cards.by_id.get(wanted):
            movie = only_movie_for(view, card)
            where = "" if movie is None else f" on {whose(movie)} movie"
            return f"Play {title_of(card.kind)}{where}: {_face(card)}"
        case Play(wanted):
            return f"Play {wanted!r}"
        case Put(movie):
            return f"Put it on {whose(movie)} movie"
        case Choose(movie, kind):
            verb = _VERBS.get(effect, effect.title()) if effect else "Choose"
            chosen = view.movies[movie]
            face = f": {_face(chosen.card(kind))}" if kind in chosen.face_up else ""
            return f"{verb} {whose(movie)} {title_of(kind)}{face}"
        case Send(movie) if view.chosen and effect is Effect.SWAP:
            return f"Swap it for {whose(movie)} {title_of(view.chosen.kind)}"
        case Send(movie):
            return f"Move it to {whose(movie)} movie"
        case Trade(target):
            return f"Trade a random card with {names[target]}"
    raise TypeError(f"no label for {action!r}")


def narrate(event: Event, names: Sequence[str]) -> str | None:
    def the(movie: Seat, kind: Kind) -> str:
        return f"{names[movie]}'s {_noun(kind)}"

    match event:
        case e.DeckShuffled(cards):
            return f"A new deck of {_some(len(cards), 'card')} is shuffled."
        case e.HandDealt(seat, cards):
            return f"{names[seat]} is dealt {_some(len(cards), 'card')}."
        case e.CardDrawn(seat, card):
            return f"{names[seat]} draws {_a(card.back)}."
        case e.TurnPassed(seat):
            return f"{names[seat]} has nothing to play."
        case e.CardPicked(seat, card):
            return f"{names[seat]} picks {_a(card.back)}."
        case e.CardPlaced(seat, movie, kind):
            whose = "their own" if movie == seat else f"{names[movie]}'s"
            return f"{names[seat]} puts {_a(kind)} face down on {whose} movie."
        case e.PhaseBegan(Phase.RELEASE):
            return "That's a wrap! Every movie is complete, and the Release begins."
        case e.PhaseBegan():
            return "The Reviews are in. Dim the lights!"
        case e.EventPlayed(seat, card):
            return f"{names[seat]} plays {_face(card)}."
        case e.EventSpent(had_effect):
            return None if had_effect else "It has nothing to act on."
        case e.CardTurnedUp(movie, card):
            return f"{the(movie, card.kind)} is turned face up: {_face(card)}."
        case e.CardLookedAt(seat, movie, kind, card):
            face = "" if is_hidden(card) else f": {_face(card)}"
            return f"{names[seat]} peeks at {the(movie, kind)}{face}."
        case e.CardDiscarded(movie, kind):
            return f"{the(movie, kind)} is discarded."
        case e.ElementChosen(movie, kind):
            return f"{the(movie, kind)} is chosen."
        case e.ElementsSwapped(movie, other, kind):
            return f"{the(movie, kind)} changes places with {names[other]}'s."
        case e.ElementMoved(movie, other, kind):
            return f"{the(movie, kind)} goes to {names[other]}'s movie."
        case e.CardsTraded(seat, target, given, taken):
            return f"{names[seat]} trades {_a(given.back)} to {names[target]} for {_a(taken.back)}."
        case e.MovieAnnounced(movie):
            return f"{names[movie]} proudly presents..."
        case e.CardRevealed(card=card) | e.ReleaseEventRevealed(card=card):
            return f"{_CREDITS[card.kind]}: {_face(card)}."
        case e.MovieRated(movie, stars):
            return f"{names[movie]}'s movie gets {_some(stars, 'star')}."
        case e.WorstNamed(movie, shared, title):
            prize = "A share of the prize" if shared else "The prize"
            return f'{prize} for Worst Movie goes to {names[movie]}, for "{title.name}".'
        case e.Asked() | e.CardTurnedDown():
            return None
    raise TypeError(f"no words for {event!r}")


def draw(view: Table, viewer: Viewer, names: Sequence[str]) -> Iterator[str]:
    if view.phase is Phase.PREMIERE:
        for name, movie in zip(names, view.movies, strict=True):
            yield from _poster(name, movie)
        return
    piles = f"Deck: {len(view.deck)}.  Discards: {len(view.discards)}"
    yield f"{view.phase.upper()}.  {piles}.  The fewest stars win."
    width = max(map(len, names))
    yield f"  {'':<{width}}  {'  '.join(_COLUMNS.values())}"
    for seat, movie in enumerate(view.movies):
        cells = "  ".join(_cell(movie, kind).center(len(top)) for kind, top in _COLUMNS.items())
        extras = f"  + {_some(len(movie.release_events), 'Event')}" if movie.release_events else ""
        mark = ">" if seat == view.turn else " "
        yield f"{mark} {names[seat]:<{width}}  {cells}{extras}".rstrip()
    for name, movie in zip(names, view.movies, strict=True):
        for kind in movie.face_up:
            yield f"Face up, {name}'s {title_of(kind)}: {_face(movie.card(kind))}"
    for seat, hand in enumerate(view.hands):
        if seat != viewer:
            yield f"{names[seat]} holds: {_backs(hand) or 'nothing'}"
            yield from _listed(card for card in hand if not is_hidden(card))
    if isinstance(viewer, int):
        yield "Your hand:" if view.hands[viewer] else "Your hand is empty."
        yield from _listed(view.hands[viewer])
    if (card := view.event or view.held) is not None:
        if is_hidden(card):
            yield f"Being played: {_a(card.back)}"
        else:
            yield f"Being played, {_a(card.kind)}: {_face(card)}"
    if view.chosen:
        yield f"Chosen: {names[view.chosen.movie]}'s {title_of(view.chosen.kind)}"
    if view.question:
        yield f"{names[view.turn]} is to {_QUESTIONS[view.question]}."


def why_not(view: Table, seat: Seat, action: Action) -> str | None:
    if view.question != action.tag:
        return view.question and f"they are to {_QUESTIONS[view.question]}"
    match action:
        case Play(wanted):
            card = next((card for card in view.hands[seat] if card.id == wanted), None)
            if card is None:
                return "their hand does not hold that card"
            if view.phase is Phase.RELEASE:
                return "only Reviews and Release Events are played during the Release"
            if card.back == RELEASE_BACK:
                return "a Release card must wait until every movie is complete"
            return f"every movie already has {_a(card.kind)}"
        case Put(other) | Choose(other) | Send(other) | Trade(other) if other >= len(view.hands):
            return f"there is no seat {other}"
        case Put() if view.held is not None:
            return f"that movie already has {_a(view.held.kind)}"
        case Choose(movie, kind) if kind not in view.movies[movie].kinds:
            return f"that movie has no {title_of(kind)} to choose"
        case Trade(target):
            return "a trade is with another player" if target == seat else "that hand is empty"
    return f"{view.event.name!r} lets them {_instruction(view.event)}" if view.event else None


def describe_progress(view: Table, names: Sequence[str]) -> str:
    movies = len(view.movies)
    if view.phase is Phase.FILMING:
        placed = sum(len(movie.kinds) for movie in view.movies)
        return f"Filming: {placed} of {movies * len(ELEMENTS)} Elements"
    if view.phase is Phase.RELEASE:
        return f"Release: {len(view.having(Kind.REVIEW))} of {movies} Reviews"
    return "The movie with the fewest stars wins."


def what_it_does(card: MovieCard) -> str:
    if card.effect:
        return _instruction(card)
    sign = "+" if card.kind is Kind.RELEASE_EVENT and card.stars > 0 else ""
    return sign + _some(card.stars, "star")


def _face(card: MovieCard) -> str:
    name = card.name if card.name.endswith(("!", "?", ".")) or not card.text else f"{card.name}."
    return f"{name} {card.text}".rstrip().removesuffix(".") + f" ({what_it_does(card)})"


def _instruction(event: MovieCard) -> str:
    assert event.effect
    kinds = " or ".join(", ".join(map(title_of, event.only)).rsplit(", ", 1))
    return _INSTRUCTIONS[event.effect] + (f": {kinds} only" if kinds else "")


def _cell(movie: Movie, kind: Kind) -> str:
    if kind in movie.face_up:
        return f"[{movie.card(kind).stars}*]"
    return "[##]" if kind in movie.kinds else "."


def _poster(name: str, movie: Movie) -> Iterator[str]:
    yield f"{name}'s movie: {_some(movie.stars(), 'star')}"
    yield from _listed([*movie.cards, *movie.release_events])


def _listed(cards: Iterable[MovieCard]) -> Iterator[str]:
    for card in sorted(cards, key=lambda card: (list(Kind).index(card.kind), card.stars)):
        yield f"    {title_of(card.kind):<15}  {_face(card)}"


def _backs(cards: Iterable[MovieCard]) -> str:
    counts = Counter(sorted(title_of(card.back) for card in cards))
    return ", ".join(back if count == 1 else f"{back} x{count}" for back, count in counts.items())


def _a(kind: str) -> str:
    return f"{'an' if kind == Kind.ACTOR else 'a'} {_noun(kind)}"


def _noun(kind: str) -> str:
    """One card of this kind or back, so that a singular verb can follow."""
    return title_of(kind) + (" card" if kind in (RELEASE_BACK, Kind.SPECIAL_EFFECTS) else "")


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if abs(count) == 1 else 's'}"
