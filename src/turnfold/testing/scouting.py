"""Choosing which matches to test.

Bare play is far quicker than a walk. So many more matches are played than can be walked, and
those that crash or hold something rare go first.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from turnfold.core.game import Game
from turnfold.testing.lines import Line, random_moves
from turnfold.testing.verdicts import FAULTS

_SCOUTS = 8
"""Matches played for each one that is walked."""
_MOST_MATCHES = 60
_OPENING = 30


class _Scouted(NamedTuple):
    line: Line
    kinds: list[Hashable]
    """The class of each action and event, and each mix of them in one step."""
    is_faulty: bool


def lines_to_walk(
    game: Game[Any], players: int, seed: str, matches: int | None, steps: int, max_steps: int
) -> list[Line]:
    """This many `matches`, or if that is None, enough to make this many `steps`."""
    pool, left = [], _SCOUTS * steps
    for number in range(_SCOUTS * (matches or _MOST_MATCHES)):
        scouted = _scout(Line(game, players, f"{seed[:900]}-{players}-{number}"), max_steps)
        if scouted.is_faulty:
            return [scouted.line]
        pool.append(scouted)
        if (left := left - len(scouted.line.moves) - 1) <= 0 and matches is None:
            break
    lines = []
    for line in islice(_rarest_first(pool), matches or _MOST_MATCHES):
        lines.append(line)
        if (steps := steps - len(line.moves) - 1) <= 0 and matches is None:
            break
    return lines


def _scout(line: Line, max_steps: int) -> _Scouted:
    moves, kinds = [], dict[Hashable, None]()
    try:
        position = line.dealt()
        for move in random_moves(position, max_steps):
            moves.append(move)
            mix = tuple(dict.fromkeys(map(type, (move[1], *position.play(*move)))))
            kinds.update(dict.fromkeys((*mix, mix)))
    except FAULTS:
        return _Scouted(line._replace(moves=tuple(moves)), [], is_faulty=True)
    if position.to_act:  # The opening may show why. A walk then plays on as this did.
        return _Scouted(line._replace(moves=tuple(moves[:_OPENING])), [], is_faulty=True)
    return _Scouted(line._replace(moves=tuple(moves)), list(kinds), is_faulty=False)


def _rarest_first(pool: list[_Scouted]) -> Iterator[Line]:
    """While any kind is unmet, the line with most that is rare. Then the rest, as they came."""
    unmet = Counter(chain.from_iterable(scouted.kinds for scouted in pool))

    def rarity(scouted: _Scouted) -> list[float]:
        new = [kind for kind in scouted.kinds if kind in unmet]
        classes = [kind for kind in new if isinstance(kind, type)]
        return [sum(1 / unmet[kind] for kind in kinds) for kinds in (classes, new)]

    while unmet:
        best = pool.pop(max(range(len(pool)), key=lambda at: rarity(pool[at])))
        for kind in best.kinds:
            unmet.pop(kind, None)
        yield best.line
    yield from (scouted.line for scouted in pool)
