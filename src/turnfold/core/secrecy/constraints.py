"""Which unseen cards could be where, by a game's `unseen`, `fits` and `could_be`.

Samples, the take-back test and the checker all ask here, so they agree on what is possible.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import attrs

from turnfold.core.codec.traversal import classes_in
from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game, Place, empty_state
from turnfold.core.piles import Hand, Pile
from turnfold.core.rng import Rng
from turnfold.core.secrecy.hidden import Card, Hidden, back_of
from turnfold.core.secrecy.places import HiddenPlace, cards_in
from turnfold.core.spec import spec_of

T = TypeVar("T")


class Constraints:
    """For one view. A `place` here is that of one card, as in `HiddenPlace.marker_places`."""

    def __init__(self, game: Game[Any], players: int, view: Any) -> None:
        self._game, self._view = game, view
        self._has_could_be = has_could_be(game)
        self._fitting: dict[tuple[Place, Place], list[tuple[int, str | None]]] = {}
        listed = game.unseen(view)
        pools = _read_pools(game, view, listed)
        self.uses_facts = self._has_could_be or pools is not None
        """Whether the game has `could_be`, or gives pools."""
        self.pools = pools or {
            (): _cards_left(game, players, view) if listed is None else [*listed]
        }
        """The unseen cards, by the place whose hidden places share them."""

    def pool_at(self, place: Place) -> Place:
        """The key of the innermost pool that covers this place."""
        for length in range(len(place), -1, -1):
            if place[:length] in self.pools:
                return place[:length]
        raise SetupError(
            f"{self._game.name} has no pool for the hidden card at {place}: "
            f"have unseen(view) give one for {place[:1]}, or for (), which covers all the rest"
        )

    def candidates(self, hidden: HiddenPlace, place: Place, back: str | None) -> list[int]:
        """Which cards of the place's pool could be there, by index."""
        key = self.pool_at(place)
        cards = self.pools[key]
        if (fitting := self._fitting.get((hidden.place, key))) is None:
            classes, fits = classes_in(hidden.shape), self._game.fits
            fitting = self._fitting[hidden.place, key] = [
                (index, back_of(card))
                for index, card in enumerate(cards)
                if isinstance(card, classes) and fits(hidden.place, card)
            ]
        found = [index for index, its in fitting if back in (None, its)]
        if not self._has_could_be:
            return found
        return [index for index in found if self.could_be(place, cards[index])]

    def could_be(self, place: Place, card: Any) -> bool:
        answer = self._game.could_be(self._view, place, card) if self._has_could_be else True
        if answer is None:
            raise SetupError(
                f"the could_be of {self._game.name} returned None for {brief(card)} at {place}: "
                "return True wherever nothing rules a card out"
            )
        return bool(answer)


def has_could_be(game: Game[Any]) -> bool:
    return "could_be" in spec_of(type(game)).hooks


def takes_cards(hidden: HiddenPlace) -> bool:
    is_card = any(issubclass(cls, Card) for cls in classes_in(hidden.shape))
    return is_card or isinstance(hidden.content, (Pile, Hand))


def _read_pools(game: Game[Any], view: Any, listed: object) -> dict[Place, list[Any]] | None:
    """None unless they are pools. A mapping whose keys are the cards is only an iterable."""
    if not isinstance(listed, Mapping) or any(isinstance(key, Card) for key in listed):
        return None
    fields = attrs.fields_dict(type(view))
    if not any(_is_collection(pool) or _starts_with(key, fields) for key, pool in listed.items()):
        return None
    pools, whose = {}, f"the unseen of {game.name}"
    for key, pool in listed.items():
        if key != () and not _starts_with(key, fields):
            raise SetupError(
                f"{whose} gives a pool for {brief(key)}, which is no place: "
                f"a place is a tuple that starts with a field of the state ({', '.join(fields)})"
            )
        if not _is_collection(pool) or isinstance(pool, Mapping):
            raise SetupError(
                f"{whose} gives {brief(pool)} for {key}: "
                "list the cards, each as often as it is unseen, as a Counter's elements() does"
            )
        pools[key] = list(pool)
        if any(isinstance(card, Hidden) for card in pools[key]):
            raise SetupError(f"{whose} has a marker in the pool for {key}: list only real cards")
    return pools


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _starts_with(key: object, fields: Mapping[str, Any]) -> bool:
    return isinstance(key, tuple) and bool(key) and key[0] in fields


class _RecordingRng(Rng):
    """Records every card that is shuffled."""

    __slots__ = ("cards",)
    cards: Counter[Any]

    def shuffled(self, items: Iterable[T], name: str = "shuffle") -> tuple[T, ...]:
        order = super().shuffled(items, name)
        self.cards |= Counter(item for item in order if isinstance(item, Card))
        return order


def _cards_left(game: Game[Any], players: int, view: Any) -> list[Any]:
    """What a setup shuffles or lays out, less the cards in sight."""
    state, rng = empty_state(game, players), _RecordingRng("any")
    rng.cards = Counter()
    for event in game.setup(state, rng):
        event.apply(state)
    everything = rng.cards | Counter(cards_in(state))
    return list((everything - Counter(cards_in(view))).elements())
