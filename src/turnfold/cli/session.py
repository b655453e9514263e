"""People at one keyboard, playing a match.

A change is on disk before it is shown. The screen holds only what the person at the keyboard may
see, and is cleared before the next person's turn.
"""

import os
from typing import Any

from turnfold.cli.autosave import Autosave
from turnfold.cli.bot_seats import BotSeats
from turnfold.cli.display import show_steps, show_table
from turnfold.cli.menu import pick, show_menu
from turnfold.cli.terminal import ask, clear_screen, say
from turnfold.core.errors import SaveError
from turnfold.core.match import Match
from turnfold.core.seats import SPECTATOR, Seat, Viewer

_HELP = """\
  a number    make that move; words from its line will do too
  Enter       show the table and the choices again
  undo        {undo}
  log         show the whole match, as you saw it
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
        people = self._bots.people
        waiting = [seat for seat in self._match.to_act if seat in people]
        latest = next((s.seat for s in reversed(self._match.steps) if s.seat in people), None)
        return latest if latest in waiting else waiting[0]

    def _show_new_steps(self) -> None:
        steps = self._match.steps
        show_steps(self._match, steps[self._shown[self._viewer] :], self._viewer)
        self._shown[self._viewer] = len(steps)

    def _take_turn(self, seat: Seat) -> None:
        match = self._match
        actions = match.legal(seat)
        labels = [match.label(action) for action in actions]
        show_table(match, seat)
        say()
        show_menu(labels)
        while answer := self._ask(f"{match.names[seat]}>"):
            if (at := pick(labels, answer)) is not None:
                self._autosave.play(seat, actions[at])
                say()
                return

    def _hand_over(self, seat: Seat) -> None:
        name = self._match.names[seat]
        if isinstance(self._viewer, int):
            show_table(self._match, self._viewer)
            say()
            if self._ask(f"{name} is next. Press Enter to hide your cards.") is None:
                return
        self._viewer = SPECTATOR
        if any(self._shown[person] for person in self._bots.people):
            clear_screen()
        self._ask(f"Pass the keyboard to {name}, who presses Enter.")
        self._viewer = seat

    def _ask(self, prompt: str) -> str | None:
        """The first answer that is no command, or None if a command has changed the match."""
        while True:
            answer = ask(prompt)
            match answer.lower().split():
                case ["quit" | "q" | "exit"]:
                    raise Quit
                case ["help" | "h" | "?"]:
                    undo = _UNDO_ALONE if self._is_alone else _UNDO_WITH_OTHERS
                    for line in _HELP.format(undo=undo).splitlines():
                        say(line)
                case ["log"]:
                    show_steps(self._match, self._match.steps, self._viewer)
                case ["save", *_]:
                    self._save_as(answer[len("save") :].strip())
                case ["undo" | "u"]:
                    if self._undo():
                        return None
                case _:
                    return answer

    def _undo(self) -> bool:
        match, seat = self._match, self._viewer
        if not isinstance(seat, int) or (to := match.last_decision(seat)) is None:
            say("You have no move to take back.", "yellow")
            return False
        if match.can_take_back(seat):
            note = "Your move is taken back."
        elif self._is_alone:
            note = (
                f"Back to before step {to + 1}, by the host's power. This is no fair take-back: "
                "you may have seen cards or replies since."
            )
        else:
            is_latest = match.steps[-1].seat == seat
            reason = match.why_not_take_back(seat) if is_latest else "somebody has moved since"
            say(f"No take-back: {reason}.", "yellow")
            return False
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
