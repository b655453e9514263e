"""Dealing the unseen cards into a view's hidden places.

A dealer is given a view and nothing else of the match, so it cannot cheat. It infers nothing from
how the others have played.
"""

from collections import Counter
from typing import Any, Generic, NamedTuple, TypeVar

from turnfold.core.copying import copy_value
from turnfold.core.errors import SetupError
from turnfold.core.game import Game
from turnfold.core.hidden import back_of
from turnfold.core.piles import Hand, Pile
from turnfold.core.places import Gap, cards_in, gaps_in, put
from turnfold.core.position import Position
from turnfold.core.rng import Rng, pick
from turnfold.core.shapes import classes_in, holds_card

S = TypeVar("S")

_ATTEMPTS = 200


class _Need(NamedTuple):
    """The markers of one gap that show one back, and the unseen cards that could be there."""

    gap: int
    positions: list[int]
    candidates: list[int]


class Dealer(Generic[S]):
    """Works out once what could be where, so that each deal is quick."""

    def __init__(self, game: Game[S], players: int, view: S) -> None:
        self._game = game
        self._view = view
        gaps = gaps_in(view)
        self._dealt = [gap for gap in gaps if _takes_cards(gap)]
        self._guessed = [gap for gap in gaps if not _takes_cards(gap)]
        self._sizes = [len(gap.markers) for gap in self._dealt]
        self._cards = unseen_cards(game, players, view) if self._dealt else []
        needs = [need for at in range(len(self._dealt)) for need in self._needs_of(at)]
        # The choosiest first. That deals evenly whenever two needs are nested or apart.
        self._needs = sorted(needs, key=lambda need: len(need.candidates))

    def deal(self, rng: Rng) -> S:
        state = copy_value(self._view)
        for gap, cards in zip(self._dealt, self._share_out(rng), strict=True):
            put(state, gap.place, gap.filled(cards))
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

    def _share_out(self, rng: Rng) -> list[list[Any]]:
        for _ in range(_ATTEMPTS):
            shares: list[list[Any]] = [[None] * size for size in self._sizes]
            taken: set[int] = set()
            for gap, positions, candidates in self._needs:
                left = [index for index in candidates if index not in taken]
                if len(left) < len(positions):
                    break
                chosen = pick(rng, left, len(positions))
                taken.update(chosen)
                for position, index in zip(positions, chosen, strict=True):
                    shares[gap][position] = self._cards[index]
            else:
                return shares
        raise SetupError(
            f"{self._game.name} has too few unseen cards to fill {self._dealt[gap].place}: "
            "give the game an unseen(view) that lists every card that could be hidden"
        )


def unseen_cards(game: Game[S], players: int, view: S) -> list[Any]:
    if (listed := game.unseen(view)) is not None:
        return list(listed)
    fresh = Position(game, players, copy_value(game.empty(players)), "any")
    fresh._set_up()
    return list((Counter(cards_in(fresh._state)) - Counter(cards_in(view))).elements())


def _takes_cards(gap: Gap) -> bool:
    return isinstance(gap.content, (Pile, Hand)) or holds_card(gap.shape)
