"""Secrecy of output: a match must look the same to a viewer with the hidden values changed.

The engine hands the words only views. So the rules are run on other matches between the two,
which exposes a secret that reaches the words through the game object or a global.
"""

from contextlib import suppress
from typing import Any

from turnfold.core.choices.forms import Offer
from turnfold.core.errors import IllegalAction
from turnfold.core.explanations import progress_of
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.rng import pick
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.testing.comparing import difference
from turnfold.testing.context import Context, Transition
from turnfold.testing.impurity import call_pure
from turnfold.testing.laws.views import check_same_offer, leak_in_to_act
from turnfold.testing.move_lists import play_unrelated_match
from turnfold.testing.positions import Position, offer_at, offered, open_offers, play, varied
from turnfold.testing.secrecy_pairs import Alternatives
from turnfold.testing.violations import GAME_ERRORS, WORDS_OR_NONE, Law, name_of

_REFUSALS = 4
_REPEATS = 8


def _illegal_actions(context: Context, seat: Seat) -> list[Action]:
    """Some actions that this seat may not play now, of as many kinds as can be."""
    legal, rng = context.position.legal(seat), context.rng("refusals")
    kinds = context.corpus.actions
    # A near miss is the likeliest to be explained.
    tags = [tag for tag in dict.fromkeys(action.tag for action in legal) if tag in kinds]
    tried = [
        action
        for tag in [*tags, *pick(rng, list(kinds), _REFUSALS)]
        for action in pick(rng, kinds[tag], 2)
    ]
    return [it for it in dict.fromkeys(tried) if not _is_on_offer(context.position, seat, it)]


def _is_on_offer(position: Position, seat: Seat, action: Action) -> bool:
    listed = position.legal(seat) + position.optional(seat)
    forms = position.forms(seat) + position.forms(seat, optional=True)
    return Offer(listed, forms).includes(action)


def check_refusals(context: Context, seat: Viewer) -> list[Action]:
    """Returns the illegal actions that it tried. A spectator has none."""
    if not isinstance(seat, int):
        return []
    match, game, illegal = context.match, context.game, _illegal_actions(context, seat)

    def snapshot() -> dict[str, Any]:
        offers = open_offers(context.position, match.to_act)
        legal = [offered(game, match.state, *each) for each in offers]
        return {"state": match.state, "revision": match.revision, "legal": legal}

    before = snapshot()
    for action in illegal:
        _refusal(match, seat, action)
    with Law.ATOMICITY.on_error("legal, after a refusal,"):
        after = snapshot()
    if after != before and (found := difference(before, after)):
        raise Law.ATOMICITY.violation(
            f"refusing seat {seat}'s action changed the match: {found.describe('before', 'after')}",
            "why_not must only explain.",
        )
    return illegal


def _output(match: Match[Any], viewer: Viewer, tried: list[Action], sample: bool) -> dict[str, Any]:
    """All that a viewer can get out of a match."""
    game, names, view = match.game, match.players, match.view(viewer)
    public = match.view(SPECTATOR)
    legal = match.legal(viewer) + match.optional(viewer) if isinstance(viewer, int) else ()
    with Law.SECRECY.on_error(f"showing the match to {name_of(viewer)}"):
        seen: dict[str, Any] = {
            "narrate": call_pure("narrate", match.narrate, match.steps[-1], viewer),
            "draw": call_pure("draw", lambda: list(game.draw(view, viewer, names))),
            "describe_progress": call_pure("describe_progress", progress_of, game, view, names),
            "label": call_pure("label", lambda: [game.label(public, it, names) for it in legal]),
        }
        if isinstance(viewer, int):
            seen["why_not"] = [_refusal(match, viewer, action) for action in tried]
            if sample:
                with Law.SAMPLES.on_error(f"sampling for seat {viewer}"):
                    seen["sample"] = match.observe(viewer).sample(0).state
    return seen


def check_pair(
    context: Context,
    move: Transition | None,
    viewer: Viewer,
    alternative: Any,
    illegal: list[Action],
    sample: bool,
) -> None:
    match, config, name = context.match, context.move_list.config, name_of(viewer)
    seen = _output(match, viewer, illegal, sample)
    _play_elsewhere(context, move, viewer)
    there = f"in a match that looks the same to {name}"
    with Law.SECRECY.on_error(f"to_act, {there},"):
        other_position = varied(context.position, alternative)
        other_match = Match(config, match.steps, engine=other_position)
    if other_match.to_act != match.to_act:
        raise leak_in_to_act(f"it is {match.to_act}, but {other_match.to_act} {there}")
    for seat, optional in open_offers(context.position, match.to_act):
        if seat == viewer:
            with Law.SECRECY.on_error(f"{'optional_actions' if optional else 'legal'}, {there},"):
                offer = offer_at(other_position, seat, optional)
            true_offer = offer_at(context.position, seat, optional)
            check_same_offer(seat, optional, true_offer, offer, there)
    other = _output(other_match, viewer, illegal, sample)
    if other == seen or not (found := difference(seen, other)):
        return
    if any(_output(other_match, viewer, illegal, sample) != other for _ in range(_REPEATS)):
        raise Law.DETERMINISM.violation(
            found.describe("at first", "when asked again"),
            f"Make {found.place[0]} follow from its arguments alone.",
        )
    if found.place[0] == "sample":
        raise Law.SAMPLES.violation(
            f"two matches that look the same to {name} give it different samples: "
            + found.describe("in one", "in the other"),
            "Make unseen, fits and guess use only what they are given.",
        )
    raise Law.SECRECY.violation(
        f"two matches that differ only in what {name} has not seen do not look the same "
        f"to it: {found.describe('in one', 'in the other')}",
        f"Make {found.place[0]} follow from the view alone: "
        "keep nothing about a match on the game or in a global.",
    )


def _play_elsewhere(context: Context, move: Transition | None, viewer: Viewer) -> None:
    """The latest step with other secrets, since a new match may not get so far. Then a new one."""
    rng = context.rng(f"decoy/{viewer}")
    if move:
        position, states = move.before.position, Alternatives(move.before, viewer).some(1, rng)
        with suppress(*GAME_ERRORS):  # An error is for a move list that reaches it.
            branch = varied(position, states[0] if states else position.state)
            legal = branch.legal(move.seat) + branch.optional(move.seat)
            alike = [action for action in legal if type(action) is type(move.action)]
            play(branch, move.seat, rng.choice(alike or legal))
    play_unrelated_match(context.game, rng)


def _refusal(match: Match[Any], seat: Seat, action: Action) -> str:
    with Law.ATOMICITY.on_error(f"why_not, for {action!r},", WORDS_OR_NONE):
        try:
            match.play(seat, action)
        except IllegalAction as error:
            return str(error).partition(" (choices: ")[0]
    raise Law.ATOMICITY.violation(f"seat {seat} was allowed {action!r}, which is not legal")
