"""Views are true, and all that a viewer is offered or shown can be worked out from one."""

from collections.abc import Iterator
from typing import Any

from turnfold.core.records import Action, MatchEnded
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import difference, view_mismatch
from turnfold.testing.context import Context
from turnfold.testing.impurity import call_pure
from turnfold.testing.positions import offered
from turnfold.testing.violations import Law, Violation, name_of

_Actions = tuple[Action, ...]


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
    for seat in to_act:
        with Law.SECRECY.on_error(f"legal, on seat {seat}'s own view,"):
            seen_legal = offered(game, views[seat], seat).actions
        if seen_legal != (legal := context.position.legal(seat)):
            raise leak_in_legal(seat, legal, seen_legal, "by its view")


def leak_in_to_act(how: str) -> Violation:
    return Law.SECRECY.violation(
        f"who is to act depends on a secret: {how}",
        "Ask a seat even when its hidden cards leave it only a pass.",
    )


def leak_in_legal(seat: Seat, legal: _Actions, other: _Actions, where: str) -> Violation:
    lost = [f"{action!r} is legal, but not" for action in legal if action not in other]
    gained = [f"{action!r} is not legal, but it is" for action in other if action not in legal]
    how = next(iter(lost + gained), "they come in another order")
    return Law.SECRECY.violation(
        f"seat {seat}'s legal actions depend on something that it has not seen: {how} {where}",
        "Offer the action whatever the secret is, and let decide say what comes of it.",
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
    for seat in context.position.to_act:
        for action in context.position.legal(seat):
            with Law.VIEWS.on_error(what := f"label, for {type(action).__name__},"):
                label = game.label(view, action, names)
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
