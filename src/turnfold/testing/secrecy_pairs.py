"""The second of a pair: a state that differs from the true one only in what a viewer has not seen.

Hidden cards trade places within their pool, with each other and with cards that are out of play, as
far as their types, their backs and the game's `fits` and `could_be` allow. Any other secret takes a
value from the game's `guess`, or one that it has had in another match. A game with `fill_secrets`
may tie any secret to any other, so there the second state is a whole sample.
"""

from collections import Counter
from contextlib import suppress
from typing import Any

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.traversal import classes_in
from turnfold.core.game import Place
from turnfold.core.memo import lazy_property
from turnfold.core.rng import Rng
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.constraints import Constraints, takes_cards
from turnfold.core.secrecy.hidden import back_of
from turnfold.core.secrecy.places import HiddenPlace, hidden_places, put, under_markers, value_at
from turnfold.core.secrecy.sampling import Sampler, can_guess, fills_secrets, sampler_for
from turnfold.testing.comparing import view_mismatch
from turnfold.testing.context import Context
from turnfold.testing.violations import Law, name_of


class Alternatives:
    def __init__(self, context: Context, viewer: Viewer) -> None:
        state, memory = context.state, context.memories[viewer]
        self._game, self._corpus, self._state = context.game, context.corpus, state
        self._players, self._viewer, self._memory = context.position.players, viewer, memory
        gaps = hidden_places(memory)
        self.is_filled = fills_secrets(context.game) and bool(gaps)
        self.dealt = [gap for gap in gaps if takes_cards(gap)]
        self.guessed = [gap for gap in gaps if not takes_cards(gap)]
        self.cards = [under_markers(g.content, value_at(state, g.place)) or [] for g in self.dealt]
        """What truly lies in each of `dealt`."""
        self.places = [gap.marker_places for gap in self.dealt]
        self.pools: list[list[Place]] = []
        """Like `places`, for each of `cards`. There are none if `is_filled`."""
        self.hidden = Counter[tuple[Place, Any]]()
        self.unseen = Counter[tuple[Place, Any]]()
        """Like `hidden`, by pool and card."""
        self._markers = [gap.markers for gap in self.dealt]
        self._classes = [classes_in(gap.shape) for gap in self.dealt]
        if self.dealt and not self.is_filled:
            self._read_pools()

    def some(self, count: int, rng: Rng) -> list[Any]:
        """Up to this many states, each unlike the true one."""
        found: list[Any] = []
        for _ in range(count if self.dealt or self.guessed else 0):
            alternative = self.filled(rng) if self.is_filled else self._varied(rng)
            if alternative != self._state and alternative not in found:
                found.append(alternative)
        return found

    def filled(self, rng: Rng) -> Any:
        """A sample by way of `fill_secrets`."""
        name = name_of(self._viewer)
        with Law.SAMPLES.on_error(f"fill_secrets, on {name}'s view,"):
            state = self._sampler.deal(rng)
        if found := view_mismatch(self._memory, state):
            raise Law.SAMPLES.violation(
                found.describe(f"as {name} knows it", "after fill_secrets"),
                "Have fill_secrets replace the markers, and change nothing else.",
            )
        return state

    def could_be(self, place: Place, card: Any) -> bool:
        with Law.SAMPLES.on_error(f"could_be, on {name_of(self._viewer)}'s view,"):
            return self._constraints.could_be(place, card)

    @lazy_property
    def _sampler(self) -> Sampler[Any]:
        return sampler_for(self._game, self._players, self._memory)

    def _read_pools(self) -> None:
        with Law.SAMPLES.on_error("unseen"):
            self._constraints = Constraints(self._game, self._players, copy_value(self._memory))
            self.pools = [[*map(self._constraints.pool_at, places)] for places in self.places]
            for pool, cards in self._constraints.pools.items():
                self.unseen.update((pool, card) for card in cards)
        for pools, cards in zip(self.pools, self.cards, strict=True):
            self.hidden.update(zip(pools, cards, strict=False))

    def _varied(self, rng: Rng) -> Any:
        alternative = copy_value(self._state)
        with Law.SAMPLES.on_error("fits"):
            for gap, cards in zip(self.dealt, self._traded(rng), strict=False):
                put(alternative, gap.place, gap.filled(cards))
        for gap in self.guessed:
            with Law.SAMPLES.on_error("guess"):
                put(alternative, gap.place, copy_value(self._another(gap, alternative, rng)))
        return alternative

    def _traded(self, rng: Rng) -> list[list[Any]]:
        """A few trades only, so that most of what happens next is the same in both."""
        spare = list((self.unseen - self.hidden).elements())
        shares = [*map(list, self.cards), [card for _, card in spare]]
        pools = [*self.pools, [pool for pool, _ in spare]]
        slots: dict[Place, list[tuple[int, int]]] = {}
        for gap, cards in enumerate(shares):
            for at in range(len(cards)):
                slots.setdefault(pools[gap][at], []).append((gap, at))
        for _ in range(rng.roll(3 * len(self.dealt)) if self.dealt else 0):
            # By place first, so that a small hand is touched as often as a large deck.
            gap = rng.choice(range(len(self.dealt)))
            at = rng.choice(range(len(shares[gap])))
            for _ in range(8):
                other, there = rng.choice(slots[pools[gap][at]])
                mine, its = shares[gap][at], shares[other][there]
                if mine != its and self._fits(gap, at, its) and self._fits(other, there, mine):
                    shares[gap][at], shares[other][there] = its, mine
                    break
        return shares

    def _fits(self, gap: int, at: int, card: Any) -> bool:
        return gap == len(self.dealt) or (
            isinstance(card, self._classes[gap])
            and self._markers[gap][at].back in (None, back_of(card))
            and self._game.fits(self.dealt[gap].place, card)
            and self.could_be(self.places[gap][at], card)
        )

    def _another(self, gap: HiddenPlace, alternative: Any, rng: Rng) -> Any:
        if can_guess(self._game):
            # As in a sample, the cards are dealt and the earlier places are filled.
            view = copy_value(alternative)
            for later in self.guessed[self.guessed.index(gap) :]:
                put(view, later.place, later.content)
            with suppress(NotImplementedError):
                return self._game.guess(view, gap.place, rng)
        return rng.choice(self._corpus.secrets.get(gap.place) or [value_at(alternative, gap.place)])
