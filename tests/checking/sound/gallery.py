"""A sound game in which cards are handed in face down, and opened without names."""

from attrs import Factory, define, frozen

from turnfold import EVERYONE, Action, Card, Event, Game, Hand, Result, Seat, Secret, seen_by


class Picture(Card, int): ...


@define
class Wall:
    hands: list[Hand[Picture]]
    sealed: list[Secret[Picture] | None]
    hung: list[Picture] = Factory(list)


@frozen
class Seal(Action):
    picture: Picture


@frozen
class Dealt(Event):
    seat: Seat
    pictures: tuple[Picture, ...] = seen_by("seat")

    def apply(self, wall):
        wall.hands[self.seat] = Hand(self.pictures)


@frozen
class Sealed(Event):
    seat: Seat
    picture: Picture = seen_by("seat")

    def apply(self, wall):
        wall.hands[self.seat].remove(self.picture)
        wall.sealed[self.seat] = self.picture


@frozen
class Opened(Event):
    pictures: tuple[Picture, ...] = seen_by(EVERYONE)

    def apply(self, wall):
        wall.hung += self.pictures
        wall.sealed = [None for _ in wall.sealed]


class Gallery(Game[Wall]):
    name = "gallery"
    players = (2, 3)

    def empty(self, players):
        return Wall([Hand() for _ in range(players)], [None] * players)

    def setup(self, wall, rng):
        pictures, count = rng.shuffled(map(Picture, range(3 * len(wall.hands)))), len(wall.hands)
        return [Dealt(seat, pictures[seat::count]) for seat in range(count)]

    def to_act(self, wall):
        waiting = [seat for seat, picture in enumerate(wall.sealed) if picture is None]
        return waiting if len(wall.hung) < 2 * len(wall.hands) else []

    def legal(self, wall, seat):
        return map(Seal, wall.hands[seat])

    def decide(self, wall, seat, action, rng):
        yield Sealed(seat, action.picture)
        if None not in wall.sealed:
            yield Opened(rng.shuffled(wall.sealed))

    def result(self, wall):
        return Result.highest(sum(hand) for hand in wall.hands)
