"""Secrecy by pairs, at rest: a match and its twin must look the same to the viewer.

The engine hands the words only views. So the rules are run on other matches between the two looks,
which shows up a secret that has come round by way of the game object or a global.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import IllegalAction
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.rng import pick
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.saves.headers import read_header
from turnfold.testing.comparing import difference
from turnfold.testing.laws.views import leak_in_legal, leak_in_to_act
from turnfold.testing.lines import guarded, play_decoy, with_state
from turnfold.testing.moment import Moment, Turn
from turnfold.testing.twins import Twins
from turnfold.testing.verdicts import FAULTS, Blame, Broken, Law, who
from turnfold.testing.watching import watched

_REFUSALS = 4
_REPEATS = 8


def wrong_actions(moment: Moment, viewer: Viewer) -> Sequence[Action]:
    """Some actions that this viewer may not play now, of as many kinds as can be."""
    if not isinstance(viewer, int):
        return ()
    legal, rng = moment.position.legal(viewer), moment.rng("refusals")
    kinds = moment.survey.actions
    # A near miss is the likeliest to be explained.
    tags = [tag for tag in dict.fromkeys(action.tag for action in legal) if tag in kinds]
    tried = [
        action
        for tag in [*tags, *pick(rng, list(kinds), _REFUSALS)]
        for action in pick(rng, kinds[tag], 2)
    ]
    return [action for action in dict.fromkeys(tried) if action not in legal]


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
    public, legal = match.view(SPECTATOR), match.legal(viewer) if isinstance(viewer, int) else ()
    with Blame(Law.SECRECY, f"showing the match to {who(viewer)}"):
        words: dict[str, Callable[[], list[str]]] = {
            "narrate": lambda: match.narrate(match.steps[-1], viewer),
            "draw": lambda: list(game.draw(view, viewer, names)),
            "label": lambda: [game.label(public, action, names) for action in legal],
        }
        seen: dict[str, Any] = {
            name: watched(Law.DETERMINISM, name, say) for name, say in words.items()
        }
        if isinstance(viewer, int):
            seen["why_not"] = [_refusal(match, viewer, action) for action in wrong]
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
    _play_elsewhere(moment, turn, viewer)
    config = read_header(to_data(match.header), match.game)
    there = f"in a match that looks the same to {who(viewer)}"
    with Blame(Law.SECRECY, f"to_act, {there},"):
        double = Match(config, match.steps, engine=with_state(moment.position, twin))
    if double.to_act != match.to_act:
        raise leak_in_to_act(f"it is {match.to_act}, but {double.to_act} {there}")
    if isinstance(viewer, int):
        with Blame(Law.SECRECY, f"legal, {there},"):
            if double.legal(viewer) != match.legal(viewer):
                raise leak_in_legal(viewer, match.legal(viewer), double.legal(viewer), there)
    other = outlook(double, viewer, wrong, sample)
    if other == seen or not (found := difference(seen, other)):
        return
    if any(outlook(double, viewer, wrong, sample) != other for _ in range(_REPEATS)):
        raise Broken(
            Law.DETERMINISM,
            found.told("at first", "when asked again"),
            f"Make {found.place[0]} follow from its arguments alone.",
        )
    if found.place[0] == "sample":
        raise Broken(
            Law.SAMPLES,
            f"two matches that look the same to {who(viewer)} give it different samples: "
            + found.told("in one", "in the other"),
            "Make unseen, fits and guess use only what they are given.",
        )
    raise Broken(
        Law.SECRECY,
        f"two matches that differ only in what {who(viewer)} has not seen do not look the same "
        f"to it: {found.told('in one', 'in the other')}",
        f"Make {found.place[0]} follow from the view alone: "
        "keep nothing about a match on the game or in a global.",
    )


def _play_elsewhere(moment: Moment, turn: Turn | None, viewer: Viewer) -> None:
    """The latest step with other secrets, since a new match may not get so far. Then a new one."""
    rng = moment.rng(f"decoy/{viewer}")
    if turn:
        twins = Twins(moment, turn.position.live_state, turn.memories[viewer]).some(1, rng)
        with suppress(*FAULTS):  # A crash is the fault of another line.
            branch = guarded(with_state(turn.position, twins[0] if twins else turn.position.state))
            legal = branch.legal(turn.seat)
            alike = [action for action in legal if type(action) is type(turn.action)]
            branch.play(turn.seat, rng.choice(alike or legal))
    play_decoy(moment.game, rng)


def _refusal(match: Match[Any], seat: Seat, action: Action) -> str:
    with Blame(Law.ATOMICITY, f"why_not, for {action!r},", "Return words or None for any action."):
        try:
            match.play(seat, action)
        except IllegalAction as error:
            return str(error).partition(" (choices: ")[0]
    raise Broken(Law.ATOMICITY, f"seat {seat} was allowed {action!r}, which is not legal")
