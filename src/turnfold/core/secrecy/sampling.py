"""Dealing the unseen cards into a view's hidden places.

A sampler is given a view and nothing else of the match, so it cannot cheat. It infers nothing from
how the others have played.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import Any, Generic, TypeVar

from attrs import define

from turnfold.core.codec.copying import copier
from turnfold.core.codec.traversal import classes_in
from turnfold.core.errors import SetupError
from turnfold.core.game import Game, empty_state
from turnfold.core.piles import Hand, Pile
from turnfold.core.rng import Rng, pick
from turnfold.core.secrecy.hidden import Card, back_of
from turnfold.core.secrecy.places import HiddenPlace, cards_in, hidden_places, put

S = TypeVar("S")
T = TypeVar("T")


@define(eq=False)
class _Group:
    """The markers of one place that show one back, and the unseen cards that could be there."""

    place_index: int
    positions: list[int]
    candidates: list[int]


class Sampler(Generic[S]):
    """Works out once what could be where, so that each deal is quick."""

    def __init__(self, game: Game[S], players: int, view: S) -> None:
        self._game = game
        self._view = view
        self._copy = copier(type(view))
        places = hidden_places(view)
        self._dealt = [hidden for hidden in places if takes_cards(hidden)]
        self._guessed = [hidden for hidden in places if not takes_cards(hidden)]
        self._markers = [hidden.markers for hidden in self._dealt]
        self._cards = unseen_cards(game, players, view) if self._dealt else []
        groups = [group for at in range(len(self._dealt)) for group in self._groups_of(at)]
        # Fewest candidates first. That deals evenly if any two sets of them are nested or disjoint.
        self._groups = sorted(groups, key=lambda group: len(group.candidates))

    def deal(self, rng: Rng) -> S:
        state: S = self._copy(self._view)
        cards, shares = self._cards, [*map(list, self._markers)]
        for group, indices in self._assign(rng).items():
            share = shares[group.place_index]
            for at, position in enumerate(group.positions):
                share[position] = cards[indices[at]]
        for at, hidden in enumerate(self._dealt):
            put(state, hidden.place, hidden.filled(shares[at]))
        for hidden in self._guessed:
            put(state, hidden.place, self._game.guess(state, hidden.place, rng))
        return state

    def _groups_of(self, at: int) -> list[_Group]:
        hidden = self._dealt[at]
        classes = classes_in(hidden.shape)
        fitting = [
            (index, back_of(card))
            for index, card in enumerate(self._cards)
            if isinstance(card, classes) and self._game.fits(hidden.place, card)
        ]
        by_back: dict[str | None, list[int]] = {}
        for position, marker in enumerate(hidden.markers):
            by_back.setdefault(marker.back, []).append(position)
        return [
            _Group(at, positions, [index for index, its in fitting if back in (None, its)])
            for back, positions in by_back.items()
        ]

    def _assign(self, rng: Rng) -> dict[_Group, Sequence[int]]:
        """Which of the unseen cards each group gets, in order."""
        shares: dict[_Group, Sequence[int]] = {}
        taken: set[int] = set()
        for group in self._groups:
            free = [*filterfalse(taken.__contains__, group.candidates)]
            if len(free) < len(group.positions):
                return self._assign_by_matching(rng)
            shares[group] = share = pick(rng, free, len(group.positions))
            taken.update(share)
        return shares

    def _assign_by_matching(self, rng: Rng) -> dict[_Group, Sequence[int]]:
        """The slow way, for when candidates overlap and one group has taken a card of another."""
        holders: dict[int, _Group] = {}
        for group in self._groups:
            if not all(_augment(group, holders, rng, [group]) for _ in group.positions):
                place = self._dealt[group.place_index].place
                raise SetupError(
                    f"{self._game.name} has too few unseen cards to fill {place}: "
                    "give the game an unseen(view) that lists every card that could be hidden"
                )
        return {
            group: rng.shuffled(index for index, holder in holders.items() if holder is group)
            for group in self._groups
        }


def _augment(group: _Group, holders: dict[int, _Group], rng: Rng, visited: list[_Group]) -> bool:
    """Give a group one more card: a free one, or one from a group that can find another.

    This is an augmenting path, so a deal fails only if none is possible.
    """
    for index in rng.shuffled(group.candidates):
        holder = holders.get(index)
        if holder in visited:
            continue
        if holder is not None:
            visited.append(holder)
        if holder is None or _augment(holder, holders, rng, visited):
            holders[index] = group
            return True
    return False


class _RecordingRng(Rng):
    """Records every card that is shuffled."""

    __slots__ = ("cards",)
    cards: Counter[Any]

    def shuffled(self, items: Iterable[T], name: str = "shuffle") -> tuple[T, ...]:
        order = super().shuffled(items, name)
        self.cards |= Counter(item for item in order if isinstance(item, Card))
        return order


def unseen_cards(game: Game[S], players: int, view: S) -> list[Any]:
    """The game's own list, or what a setup shuffles or lays out, less the cards in sight."""
    if (listed := game.unseen(view)) is not None:
        return list(listed)
    state, rng = empty_state(game, players), _RecordingRng("any")
    rng.cards = Counter()
    for event in game.setup(state, rng):
        event.apply(state)
    everything = rng.cards | Counter(cards_in(state))
    return list((everything - Counter(cards_in(view))).elements())


def takes_cards(hidden: HiddenPlace) -> bool:
    is_card = any(issubclass(cls, Card) for cls in classes_in(hidden.shape))
    return is_card or isinstance(hidden.content, (Pile, Hand))
