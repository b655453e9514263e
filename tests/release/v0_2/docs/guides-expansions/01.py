from attrs import Factory, define, frozen

import turnfold
from turnfold import Action, Event, Game, Result, Seat, Tagged


class Expansion(Tagged):
    """An expansion's own part of the table."""

    __slots__ = ()

    def after_move(self, track, seat):
        return ()


@define
class Track:
    places: list[int]
    expansions: list[Expansion] = Factory(list)
    turn: Seat = 0


@frozen
class Roll(Action):
    pass


@frozen
class Moved(Event):
    seat: Seat
    steps: int

    def apply(self, track):
        track.places[self.seat] += self.steps
        track.turn = (self.seat + 1) % len(track.places)


def take_turn(track, seat, action, rng):
    yield Moved(seat, rng.roll(6, "die"))
    for expansion in track.expansions:
        yield from expansion.after_move(track, seat)
