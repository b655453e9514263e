"""People at one keyboard, playing a match.

A change is on disk before it is shown. The screen holds only what the person at the keyboard may
see, and is wiped before the next one sits down.
"""

import os
from typing import Any

from turnfold.cli.autosave import Autosave
from turnfold.cli.menu import pick, show_menu
from turnfold.cli.seating import Seating
from turnfold.cli.telling import show_table, tell
from turnfold.cli.terminal import ask, clear_screen, say
from turnfold.core.errors import SaveError
from turnfold.core.match import Match
from turnfold.core.seats import SPECTATOR, Seat, Viewer

_HELP = """\
  a number    make that move; words from its line will do too
  Enter       show the table and the choices again
  undo        {undo}
  log         tell the whole match, as you saw it
  save FILE   keep the match in this file, from now on
  quit        stop playing"""
_UNDO_ALONE = "go back to your previous decision, even if you have seen something since"
_UNDO_IN_COMPANY = "take back your move, if it showed you nothing and nobody has moved since"


class Quit(Exception):
    """The person has asked to stop."""


class Sitting:
    def __init__(self, match: Match[Any], seating: Seating, autosave: Autosave) -> None:
        self._match = match
        self._seating = seating
        self._autosave = autosave
        self._is_alone = len(seating.people) == 1
        self._viewer: Viewer = seating.people[0] if self._is_alone else SPECTATOR
        # How many steps each has been told. After a resume, they hear again from their last move.
        self._told: dict[Viewer, int] = {seat: self._last_move(seat) for seat in seating.people}
        self._told[SPECTATOR] = len(match.steps) - 1

    def run(self) -> None:
        """Play to the end of the match, unless `Quit` or `EOFError` is raised."""
        match = self._match
        while True:
            self._catch_up()
            for _ in self._seating.bot_moves():
                self._catch_up()
            if not match.to_act:
                show_table(match, self._viewer)
                return
            seat = self._seating.next_person()
            if seat == self._viewer:
                self._take_turn(seat)
            else:
                self._hand_over(seat)

    def _catch_up(self) -> None:
        self._autosave.write()
        steps = self._match.steps
        tell(self._match, steps[self._told[self._viewer] :], self._viewer)
        self._told[self._viewer] = len(steps)

    def _take_turn(self, seat: Seat) -> None:
        match = self._match
        actions = match.legal(seat)
        labels = [match.label(action) for action in actions]
        show_table(match, seat)
        say()
        show_menu(labels)
        while answer := self._ask(f"{match.names[seat]}>"):
            if (at := pick(labels, answer)) is not None:
                match.play(seat, actions[at])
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
        if any(self._told[person] for person in self._seating.people):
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
                    undo = _UNDO_ALONE if self._is_alone else _UNDO_IN_COMPANY
                    for line in _HELP.format(undo=undo).splitlines():
                        say(line)
                case ["log"]:
                    tell(self._match, self._match.steps, self._viewer)
                case ["save", *_]:
                    self._save_as(answer[len("save") :].strip())
                case ["undo" | "u"]:
                    if self._undo():
                        return None
                case _:
                    return answer

    def _undo(self) -> bool:
        match, seat = self._match, self._viewer
        if not isinstance(seat, int) or not (last := self._last_move(seat)):
            say("You have no move to take back.", "yellow")
            return False
        if match.can_take_back(seat):
            match.take_back(seat)
            note = "Your move is taken back."
        elif self._is_alone:
            match.undo(to=last - 1)
            note = (
                f"Back to before step {last}, by the host's power. This is no fair take-back: "
                "you may have seen cards or replies since."
            )
        else:
            is_latest = last == len(match.steps) - 1
            reason = match.why_not_take_back(seat) if is_latest else "somebody has moved since"
            say(f"No take-back: {reason}.", "yellow")
            return False
        self._autosave.write()
        self._told = {viewer: min(count, last) for viewer, count in self._told.items()}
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

    def _last_move(self, seat: Seat) -> int:
        """The index of the seat's latest step, or 0 if it has made none."""
        return max((step.index for step in self._match.steps if step.seat == seat), default=0)
