"""Secrecy by pairs, at rest: a match and its twin must look the same to the viewer.

The engine hands the words only views. So the rules are run on other matches between the two looks,
which shows up a secret that has come round by way of the game object or a global.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from turnfold.core.errors import IllegalAction
from turnfold.core.match import Match
from turnfold.core.position import Position
from turnfold.core.records import Action
from turnfold.core.rng import pick
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.testing.comparing import difference
from turnfold.testing.lines import random_line, with_state
from turnfold.testing.moment import Moment, Turn
from turnfold.testing.verdicts import Blame, Broken, Law, who

_REFUSALS = 4
_DECOY_STEPS = 12


def wrong_actions(moment: Moment, viewer: Viewer) -> Sequence[Action]:
    """Some actions that this viewer may not play now, of as many kinds as can be."""
    if not isinstance(viewer, int):
        return ()
    legal, rng = moment.position.legal(viewer), moment.rng("refusals")
    kinds: dict[str, list[Action]] = {}
    for action in moment.survey.actions:
        if action not in legal:
            kinds.setdefault(action.tag, []).append(action)
    # A near miss is the likeliest to be explained.
    tags = [tag for tag in dict.fromkeys(action.tag for action in legal) if tag in kinds]
    tags += pick(rng, list(kinds), _REFUSALS)
    return [rng.choice(kinds[tag]) for tag in tags]


def check_refusals(moment: Moment, seat: Seat, wrong: Sequence[Action]) -> None:
    match, game = moment.match, moment.game

    def standing() -> dict[str, Any]:
        legal = [tuple(game.legal(match.state, each)) for each in match.to_act]
        return {"state": match.state, "revision": match.revision, "legal": legal}

    before = standing()
    for action in wrong:
        _refusal(match, seat, action)
    with Blame(Law.ATOMICITY, "legal, after a refusal,"):
        after = standing()
    if after != before and (found := difference(before, after)):
        raise Broken(
            Law.ATOMICITY,
            f"refusing seat {seat}'s action changed the match: {found.told('before', 'after')}",
            "why_not must only explain.",
        )


def outlook(
    match: Match[Any], viewer: Viewer, wrong: Sequence[Action], sample: bool
) -> dict[str, Any]:
    """All that a viewer can get out of a match."""
    game, names, view = match.game, match.players, match.view(viewer)
    with Blame(Law.SECRECY, f"showing the match to {who(viewer)}"):
        seen: dict[str, Any] = {
            "to_act": match.to_act,
            "narrate": match.narrate(match.steps[-1], viewer),
            "draw": list(game.draw(view, viewer, names)),
        }
        if isinstance(viewer, int):
            public = match.view(SPECTATOR)
            seen["legal"] = list(match.legal(viewer))
            seen["label"] = [game.label(public, action, names) for action in seen["legal"]]
            seen["why_not"] = [_refusal(match, viewer, action) for action in wrong]
            with Blame(Law.VIEWS, "allows_take_back"):
                seen["can_take_back"] = match.can_take_back(viewer)
            if sample:
                with Blame(Law.SAMPLES, f"sampling for seat {viewer}"):
                    seen["sample"] = match.observe(viewer).sample(0).state
    return seen


def check_pair(
    moment: Moment,
    turn: Turn | None,
    viewer: Viewer,
    twin: Any,
    wrong: Sequence[Action],
    sample: bool,
) -> None:
    match = moment.match
    seen = outlook(match, viewer, wrong, sample)
    _play_elsewhere(moment, turn)
    double: Match[Any] = Match(match._terms, match._line, match._count)
    double._folds, double._logs = match._folds, match._logs  # Both have the same log.
    with Blame(Law.SECRECY, f"to_act, with other secrets than {who(viewer)} is kept from,"):
        double._position = with_state(moment.position, twin)
    if isinstance(viewer, int):
        with Blame(Law.SECRECY, f"legal, with other secrets than seat {viewer} is kept from,"):
            wrong = wrong if double.legal(viewer) == match.legal(viewer) else ()
    other = outlook(double, viewer, wrong, sample)
    if other == seen or not (found := difference(seen, other)):
        return
    if outlook(double, viewer, wrong, sample) != other:
        raise Broken(Law.DETERMINISM, found.told("at first", "when asked again"))
    raise Broken(
        Law.SECRECY,
        f"two matches that differ only in what {who(viewer)} has not seen do not look the same "
        f"to it: {found.told('in one', 'in the other')}",
        f"Make {found.place[0]} follow from the view alone: "
        "keep nothing about a match on the game or in a global.",
    )


def _play_elsewhere(moment: Moment, turn: Turn | None) -> None:
    rng = moment.rng("decoy")
    random_line(moment.game, moment.line.players, f"decoy-{rng.roll(1000)}", _DECOY_STEPS)
    if turn:
        with suppress(Exception):  # A crash is the fault of another line.
            branch: Position[Any] = turn.position.copy()
            branch.play(turn.seat, rng.choice(branch.legal(turn.seat)))


def _refusal(match: Match[Any], seat: Seat, action: Action) -> str:
    with Blame(Law.ATOMICITY, f"why_not, for {action!r},", "Return words or None for any action."):
        try:
            match.play(seat, action)
        except IllegalAction as error:
            return str(error).partition(" (choices: ")[0]
    raise Broken(Law.ATOMICITY, f"seat {seat} was allowed {action!r}, which is not legal")
