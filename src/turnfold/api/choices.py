"""What a seat is offered, with the words that a front end needs to draw it."""

from collections.abc import Sequence
from typing import Any

from turnfold.core import wording
from turnfold.core.choices.blanks import OrderOf, SomeOf
from turnfold.core.choices.forms import blanks_in, fit
from turnfold.core.codec.encoding import to_data
from turnfold.core.engine import read_action
from turnfold.core.flow.game import FlowGame
from turnfold.core.flow.records import Task
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.seats import SPECTATOR, Seat
from turnfold.core.spec import spec_of


def choices_data(match: Match[Any], seat: Seat | None) -> dict[str, Any]:
    """A spectator, who has no seat, is offered nothing."""
    if seat is None:
        return {"question": None, "legal": [], "forms": [], "optional": [], "optional_forms": []}
    legal, optional = match.legal(seat), match.optional(seat)
    public = match.view(SPECTATOR) if legal or optional else None

    def listed(actions: Sequence[Action]) -> list[dict[str, Any]]:
        return [
            {"action": to_data(action), "label": match.game.label(public, action, match.names)}
            for action in actions
        ]

    return {
        "question": _heading(question_to(seat, match)) if legal else None,
        "legal": listed(legal),
        "forms": [_form(match, form, legal) for form in match.forms(seat)],
        "optional": listed(optional),
        "optional_forms": [_form(match, it, optional) for it in match.forms(seat, optional=True)],
    }


def why_not_data(match: Match[Any], seat: Seat, action: object) -> dict[str, Any]:
    """The game's reason to refuse a seat that is to act, if it has one. Nothing is played."""
    listed = match.legal(seat) + match.optional(seat)
    wanted = read_action(spec_of(type(match.game)), action, listed)
    if seat not in match.to_act or wanted in listed:
        return {"reason": None}
    fitted = fit(wanted, match.forms(seat) + match.forms(seat, optional=True))
    if isinstance(fitted, str):
        return {"reason": fitted}
    return {"reason": match.game.why_not(match.view(seat), seat, fitted or wanted) or None}


def _form(match: Match[Any], form: Action, listed: Sequence[Action]) -> dict[str, Any]:
    blanks = []
    for field, blank in blanks_in(form).items():
        items = blank.items if isinstance(blank, (SomeOf, OrderOf)) else ()
        labels = [wording.describe_item(form, field, item, match.names) for item in items]
        blanks.append({"field": field, "labels": labels})
    return {
        "form": to_data(form),
        "label": match.label(form),
        "blanks": blanks,
        "examples": [at for at, it in enumerate(listed) if isinstance(fit(it, [form]), Action)],
    }


def question_to(seat: Seat, match: Match[Any]) -> Task | None:
    game = match.game
    return game.questions(match.view(SPECTATOR)).get(seat) if isinstance(game, FlowGame) else None


def _heading(asked: Task | None) -> str | None:
    """The first line of the question's docstring, or else its name."""
    if asked is None:
        return None
    return wording.summary_of(asked) or asked.tag.replace("_", " ").capitalize()
