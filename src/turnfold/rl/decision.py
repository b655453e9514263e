"""What one seat may choose now: a listed action, a form to begin, or the next part of that form.

A form or a part is offered only with a known action that completes it and that the game accepts.
That action is remembered, so some part is always on offer after it.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

from turnfold.core.choices.forms import blanks_in
from turnfold.core.match import Match
from turnfold.core.memo import LazyDict
from turnfold.core.records import Action
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat
from turnfold.rl.drafts import Draft
from turnfold.rl.entries import Part

Choice: TypeAlias = Action | Part

_IN_ORDER, _AT_RANDOM = 5000, 1000
"""How many ways to complete a draft are put to `why_not`, before it counts as having none."""


class Decision:
    """It holds for one revision of the match."""

    def __init__(self, match: Match[Any], seat: Seat) -> None:
        self.revision = match.revision
        self.draft: Draft | None = None
        self.choices: dict[Choice, Action | Draft] = {it: it for it in listed(match, seat)}
        """For each, the action that it plays, or the draft that it leaves."""
        if forms := match.forms(seat):
            game, view = match.game, match.view(seat)
            self._refusals = LazyDict(partial(game.why_not, view, seat))
            self._accepted = [it for it in match.legal(seat) if it not in self.choices]
            self._offer({form: Draft.of(form) for form in forms})

    def continue_with(self, draft: Draft) -> None:
        self.draft, self.choices = draft, {}
        self._accepted = list(filter(draft.leads_to, self._accepted))
        self._offer(draft.following())

    def _offer(self, drafts: dict[Any, Draft]) -> None:
        for choice, draft in drafts.items():
            if (action := self._completion(draft)) is not None:
                self.choices[choice] = action if draft.filling is None else draft

    def _completion(self, draft: Draft) -> Action | None:
        for action in self._accepted:
            if draft.leads_to(action):
                return action
        for action in _candidates(draft):
            if not self._refusals[action]:
                self._accepted.append(action)
                return action
        return None


def listed(match: Match[Any], seat: Seat) -> list[Action]:
    """The seat's legal actions, without the examples that stand for its forms."""
    if not match.forms(seat):
        return list(match.legal(seat))
    return [action for action in match.game.legal(match.state, seat) if not blanks_in(action)]


def _candidates(draft: Draft) -> Iterator[Action]:
    actions = draft.actions()
    yield from islice(actions, _IN_ORDER)
    if next(actions, None) is not None:
        rng = Rng("completion", 0, "rl")
        yield from (draft.random(rng) for _ in range(_AT_RANDOM))
