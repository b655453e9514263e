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
class CourseOptions(Options):
    cards: Cards = Cards.shipped("standard-1")


class Course(Race):
    name = "course"
    options = CourseOptions()  # The rules read self.options.cards.


ladder = {"name": "Ladder", "place": 1, "steps": 10}
match = turnfold.new(Course, 2, options={"cards": {"hazards": [ladder]}})
assert match.game.options.cards.hazards == (Hazard("Ladder", 1, 10),)
