"""Dealing the unseen cards into a view's hidden places.

A dealer is given a view and nothing else of the match, so it cannot cheat. It infers nothing from
how the others have played.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import Any, Generic, TypeVar

from attrs import define

from turnfold.core.codec.copying import copier
from turnfold.core.codec.shapes import classes_in
from turnfold.core.errors import SetupError
from turnfold.core.game import Game, empty_state
from turnfold.core.piles import Hand, Pile
from turnfold.core.rng import Rng, pick
from turnfold.core.secrecy.hidden import Card, back_of
from turnfold.core.secrecy.places import HiddenPlace, cards_in, hidden_places, put

S = TypeVar("S")
T = TypeVar("T")


@define(eq=False)
class _Need:
    """The markers of one gap that show one back, and the unseen cards that could be there."""

    gap: int
    positions: list[int]
    candidates: list[int]


class Sampler(Generic[S]):
    """Works out once what could be where, so that each deal is quick."""

    def __init__(self, game: Game[S], players: int, view: S) -> None:
        self._game = game
        self._view = view
        self._copy = copier(type(view))
        gaps = hidden_places(view)
        self._dealt = [gap for gap in gaps if takes_cards(gap)]
        self._guessed = [gap for gap in gaps if not takes_cards(gap)]
        self._markers = [gap.markers for gap in self._dealt]
        self._cards = unseen_cards(game, players, view) if self._dealt else []
        needs = [need for at in range(len(self._dealt)) for need in self._needs_of(at)]
        # The choosiest first. That deals evenly whenever two needs are nested or apart.
        self._needs = sorted(needs, key=lambda need: len(need.candidates))

    def deal(self, rng: Rng) -> S:
        state: S = self._copy(self._view)
        cards, shares = self._cards, [*map(list, self._markers)]
        for need, indices in self._share_out(rng).items():
            share = shares[need.gap]
            for at, position in enumerate(need.positions):
                share[position] = cards[indices[at]]
        for at, gap in enumerate(self._dealt):
            put(state, gap.place, gap.filled(shares[at]))
        for gap in self._guessed:
            put(state, gap.place, self._game.guess(state, gap.place, rng))
        return state

    def _needs_of(self, at: int) -> list[_Need]:
        gap = self._dealt[at]
        classes = classes_in(gap.shape)
        fitting = [
            (index, back_of(card))
            for index, card in enumerate(self._cards)
            if isinstance(card, classes) and self._game.fits(gap.place, card)
        ]
        by_back: dict[str | None, list[int]] = {}
        for position, marker in enumerate(gap.markers):
            by_back.setdefault(marker.back, []).append(position)
        return [
            _Need(at, positions, [index for index, its in fitting if back in (None, its)])
            for back, positions in by_back.items()
        ]

    def _share_out(self, rng: Rng) -> dict[_Need, Sequence[int]]:
        """Which of the unseen cards each need gets, in order."""
        shares: dict[_Need, Sequence[int]] = {}
        taken: set[int] = set()
        for need in self._needs:
            free = [*filterfalse(taken.__contains__, need.candidates)]
            if len(free) < len(need.positions):
                return self._bargain(rng)
            shares[need] = share = pick(rng, free, len(need.positions))
            taken.update(share)
        return shares

    def _bargain(self, rng: Rng) -> dict[_Need, Sequence[int]]:
        """The slow way to share out, for when needs overlap and one has taken another's card."""
        holders: dict[int, _Need] = {}
        for need in self._needs:
            if not all(_find_one(need, holders, rng, [need]) for _ in need.positions):
                raise SetupError(
                    f"{self._game.name} has too few unseen cards to fill "
                    f"{self._dealt[need.gap].place}: give the game an unseen(view) that lists "
                    "every card that could be hidden"
                )
        return {
            need: rng.shuffled(index for index, holder in holders.items() if holder is need)
            for need in self._needs
        }


def _find_one(need: _Need, holders: dict[int, _Need], rng: Rng, asked: list[_Need]) -> bool:
    """Give a need one more card: a free one, or one from a need that can find another.

    This is an augmenting path, so a deal fails only if none is possible.
    """
    for index in rng.shuffled(need.candidates):
        holder = holders.get(index)
        if holder in asked:
            continue
        if holder is not None:
            asked.append(holder)
        if holder is None or _find_one(holder, holders, rng, asked):
            holders[index] = need
            return True
    return False


class _NotingRng(Rng):
    """Notes every card that is shuffled."""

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
    state, rng = empty_state(game, players), _NotingRng("any")
    rng.cards = Counter()
    for event in game.setup(state, rng):
        event.apply(state)
    box = rng.cards | Counter(cards_in(state))
    return list((box - Counter(cards_in(view))).elements())


def takes_cards(gap: HiddenPlace) -> bool:
    is_card = any(issubclass(cls, Card) for cls in classes_in(gap.shape))
    return is_card or isinstance(gap.content, (Pile, Hand))
