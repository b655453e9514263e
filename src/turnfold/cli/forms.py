"""Filling in a form at the keyboard, one blank after another, until the game accepts it."""

from collections.abc import Callable
from typing import Any, Protocol

from turnfold.cli.fields import BadAnswer, Field, field_for
from turnfold.cli.terminal import say, say_wrapped
from turnfold.core.choices.blanks import Between, Text
from turnfold.core.choices.forms import blanks_in, filled
from turnfold.core.errors import IllegalAction, MalformedAction
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.seats import Seat

_KEEP = "="


class Ask(Protocol):
    def __call__(self, prompt: str, is_answer: Callable[[str], bool], /) -> str | None:
        """The first line that is an answer, or None if a command has changed the match."""


class FormDialog:
    def __init__(self, match: Match[Any], seat: Seat, form: Action, ask: Ask) -> None:
        self._match, self._seat, self._form, self._ask = match, seat, form, ask
        self._blanks = blanks_in(form)
        self._answers: dict[str, str] = {}

    def run(self, typed: str = "") -> Action | None:
        """A legal action, or None if the person has gone back or a command has changed the match.

        `typed` answers the first blank, unless that has a list which they have yet to see.
        """
        names = list(self._blanks)
        fields = [field_for(self._form, *it, self._match.names) for it in self._blanks.items()]
        if not isinstance(self._blanks[names[0]], (Between, Text)):
            typed = ""
        if not typed:
            say(self._match.label(self._form), "bold")
        values: dict[str, Any] = {}
        at = 0
        while at >= 0:
            if at == len(names):
                action = filled(self._form, values)
                if (reason := self._refusal(action)) is None:
                    return action
                say_wrapped(f"Not allowed: {reason.rstrip('.')}.", "yellow")
                at = 0
            answer, typed = self._answer(names[at], fields[at], typed), ""
            if answer is None:
                return None
            if answer:
                self._answers[names[at]], values[names[at]] = answer, fields[at].read(answer)
            at += 1 if answer else -1
        return None

    def _answer(self, name: str, field: Field, typed: str) -> str | None:
        """One that fits, or "" to go back."""
        earlier = self._answers.get(name) if len(self._blanks) > 1 else None
        keep = f" Type {_KEEP} to keep {earlier}." if earlier else ""
        instruction = f"{field.instruction}{keep} Enter alone goes back."
        if not typed:
            field.show()
            say_wrapped(instruction)
        while answer := typed or self._ask(f"{name.replace('_', ' ').capitalize()}>", field.takes):
            if earlier and answer == _KEEP:
                return earlier
            try:
                field.read(answer)
            except BadAnswer as problem:
                say_wrapped(f"{problem} {instruction}", "yellow")
                typed = ""
            else:
                break
        return answer

    def _refusal(self, action: Action) -> str | None:
        match, seat = self._match, self._seat
        try:
            match.propose(seat, action)
        except MalformedAction as error:
            return str(error)
        except IllegalAction as error:
            return match.game.why_not(match.view(seat), seat, action) or str(error)
        return None
