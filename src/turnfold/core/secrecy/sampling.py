"""Filling a view's hidden places: by `fill_secrets`, then with the unseen cards, then by `guess`.

A sampler is given a view and nothing else of the match, so it cannot cheat. It infers nothing from
how the others have played, beyond what the game's hooks say.
"""

from typing import Generic, TypeVar

from turnfold.core.codec.copying import copier
from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game, Place
from turnfold.core.rng import Rng
from turnfold.core.secrecy.constraints import Constraints, has_could_be, takes_cards
from turnfold.core.secrecy.dealing import Dealer, Group, NoDeal
from turnfold.core.secrecy.places import hidden_places, put
from turnfold.core.spec import spec_of

S = TypeVar("S")


def sampler_for(game: Game[S], players: int, view: S) -> "Sampler[S]":
    if fills_secrets(game) and hidden_places(view):
        return _Filler(game, players, view)
    return _CardSampler(game, players, view)


def deal_or_refuse(sampler: "Sampler[S]", rng: Rng) -> S:
    """For a user who has asked for a sample: a game that lacks `guess` is then bad input."""
    try:
        return sampler.deal(rng)
    except NotImplementedError as error:
        raise SetupError(f"this game's secrets cannot be sampled: {error}") from None


def fills_secrets(game: Game[S]) -> bool:
    return "fill_secrets" in spec_of(type(game)).hooks


def can_guess(game: Game[S]) -> bool:
    return type(game).guess is not Game.guess


class Sampler(Generic[S]):
    def __init__(self, game: Game[S], players: int, view: S) -> None:
        self._game, self._players, self._view = game, players, view
        self._copy = copier(type(view))

    def deal(self, rng: Rng) -> S:
        """A new state with no marker in it."""
        raise NotImplementedError


class _Filler(Sampler[S]):
    """Asks `fill_secrets`, and samples what that leaves hidden as in any other game."""

    def deal(self, rng: Rng) -> S:
        game, cls = self._game, type(self._view)
        state = game.fill_secrets(self._copy(self._view), rng)
        if type(state) is not cls:
            raise SetupError(
                f"the fill_secrets of {game.name} returned {brief(state)}: "
                f"return the {cls.__name__} that it is given, with values in place of its markers"
            )
        rest = _CardSampler(game, self._players, state)
        if rest.guessed and not can_guess(game):
            raise SetupError(
                f"the fill_secrets of {game.name} left a marker at {rest.guessed[0].place}: "
                "fill every hidden place that holds no card, the viewer's own too"
            )
        return rest.deal(rng)


class _CardSampler(Sampler[S]):
    """Works out once what could be where, so that each deal is quick."""

    def __init__(self, game: Game[S], players: int, view: S) -> None:
        super().__init__(game, players, view)
        places = hidden_places(view)
        self.guessed = [hidden for hidden in places if not takes_cards(hidden)]
        self._dealt = [hidden for hidden in places if takes_cards(hidden)]
        self._markers = [hidden.markers for hidden in self._dealt]
        self._slots: dict[Group, tuple[int, list[int]]] = {}
        """Which of the places a group is in, and which of its markers."""
        self._dealers: dict[Place, Dealer] = {}
        if self._dealt:
            self._constraints = Constraints(game, players, view)
            self._make_dealers()

    def deal(self, rng: Rng) -> S:
        state: S = self._copy(self._view)
        shares = [*map(list, self._markers)]
        for pool, dealer in self._dealers.items():
            cards = self._constraints.pools[pool]
            try:
                dealt = dealer.deal(rng)
            except NoDeal as error:
                raise self._too_few_cards(error.place) from None
            for group, indices in dealt.items():
                at, positions = self._slots[group]
                share = shares[at]
                for nth, position in enumerate(positions):
                    share[position] = cards[indices[nth]]
        for at, hidden in enumerate(self._dealt):
            put(state, hidden.place, hidden.filled(shares[at]))
        for hidden in self.guessed:
            put(state, hidden.place, self._game.guess(state, hidden.place, rng))
        return state

    def _make_dealers(self) -> None:
        """Only `could_be` and pools tell the positions of a pile apart."""
        constraints, uses_facts = self._constraints, self._constraints.uses_facts
        by_pool: dict[Place, list[Group]] = {}
        for at, hidden in enumerate(self._dealt):
            places = hidden.marker_places if uses_facts else None
            alike: dict[tuple[Place, str | None], list[int]] = {}
            for position, marker in enumerate(self._markers[at]):
                place = places[position] if places else hidden.place
                alike.setdefault((place, marker.back), []).append(position)
            for (place, back), positions in alike.items():
                group = Group(place, len(positions), constraints.candidates(hidden, place, back))
                self._slots[group] = at, positions
                by_pool.setdefault(constraints.pool_at(place), []).append(group)
        self._dealers = {pool: Dealer(each) for pool, each in by_pool.items()}

    def _too_few_cards(self, place: Place) -> SetupError:
        return SetupError(
            f"{self._game.name} has too few unseen cards to fill {place}: "
            + "see that could_be rules out only what cannot be, and " * has_could_be(self._game)
            + "give the game an unseen(view) that lists every card that could be hidden"
        )
