"""People at one keyboard, playing a match.

A change is on disk before it is shown. The screen holds only what the person at the keyboard may
see, and is cleared before the next person's turn.
"""

import os
from collections.abc import Callable
from typing import Any

from turnfold.cli.autosave import Autosave
from turnfold.cli.bot_seats import BotSeats
from turnfold.cli.display import show_rules, show_steps, show_table
from turnfold.cli.forms import FormDialog
from turnfold.cli.offers import Offers, Picked
from turnfold.cli.terminal import ask, clear_screen, say
from turnfold.core.choices.blanks import Text
from turnfold.core.choices.forms import blanks_in
from turnfold.core.errors import SaveError
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.core.spec import spec_of

_MENU_HELP = """\
  a number    make that move; words from its line will do too
  Enter       show the table and the choices again
"""
_FORM_HELP = """\
  Enter       go back
"""
_HELP = """\
  undo        {undo}
  log         show the whole match, as you saw it
  rules       show how the game is played
  save FILE   keep the match in this file, from now on
  quit        stop playing"""
_UNDO_ALONE = "go back to your previous decision, even if you have seen something since"
_UNDO_WITH_OTHERS = "take back your move, if it showed you nothing and nobody has moved since"


class Quit(Exception):
    """The person has asked to stop."""


class Session:
    def __init__(self, match: Match[Any], bots: BotSeats, autosave: Autosave) -> None:
        self._match = match
        self._bots = bots
        self._autosave = autosave
        self._is_alone = len(bots.people) == 1
        self._viewer: Viewer = bots.people[0] if self._is_alone else SPECTATOR
        # How many steps each has been shown. After a resume, they start at their last move.
        self._shown: dict[Viewer, int] = {}
        for seat in bots.people:
            decision = match.last_decision(seat)
            self._shown[seat] = 0 if decision is None else decision + 1
        self._shown[SPECTATOR] = len(match.steps) - 1

    def run(self) -> None:
        """Play to the end of the match, unless `Quit` or `EOFError` is raised."""
        match = self._match
        while True:
            self._show_new_steps()
            for _ in self._bots.moves(self._autosave.play):
                self._show_new_steps()
            if not match.to_act:
                show_table(match, self._viewer)
                return
            seat = self._next_person()
            if seat == self._viewer:
                self._take_turn(seat)
            else:
                self._hand_over(seat)

    def _next_person(self) -> Seat:
        """The last person to move goes on if they may. A resumed match picks the same one."""
        match, people = self._match, self._bots.people
        waiting = [seat for seat in match.to_act if seat in people]
        theirs = (step for step in reversed(match.steps) if step.seat in people)
        latest = next((step.seat for step in theirs if not match.is_optional(step)), None)
        return latest if latest in waiting else waiting[0]

    def _show_new_steps(self) -> None:
        steps = self._match.steps
        show_steps(self._match, steps[self._shown[self._viewer] :], self._viewer)
        self._shown[self._viewer] = len(steps)

    def _take_turn(self, seat: Seat) -> None:
        offers = Offers(self._match, seat)
        show_table(self._match, seat)
        say()
        if _opens_at_once(offers) and self._play(seat, Picked(offers.legal[0])):
            return
        self._choose(seat, offers, f"{self._match.names[seat]}>")

    def _choose(self, seat: Seat, offers: Offers, prompt: str) -> bool:
        """Ask until the match changes, or with False, until the answer is empty."""
        offers.show()
        while answer := self._ask(prompt):
            if not offers.legal and not offers.optional:
                return False
            if picked := offers.pick(answer):
                if self._play(seat, picked):
                    return True
                offers.show()
        return answer is None

    def _play(self, seat: Seat, picked: Picked) -> bool:
        """Whether the match has changed. It has not if the person backs out of a form."""
        match, revision = self._match, self._match.revision
        action: Action | None = picked.action
        if blanks_in(picked.action):
            action = FormDialog(match, seat, picked.action, self._ask).run(picked.typed)
        if action is not None:
            self._autosave.play(seat, action)
        say()
        return match.revision != revision

    def _hand_over(self, seat: Seat) -> None:
        match, name = self._match, self._match.names[seat]
        if isinstance(self._viewer, int):
            show_table(match, self._viewer)
            say()
            offers = Offers(match, self._viewer, only_optional=True)
            if self._choose(
                self._viewer, offers, f"{name} is next. Press Enter to hide your cards."
            ):
                return
        self._viewer = SPECTATOR
        if any(self._shown[person] for person in self._bots.people):
            clear_screen()
        # This is said whether or not anyone has an optional action now, which may be a secret.
        by_name = {}
        if "optional_actions" in spec_of(type(match.game)).hooks:
            by_name = {match.names[person].casefold(): person for person in self._bots.people}
            say("For an optional action, someone else may type their name first.", "dim")
        answer = self._ask(f"Pass the keyboard to {name}, who presses Enter.")
        while by_name and answer and answer.casefold() not in by_name:
            names = ", ".join(match.names[person] for person in self._bots.people)
            answer = self._ask(f"Type one of these names, or press Enter for {name}: {names}.")
        self._viewer = by_name.get((answer or "").casefold(), seat)

    def _ask(self, prompt: str, is_for_form: Callable[[str], bool] | None = None) -> str | None:
        """The first answer that is no command, or None if a command has changed the match."""
        while True:
            answer = ask(prompt)
            if is_for_form and is_for_form(answer):
                return answer
            match answer.lower().split():
                case ["quit" | "q" | "exit"]:
                    raise Quit
                case ["help" | "h" | "?"]:
                    undo = _UNDO_ALONE if self._is_alone else _UNDO_WITH_OTHERS
                    opening = _FORM_HELP if is_for_form else _MENU_HELP
                    for line in (opening + _HELP.format(undo=undo)).splitlines():
                        say(line)
                case ["log"]:
                    show_steps(self._match, self._match.steps, self._viewer)
                case ["rules"]:
                    self._show_rules()
                case ["save", *_]:
                    self._save_as(answer[len("save") :].strip())
                case ["undo" | "u"]:
                    if self._undo():
                        return None
                case _:
                    return answer

    def _show_rules(self) -> None:
        try:
            show_rules(self._match.game)
        except Exception as error:  # A fault in the game's words must not end the match.
            say(f"The rules cannot be shown: {type(error).__name__}: {error}", "yellow")

    def _undo(self) -> bool:
        match, seat = self._match, self._viewer
        if not isinstance(seat, int) or (to := match.last_decision(seat)) is None:
            say("You have no move to take back.", "yellow")
            return False
        if (reason := _why_not_take_back(match, seat, to)) is None:
            note = "Your move is taken back."
        elif self._is_alone:
            note = (
                f"Back to before step {to + 1}, by the host's power. This is no fair take-back: "
                "you may have seen cards or replies since."
            )
        else:
            say(f"No take-back: {reason}.", "yellow")
            return False
        if any(step.seat == seat for step in match.steps[to + 2 :]):
            note += " The optional actions that you took since are undone too."
        self._autosave.undo(to)
        self._shown = {viewer: min(count, to + 1) for viewer, count in self._shown.items()}
        say(note, "yellow")
        return True

    def _save_as(self, path: str) -> None:
        try:
            if path:
                self._autosave.start(os.path.expanduser(path), False, "choose another name")
        except SaveError as error:
            say(str(error), "yellow")
            return
        kept = self._autosave.path
        say(f"Every move is saved in {kept}." if kept else "Type save and a file's name.")


def _opens_at_once(offers: Offers) -> bool:
    """A menu of one form is passed over, unless it asks for text, where no command would work."""
    blanks = [*blanks_in(offers.legal[0]).values()] if len(offers.legal) == 1 else []
    return bool(blanks) and not isinstance(blanks[0], Text)


def _why_not_take_back(match: Match[Any], seat: Seat, to: int) -> str | None:
    """The seat's move and its optional actions since must each be fair to take back."""
    steps = match.steps[to + 1 :]
    if any(step.seat != seat for step in steps):
        return "somebody has moved since"
    reasons = (match.at(step.index).why_not_take_back(seat) for step in steps)
    return next(filter(None, reasons), None)
