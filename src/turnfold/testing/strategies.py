"""Matches for hypothesis. This module alone needs the `testing` extra."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from turnfold.catalog import find_game
from turnfold.core.choices.blanks import Between, Blank, OrderOf, SomeOf, Text
from turnfold.core.choices.forms import blanks_in, filled
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.options import configure
from turnfold.core.records import Action
from turnfold.importing import needing_extra
from turnfold.start import new
from turnfold.testing.scenario import play_out
from turnfold.testing.selection import player_counts, read_count

with needing_extra("testing"):
    from hypothesis import note, strategies

__all__ = ["matches"]

S = TypeVar("S")

_NUMBERS = strategies.integers(0, 2**16 - 1)
_IN_A_LINE = strategies.characters(exclude_categories=("Cc", "Cs", "Zl", "Zp"))


def matches(
    game: Game[S] | type[Game[S]] | str,
    players: int | Iterable[int] | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    outcomes: Mapping[str, Sequence[Any]] | None = None,
    max_steps: int = 300,
    finished: bool = False,
) -> strategies.SearchStrategy[Match[S]]:
    """A hypothesis strategy for legal matches. It picks the player count, the seed and the moves.

    The moves include filled-in forms and optional actions. A failing match shrinks toward fewer
    players, fewer moves and the first legal action.

    - `players`: one player count or several. By default, all that the game allows.
    - `options`, `outcomes`: as for `turnfold.new`.
    - `max_steps`: the most moves that hypothesis picks.
    - `finished`: whether random play then takes the match to its end.
    """
    rules = configure(find_game(game), options or {})
    counts = sorted(player_counts(rules, players, []))
    max_steps = read_count("max_steps", max_steps, 0)

    @strategies.composite
    def played(draw: strategies.DrawFn) -> Match[S]:
        count, seed = draw(strategies.sampled_from(counts)), draw(_NUMBERS)
        match: Match[S] = new(rules, count, seed=seed, outcomes=outcomes)
        # First how far at most, so that the late game is reached as often as the opening.
        for _ in range(draw(strategies.integers(0, max_steps))):
            moves = [(seat, action) for seat in match.to_act for action in match.legal(seat)]
            if not moves:
                break
            extra = [(seat, action) for seat in range(count) for action in match.optional(seat)]
            if extra and draw(strategies.integers(0, 7)) == 7:
                moves = extra
            seat, action = moves[draw(strategies.integers(0, len(moves) - 1))]
            forms = match.forms(seat, optional=moves is extra)
            if forms := tuple(form for form in forms if type(form) is type(action)):
                other = draw(strategies.none() | strategies.one_of(*map(_fitting, forms)))
                if other and not rules.why_not(match.view(seat), seat, other):
                    action = other
            match.play(seat, action)
        if finished:
            play_out(match, seed)
        # The repr of a match keeps its secrets, and so says too little about a failure.
        note(f"players={count}, seed={seed}, moves={[(s.seat, s.action) for s in match.steps[1:]]}")
        return match

    return played()


def _fitting(form: Action) -> strategies.SearchStrategy[Action]:
    values = {name: _values(blank) for name, blank in blanks_in(form).items()}
    return strategies.fixed_dictionaries(values).map(lambda drawn: filled(form, drawn))


def _values(blank: Blank) -> strategies.SearchStrategy[Any]:
    match blank:
        case Between(least, most):
            return strategies.integers(least, most)
        case Text(least, most):
            return strategies.text(_IN_A_LINE, min_size=max(least, 0), max_size=most)
        case SomeOf(items, least, most):
            orders, sizes = strategies.permutations(items), strategies.integers(least, most)
            return strategies.builds(lambda row, n: blank.fitted(tuple(row[:n])), orders, sizes)
    assert isinstance(blank, OrderOf)
    return strategies.permutations(blank.items).map(tuple)
