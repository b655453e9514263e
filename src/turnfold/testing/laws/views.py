"""Views are true, and all that a viewer is offered or shown can be worked out from one."""

from collections.abc import Iterator, Sequence
from typing import Any

from turnfold.core.choices.forms import Offer
from turnfold.core.codec.shapes import record_of
from turnfold.core.narration import label_form
from turnfold.core.records import Action, MatchEnded
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import difference, view_mismatch
from turnfold.testing.context import Context
from turnfold.testing.filling import filled_in
from turnfold.testing.impurity import call_pure
from turnfold.testing.positions import offer_at, offered, open_offers
from turnfold.testing.violations import WORDS_OR_NONE, Law, Violation, name_of

_OFFER_ANYWAY = "Offer the action whatever the secret is, and let decide say what comes of it."


def fold_views(context: Context, views: dict[Viewer, Any]) -> None:
    """Bring each view and each memory up to date, and compare them with the state."""
    for viewer, view in views.items():
        memory, name = context.memories[viewer], name_of(viewer)
        for purpose, state in ((Purpose.VIEW, view), (Purpose.LOG, memory)):
            with Law.VIEWS.on_error("an event's audience"):
                events = redact(context.step.events, viewer, purpose)
            for event in events:
                with Law.VIEWS.on_error(f"{type(event).__name__}.apply, on {name}'s view,"):
                    event.apply(state)
        for state in [view] if view == memory else [view, memory]:
            if found := view_mismatch(state, context.state):
                raise Law.VIEWS.violation(
                    found.describe(f"as {name} knows it", "in truth"),
                    "An apply must do the same whether or not a value is hidden, and a private "
                    "event may change only what the others see as hidden.",
                )


def check_choices(context: Context, views: dict[Viewer, Any]) -> None:
    game, to_act = context.game, context.position.to_act
    for viewer, view in views.items():
        with Law.SECRECY.on_error(f"to_act, on {name_of(viewer)}'s view,"):
            seen = tuple(game.to_act(view))
        if seen != to_act:
            raise leak_in_to_act(f"it is {to_act}, but {seen} by {name_of(viewer)}'s view")
    for seat, optional in open_offers(context.position, to_act):
        rule = "optional_actions" if optional else "legal"
        with Law.SECRECY.on_error(f"{rule}, on seat {seat}'s own view,"):
            seen_offer = offered(game, views[seat], seat, optional)
        offer = offer_at(context.position, seat, optional)
        check_same_offer(seat, optional, offer, seen_offer, "by its view")
        rng = context.rng(f"reasons/{seat}")
        check_reasons(
            context, views[seat], seat, [filled_in(form, rng) for form in offer.forms * 2]
        )


def check_reasons(context: Context, view: Any, seat: Seat, actions: Sequence[Action]) -> None:
    """A match judges what fits a form by the seat's view, and a bot's position by the state."""
    for action in actions:
        if not any(field.is_open for field in record_of(type(action)).fields):
            continue
        with Law.ATOMICITY.on_error(f"why_not, for {action!r},", WORDS_OR_NONE):
            reasons = [context.game.why_not(it, seat, action) for it in (context.state, view)]
        if bool(reasons[0]) != bool(reasons[1]):
            raise Law.SECRECY.violation(
                f"whether seat {seat} may play {action!r} depends on something that it has not "
                f"seen: why_not gives {reasons[0]!r} in truth, but {reasons[1]!r} by its view",
                f"For a form, why_not may get the true state, as legal does. {_OFFER_ANYWAY}",
            )


def leak_in_to_act(how: str) -> Violation:
    return Law.SECRECY.violation(
        f"who is to act depends on a secret: {how}",
        "Ask a seat even when its hidden cards leave it only a pass.",
    )


def check_same_offer(seat: Seat, optional: bool, offer: Offer, other: Offer, where: str) -> None:
    if offer == other:
        return
    kind = "optional" if optional else "legal"
    ours, theirs = (
        (offer.forms, other.forms) if offer.forms != other.forms else (offer.actions, other.actions)
    )
    lost = [f"{action!r} is {kind}, but not" for action in ours if action not in theirs]
    gained = [f"{action!r} is not {kind}, but it is" for action in theirs if action not in ours]
    how = next(iter(lost + gained), "they come in another order")
    raise Law.SECRECY.violation(
        f"seat {seat}'s {kind} actions depend on something that it has not seen: {how} {where}",
        _OFFER_ANYWAY,
    )


def check_words(context: Context) -> None:
    for what, text in _words(context):
        if not isinstance(text, str):
            raise Law.VIEWS.violation(f"{what} gave {text!r}, which is not text")
    allows_late_moves(context)


def allows_late_moves(context: Context) -> bool:
    """Whether several seats are to act, and the game does not say that their moves compete."""
    compete, is_shared = context.position.spec.moves_compete, len(context.position.to_act) > 1
    if not (compete and is_shared):  # The engine never asks the hook about one seat.
        return is_shared
    view = context.match.view(SPECTATOR)
    with Law.VIEWS.on_error("moves_compete"):
        competes = call_pure("moves_compete", lambda: bool(compete(context.game, view)))
    if found := difference(context.match.view(SPECTATOR), view):
        problem = f"moves_compete changed its view: {found.describe('before', 'after')}"
        raise Law.VIEWS.violation(problem, "It may only read the view.")
    return not competes


def _words(context: Context) -> Iterator[tuple[str, object]]:
    game, names, view = context.game, context.match.players, context.match.view(SPECTATOR)
    for seat, optional in open_offers(context.position, context.position.to_act):
        actions, forms = offer_at(context.position, seat, optional)
        for action in (*actions, *(filled_in(form, context.rng("labels")) for form in forms)):
            with Law.VIEWS.on_error(what := f"label, for {type(action).__name__},"):
                is_allowed = action in actions or not game.why_not(context.state, seat, action)
                label = game.label(view, action, names) if is_allowed else ""
            yield what, label
        for form in forms:
            with Law.VIEWS.on_error(what := f"label, for the form of {type(form).__name__},"):
                label = label_form(game, view, form, names)
            yield what, label
    narrated = set()
    for viewer in context.memories:
        for event in redact(context.step.events, viewer, Purpose.NARRATION):
            if event not in narrated and not isinstance(event, MatchEnded):
                narrated.add(event)
                what = f"narrate, for {type(event).__name__} as {name_of(viewer)} sees it,"
                with Law.VIEWS.on_error(what):
                    sentence = game.narrate(event, names)
                yield what, "" if sentence is None else sentence


def check_drawings(context: Context) -> None:
    for viewer in context.memories:
        with Law.VIEWS.on_error(f"draw, for {name_of(viewer)},"):
            "\n".join(context.game.draw(context.match.view(viewer), viewer, context.match.players))
