"""Games and bots that go wrong."""

import os
import signal
from contextlib import suppress
from pathlib import Path

from tests.bots.toys import Pick, Picking
from turnfold import Result


class Teams(Picking):
    def groups(self, picks):
        return {"parity": ["odd" if number % 2 else "even" for number in picks.numbers]}


class OddNames(Picking):
    def groups(self, picks):
        return {"\x1b[2J": ["=1+1", ' @a;"\n$\\nope$']}

    def result(self, picks):
        return Result.highest([-number for number in picks.numbers])


class Raising(Picking):
    """Fails whenever seat 1 picks 4."""

    def decide(self, picks, seat, action, rng):
        if seat == 1 and action == Pick(4):
            self.fail()
        return super().decide(picks, seat, action, rng)

    def fail(self):
        raise ZeroDivisionError("oops")


class Looping(Raising):
    def fail(self):
        tries = 0
        while tries >= 0:  # The line to name.
            with suppress(Exception):
                tries += 1


class Killing(Raising):
    def fail(self):
        os.kill(os.getpid(), signal.SIGKILL)


class KillingOnce(Raising):
    """Kills the first worker that gets here, and leaves the file `$DIED_MARKER`."""

    def fail(self):
        try:
            Path(os.environ["DIED_MARKER"]).touch(exist_ok=False)
        except FileExistsError:
            return
        Killing().fail()


class Cheat:
    def choose(self, observation):
        return Pick(99)


class Highest:
    def choose(self, observation):
        return observation.legal[-1]
