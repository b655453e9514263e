"""Views are true, and all that a viewer is offered or told can be worked out from one."""

from collections.abc import Iterator, Sequence
from typing import Any

from turnfold.core.records import Action, MatchEnded
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import untruth
from turnfold.testing.moment import Moment
from turnfold.testing.verdicts import Blame, Broken, Law, who


def fold_views(moment: Moment, views: dict[Viewer, Any]) -> None:
    """Bring each view and each memory up to date, and hold them against the state."""
    for viewer, view in views.items():
        memory = moment.memories[viewer]
        for purpose, state in ((Purpose.VIEW, view), (Purpose.LOG, memory)):
            with Blame(Law.VIEWS, "an event's audience"):
                events = redact(moment.step.events, viewer, purpose)
            for event in events:
                with Blame(Law.VIEWS, f"{type(event).__name__}.apply, on {who(viewer)}'s view,"):
                    event.apply(state)
        for state in [view] if view == memory else [view, memory]:
            if found := untruth(state, moment.state):
                raise Broken(
                    Law.VIEWS,
                    found.told(f"as {who(viewer)} knows it", "in truth"),
                    "An apply must do the same whether or not a value is hidden, and a private "
                    "event may change only what the others see as hidden.",
                )


def check_offers(moment: Moment, views: dict[Viewer, Any]) -> None:
    game, to_act = moment.game, moment.position.to_act
    for viewer, view in views.items():
        with Blame(Law.SECRECY, f"to_act, on {who(viewer)}'s view,"):
            seen = tuple(game.to_act(view))
        if seen != to_act:
            raise leak_in_to_act(f"it is {to_act}, but {seen} by {who(viewer)}'s view")
    for seat in to_act:
        with Blame(Law.SECRECY, f"legal, on seat {seat}'s own view,"):
            offered = tuple(game.legal(views[seat], seat))
        if offered != (legal := moment.position.legal(seat)):
            raise leak_in_legal(seat, legal, offered, "by its view")


def leak_in_to_act(how: str) -> Broken:
    return Broken(
        Law.SECRECY,
        f"who is to act depends on a secret: {how}",
        "Ask a seat even when its hidden cards leave it only a pass.",
    )


def leak_in_legal(
    seat: Seat, legal: Sequence[Action], other: Sequence[Action], where: str
) -> Broken:
    lost = [f"{action!r} is legal, but not" for action in legal if action not in other]
    gained = [f"{action!r} is not legal, but it is" for action in other if action not in legal]
    how = next(iter(lost + gained), "they come in another order")
    return Broken(
        Law.SECRECY,
        f"seat {seat}'s legal actions depend on something that it has not seen: {how} {where}",
        "Offer the action whatever the secret is, and let decide say what comes of it.",
    )


def check_words(moment: Moment) -> None:
    for what, text in _words(moment):
        if not isinstance(text, str):
            raise Broken(Law.VIEWS, f"{what} gave {text!r}, which is not text")


def _words(moment: Moment) -> Iterator[tuple[str, object]]:
    game, names, view = moment.game, moment.match.players, moment.match.view(SPECTATOR)
    for seat in moment.position.to_act:
        for action in moment.position.legal(seat):
            with Blame(Law.VIEWS, what := f"label, for {type(action).__name__},"):
                label = game.label(view, action, names)
            yield what, label
    told = set()
    for viewer in moment.memories:
        for event in redact(moment.step.events, viewer, Purpose.NARRATION):
            if event not in told and not isinstance(event, MatchEnded):
                told.add(event)
                what = f"narrate, for {type(event).__name__} as {who(viewer)} sees it,"
                with Blame(Law.VIEWS, what):
                    sentence = game.narrate(event, names)
                yield what, "" if sentence is None else sentence


def check_drawings(moment: Moment) -> None:
    for viewer in moment.memories:
        with Blame(Law.VIEWS, f"draw, for {who(viewer)},"):
            "\n".join(moment.game.draw(moment.match.view(viewer), viewer, moment.match.players))
