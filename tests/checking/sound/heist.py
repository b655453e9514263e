"""A sound flow game, with a reaction, a secret word, a sealed stake and a hidden die."""

from enum import StrEnum, auto

from attrs import define, frozen

from turnfold import (
    EVERYONE,
    NOBODY,
    Action,
    Agenda,
    Card,
    Event,
    FlowGame,
    Hand,
    Open,
    Result,
    Rng,
    Seat,
    Secret,
    Task,
    between,
    choose,
    question,
    seen_by,
    some_of,
    task,
    text,
    together,
)


class Tool(Card, StrEnum):
    DOG, KEY, ROPE = auto(), auto(), auto()


@define
class Den:
    hands: list[Hand[Tool]]
    loot: list[int]
    word: Secret[str] = ""
    stake: Secret[int] = 0
    lock: Secret[int] = 0
    agenda: Agenda = ()


@frozen
class Whisper(Action):
    word: Open[str]


@frozen
class Stake(Action):
    coins: Open[int]


@frozen
class Drop(Action):
    tools: Open[tuple[Tool, ...]]


@frozen
class Rob(Action):
    victim: Seat


@frozen
class Bark(Action): ...


@frozen
class Pass(Action): ...


@frozen
class Dealt(Event):
    seat: Seat
    tools: tuple[Tool, ...] = seen_by("seat")

    def apply(self, den):
        den.hands[self.seat] = Hand(self.tools)


@frozen
class Locked(Event):
    lock: int = seen_by(NOBODY)

    def apply(self, den):
        den.lock = self.lock


@frozen
class Whispered(Event):
    seat: Seat
    word: str = seen_by("seat")

    def apply(self, den):
        den.word = self.word


@frozen
class Staked(Event):
    seat: Seat
    coins: int = seen_by("seat")

    def apply(self, den):
        den.stake = self.coins


@frozen
class Barked(Event):
    seat: Seat
    tool: Tool = seen_by(EVERYONE)

    def apply(self, den):
        den.hands[self.seat].show(self.tool)


@frozen
class Dropped(Event):
    seat: Seat
    tools: tuple[Tool, ...] = seen_by(EVERYONE)

    def apply(self, den):
        for tool in self.tools:
            den.hands[self.seat].remove(tool)


@frozen
class Gained(Event):
    seat: Seat
    coins: int

    def apply(self, den):
        den.loot[self.seat] += self.coins


@task
def night(den: Den, rng: Rng, seat: Seat, left: int):
    lock = rng.roll(6)
    yield Locked(lock)
    yield whisper(seat)
    yield rob(seat)
    if left:
        yield night((seat + 1) % 3, left - 1)


@question
def whisper(den: Den, seat: Seat):
    action = yield from choose([Whisper(text(8, ["owl"]))])
    yield Whispered(seat, action.word)
    yield stake((seat + 1) % 3)


@question
def stake(den: Den, seat: Seat, hint: str = ""):
    action = yield from choose([Stake(between(0, 50))])
    yield Staked(seat, action.coins)
    yield wait((seat + 1) % 3)


@question
def wait(den: Den, seat: Seat, number: int = 0):
    yield from choose([Pass()])


@question
def rob(den: Den, seat: Seat):
    action = yield from choose(Rob(other) for other in range(3) if other != seat)
    effects = {"small": gain(seat, 1), "large": gain(seat, 2)}
    effect = effects["large" if den.loot[action.victim] else "small"]
    if effect != gain(seat, 0):
        yield guard(action.victim, effect)
    yield together(drop(each) for each in (seat, action.victim))


@question
def guard(den: Den, seat: Seat, effect: Task):
    action = yield from choose([Pass(), Bark()] if Tool.DOG in den.hands[seat] else [Pass()])
    yield Barked(seat, Tool.DOG) if action == Bark() else effect


@question(asked_if=lambda den, seat: len(den.hands[seat]) > 1)
def drop(den: Den, seat: Seat):
    action = yield from choose([Drop(some_of(den.hands[seat], 0, 1))] * (len(den.hands[seat]) > 1))
    yield Dropped(seat, action.tools)


@task
def gain(den: Den, seat: Seat, coins: int):
    yield Gained(seat, coins)


class Heist(FlowGame[Den]):
    name = "heist"
    players = (3,)

    def empty(self, players):
        return Den([Hand() for _ in range(players)], [0] * players)

    def begin(self, den, rng):
        tools = rng.shuffled([*Tool] * 2)
        for seat in range(3):
            yield Dealt(seat, tools[seat::3])
        yield night(rng.choice(range(3)), 1)

    def result(self, den):
        return Result.highest(den.loot)

    def guess(self, view, place, rng):
        return rng.choice(["owl", "fox"]) if place == ("word",) else rng.roll(6)
