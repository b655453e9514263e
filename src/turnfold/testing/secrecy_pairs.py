"""The second of a pair: a state that differs from the true one only in what a viewer has not seen.

Hidden cards trade places, with each other and with cards that are out of play, as far as their
types, their backs and the game's `fits` allow. Any other secret takes a value from the game's
`guess`, or one that it has had in another match.
"""

from collections import Counter
from contextlib import suppress
from typing import Any

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.traversal import classes_in
from turnfold.core.game import Game
from turnfold.core.rng import Rng
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.hidden import back_of
from turnfold.core.secrecy.places import HiddenPlace, hidden_places, put
from turnfold.core.secrecy.sampling import takes_cards, unseen_cards
from turnfold.testing.comparing import under_markers, value_at
from turnfold.testing.context import Context
from turnfold.testing.violations import Law


class Alternatives:
    def __init__(self, context: Context, viewer: Viewer) -> None:
        state, memory = context.state, context.memories[viewer]
        self._game, self._corpus, self._state = context.game, context.corpus, state
        gaps = hidden_places(memory)
        self.dealt = [gap for gap in gaps if takes_cards(gap)]
        self.guessed = [gap for gap in gaps if not takes_cards(gap)]
        self.cards = [under_markers(g.content, value_at(state, g.place)) or [] for g in self.dealt]
        """What truly lies in each of `dealt`."""
        self.unseen = Counter[Any]()
        if self.dealt:
            with Law.SAMPLES.on_error("unseen"):
                self.unseen.update(unseen_cards(context.game, context.position.players, memory))
        self.hidden = Counter(card for cards in self.cards for card in cards)
        self._markers = [gap.markers for gap in self.dealt]
        self._classes = [classes_in(gap.shape) for gap in self.dealt]

    def some(self, count: int, rng: Rng) -> list[Any]:
        """Up to this many states, each unlike the true one."""
        found: list[Any] = []
        for _ in range(count if self.dealt or self.guessed else 0):
            alternative = copy_value(self._state)
            with Law.SAMPLES.on_error("fits"):
                for gap, cards in zip(self.dealt, self._traded(rng), strict=False):
                    put(alternative, gap.place, gap.filled(cards))
            for gap in self.guessed:
                with Law.SAMPLES.on_error("guess"):
                    put(alternative, gap.place, copy_value(self._another(gap, alternative, rng)))
            if alternative != self._state and alternative not in found:
                found.append(alternative)
        return found

    def _traded(self, rng: Rng) -> list[list[Any]]:
        """A few trades only, so that most of what happens next is the same in both."""
        shares = [*map(list, self.cards), list((self.unseen - self.hidden).elements())]
        slots = [(gap, at) for gap, cards in enumerate(shares) for at in range(len(cards))]
        for _ in range(rng.roll(3 * len(self.dealt)) if self.dealt else 0):
            # By place first, so that a small hand is touched as often as a large deck.
            gap = rng.choice(range(len(self.dealt)))
            at = rng.choice(range(len(shares[gap])))
            for _ in range(8):
                other, there = rng.choice(slots)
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


def can_guess(game: Game[Any]) -> bool:
    return type(game).guess is not Game.guess
