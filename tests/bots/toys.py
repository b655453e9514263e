"""Tiny games and bots, each with one awkward trait."""

from enum import StrEnum, auto

from attrs import Factory, define, evolve, frozen

from turnfold import NOBODY, Action, Card, Event, Game, Open, Result, Secret, between, seen_by


@define
class Picks:
    numbers: list[int] = Factory(list)


@frozen
class Pick(Action):
    number: int


@frozen
class Picked(Event):
    number: int

    def apply(self, picks):
        picks.numbers.append(self.number)


class Picking(Game[Picks]):
    """Each seat picks a number from 0 to 4, and the highest wins."""

    name = "picking"
    players = range(1, 4)
    parts = (Pick, Picked)
    rounds = 2

    def empty(self, players):
        return Picks()

    def setup(self, picks, rng):
        return ()

    def to_act(self, picks):
        return [len(picks.numbers) % 2] if len(picks.numbers) < self.rounds else []

    def legal(self, picks, seat):
        return map(Pick, range(5))

    def decide(self, picks, seat, action, rng):
        yield Picked(action.number)

    def result(self, picks):
        return Result.highest(picks.numbers[-2:])


class Endless(Picking):
    rounds = float("inf")


class Gem(Card, StrEnum):
    JADE, ONYX, OPAL, RUBY = auto(), auto(), auto(), auto()


@define
class Vault:
    gems: list[Secret[Gem]] = Factory(list)
    is_open: bool = False


@frozen
class Laid(Event):
    gems: tuple[Gem, ...] = seen_by(NOBODY)

    def apply(self, vault):
        vault.gems = list(self.gems)


@frozen
class Opened(Event):
    def apply(self, vault):
        vault.is_open = True


class Heist(Game[Vault]):
    """Three of four gems are laid face down, and the last stays in the box."""

    name = "heist"
    players = (1,)
    parts = (Pick, Laid, Opened)

    def empty(self, players):
        return Vault()

    def setup(self, vault, rng):
        yield Laid(rng.shuffled(Gem)[:3])

    def to_act(self, vault):
        return [] if vault.is_open else [0]

    def legal(self, vault, seat):
        return Pick(0), Pick(1)

    def decide(self, vault, seat, action, rng):
        yield Opened()

    def result(self, vault):
        return Result([0], [])


class First:
    def choose(self, observation):
        return observation.legal[0]


class Tunable(First):
    def __init__(self, seed, budget=1):
        self.seed, self.budget = seed, budget


FIRST = First()


def make_first():
    return First()


@define
class Sheet:
    score: float | None = None


@frozen
class Answer(Action):
    number: Open[int] = 0
    items: Open[tuple[int, ...]] = ()
    words: Open[str] = ""


@frozen
class Scored(Event):
    score: float

    def apply(self, sheet):
        sheet.score = self.score


def puzzle(*offered, score=lambda answer: 0, refuses=lambda answer: False):
    """A game of one answer by one player, to the forms that are offered."""

    class Puzzle(Game[Sheet]):
        name = "puzzle"
        players = (1,)
        parts = (Answer, Scored)

        def empty(self, players):
            return Sheet()

        def setup(self, sheet, rng):
            return ()

        def to_act(self, sheet):
            return [0] if sheet.score is None else []

        def legal(self, sheet, seat):
            return offered

        def why_not(self, view, seat, action):
            return "not that one" if refuses(action) else None

        def decide(self, sheet, seat, action, rng):
            yield Scored(float(score(action)))

        def result(self, sheet):
            return Result.highest([sheet.score])

    return Puzzle


class Guessing(Picking):
    parts = (Answer, Picked)

    def legal(self, picks, seat):
        return [Answer(between(0, 1000))]


class Filler:
    """Answers with a number that is no example."""

    def choose(self, observation):
        return evolve(observation.forms[0], number=377)


class Lazy:
    def choose(self, observation):
        return observation.forms[0]
