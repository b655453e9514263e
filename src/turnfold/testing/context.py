"""What the laws are given: a match after one step, and values from other matches."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from math import factorial, prod
from typing import Any, NamedTuple

from turnfold.core.game import Game, Place
from turnfold.core.match import Match, start_match
from turnfold.core.memo import lazy_property
from turnfold.core.piles import Pile
from turnfold.core.records import Action, Step
from turnfold.core.rng import Rng
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.core.secrecy.hidden import Hidden
from turnfold.core.secrecy.places import hidden_places, value_at
from turnfold.testing.move_lists import MoveList, playout
from turnfold.testing.positions import Position
from turnfold.testing.violations import GAME_ERRORS

_MATCHES = 20
_STEPS = 300
_ODDS = 10**6
"""Against its being chance, before a place counts as kept in order."""


class Corpus:
    """Values from a few fixed matches. They are the same in every test, so failures repeat."""

    def __init__(self, game: Game[Any], players: int) -> None:
        self._game, self._players = game, players

    @lazy_property
    def actions(self) -> dict[str, list[Action]]:
        """By tag, actions that are legal somewhere, and so are worth trying where they are not."""
        found: set[Action] = set()
        for match in self._matches(_STEPS):
            with suppress(*GAME_ERRORS):
                found.update(*map(match.legal, match.to_act))
                found.update(*map(match.optional, range(self._players)))
        kinds: dict[str, list[Action]] = {}
        for action in sorted(found, key=repr):
            kinds.setdefault(action.tag, []).append(action)
        return kinds

    @lazy_property
    def secrets(self) -> dict[Place, list[Any]]:
        """The values that have lain hidden in each place."""
        found = defaultdict[Place, list[Any]](list)
        for match in self._matches(_STEPS):
            with suppress(*GAME_ERRORS):
                state = match.state
                for gap in hidden_places(match.view(SPECTATOR)):
                    if (value := value_at(state, gap.place)) not in found[gap.place]:
                        found[gap.place].append(value)
        return dict(found)

    @lazy_property
    def sorted_fields(self) -> set[str]:
        """The fields of the state whose hidden lists and piles are dealt in order of face."""
        rows = defaultdict[str, dict[Any, tuple[Any, ...]]](dict)
        for match in self._matches(8):
            if len(match.steps) % 4 != 1:
                continue
            with suppress(*GAME_ERRORS):
                state = match.state
                for place in hidden_rows(match.view(SPECTATOR)):
                    if len(set(row := tuple(value_at(state, place)))) > 1:
                        rows[place[0]].setdefault((match.seed, place), row)
        return {field for field, found in rows.items() if _are_sorted(list(found.values()))}

    def _matches(self, length: int) -> Iterator[Match[Any]]:
        """Each match, after each step. An error ends it here, and is for the runner to explain."""
        left = _STEPS
        for number in range(_MATCHES):
            if left <= 0:
                return
            move_list = playout(self._game, self._players, f"survey-{number}", min(left, length))[0]
            left -= len(move_list.moves)
            with suppress(*GAME_ERRORS):
                match = start_match(move_list.config)
                for move in move_list.moves[:-1]:  # The last may be one that never ends.
                    yield match
                    match.play(*move)
                yield match


def hidden_rows(view: Any) -> list[Place]:
    """The piles, lists and tuples that hold markers."""
    rows = []
    for gap in hidden_places(view):
        if isinstance(gap.content, Pile):
            rows.append(gap.place)
        elif isinstance(gap.content, Hidden):
            rows += [gap.place[:-1]] * isinstance(value_at(view, gap.place[:-1]), (list, tuple))
    return list(dict.fromkeys(rows))


def _are_sorted(rows: list[tuple[Any, ...]]) -> bool:
    """A row that is the same in every match is no secret, whatever its order."""
    odds = prod(factorial(len(row)) // prod(map(factorial, Counter(row).values())) for row in rows)
    if odds < _ODDS or len(set(rows)) < 4:
        return False
    try:
        return any(all(list(row) == sorted(row, reverse=r) for row in rows) for r in (False, True))
    except TypeError:
        return False


class Context(NamedTuple):
    """A match just after a step. Only `match` changes afterwards, and only by its own methods."""

    game: Game[Any]
    move_list: MoveList
    match: Match[Any]
    step: Step
    position: Position
    memories: dict[Viewer, Any]
    """Each viewer's view, with what they remember left face up."""
    corpus: Corpus
    notes: list[str]

    @property
    def state(self) -> Any:
        return self.position.live_state

    def rng(self, purpose: str) -> Rng:
        """To rename a purpose is to change which cases a seed tests."""
        return Rng(self.move_list.seed, self.position.index, f"check/{purpose}")


class Transition(NamedTuple):
    before: Context
    seat: Seat
    action: Action
