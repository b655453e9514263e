"""Teams that share a secret.

Seats 0 and 2 hide in one of five rooms, and seats 1 and 3 in one of five others. On your turn,
search one of the other team's rooms, or sneak your team into one of its own. To find them wins.
"""

from collections.abc import Iterable

from attrs import Factory, define, frozen

from turnfold import Action, Event, Game, Place, Result, Rng, Seat, Secret, Step, seen_by

ROOMS = range(1, 6)
TEAMS = ((0, 2), (1, 3))
TURNS = 12


@define
class House:
    hideouts: list[Secret[int]] = Factory(list)
    """By team."""
    turns: int = 0
    winners: tuple[Seat, ...] = ()


@frozen
class Search(Action):
    room: int


@frozen
class Sneak(Action):
    room: int


@frozen
class Hid(Event):
    team: tuple[Seat, ...]
    room: int = seen_by("team")

    def apply(self, house: House) -> None:
        house.hideouts.append(self.room)


@frozen
class Sneaked(Event):
    private_to = "team"

    team: tuple[Seat, ...]
    room: int

    def apply(self, house: House) -> None:
        house.hideouts[TEAMS.index(self.team)] = self.room


@frozen
class Searched(Event):
    team: tuple[Seat, ...]
    room: int
    found: bool

    def apply(self, house: House) -> None:
        house.winners = self.team if self.found else ()


@frozen
class TurnPassed(Event):
    def apply(self, house: House) -> None:
        house.turns += 1


class Hideout(Game[House]):
    """Two teams hide in rooms, and search for each other."""

    name = "hideout"
    players = (4,)
    draws = ("room",)

    def empty(self, players: int) -> House:
        return House()

    def setup(self, house: House, rng: Rng) -> Iterable[Event]:
        return [Hid(team, rng.choice(ROOMS, "room")) for team in TEAMS]

    def to_act(self, house: House) -> Iterable[Seat]:
        return [] if house.winners or house.turns == TURNS else [house.turns % 4]

    def legal(self, house: House, seat: Seat) -> Iterable[Action]:
        return [*map(Search, ROOMS), *map(Sneak, ROOMS)]

    def decide(self, house: House, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        match action:
            case Search(room):
                yield Searched(TEAMS[seat % 2], room, house.hideouts[1 - seat % 2] == room)
            case Sneak(room):
                yield Sneaked(TEAMS[seat % 2], room)
        yield TurnPassed()

    def result(self, house: House) -> Result:
        return Result([int(seat in house.winners) for seat in range(4)], house.winners)

    def allows_take_back(self, view: House, step: Step) -> bool:
        """The partner has seen the sneak, so taking it back would be a free signal."""
        return not isinstance(step.action, Sneak)

    def guess(self, view: House, place: Place, rng: Rng) -> int:
        return rng.choice(ROOMS)
