from turnfold import CardSet, SetupError


@frozen
class Hazard:
    name: str
    place: int
    steps: int


@frozen
class Cards(CardSet):
    hazards: tuple[Hazard, ...]

    def check(self):
        for hazard in self.hazards:
            if hazard.place + hazard.steps < 0:
                raise SetupError(f"{hazard.name!r} leads off the track")


@frozen
class CourseOptions:
    cards: Cards


class Course(Race):
    name = "course"
    options = CourseOptions(Cards.shipped("standard-1"))

    def empty(self, players):
        return Track([0] * players)

    def decide(self, track, seat, action, rng):
        yield from take_turn(track, seat, action, rng)
        for hazard in self.options.cards.hazards:
            if hazard.place == track.places[seat]:
                yield Moved(seat, hazard.steps)
                return
