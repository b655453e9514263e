"""A sound game on the plain methods, with a reaction, a bet of any size and table talk."""

from enum import StrEnum, auto

from attrs import Factory, define, frozen

from turnfold import (
    EVERYONE,
    NOBODY,
    Action,
    Card,
    Event,
    Game,
    Hand,
    Open,
    Pile,
    Result,
    Seat,
    between,
    is_hidden,
    seen_by,
    text,
)


class Arm(Card, StrEnum):
    AXE, BOW, SHIELD = auto(), auto(), auto()


@define
class Field:
    hands: list[Hand[Arm]]
    wounds: list[int]
    deck: Pile[Arm] = Factory(Pile)
    spent: Hand[Arm] = Factory(Hand)
    turn: Seat = 0
    turns: int = 0
    force: int = 0
    """Of the attack that waits for an answer."""
    yields: int = 0


@frozen
class Attack(Action):
    arm: Arm
    force: Open[int]


@frozen
class Block(Action): ...


@frozen
class Pass(Action): ...


@frozen
class Taunt(Action):
    words: Open[str]


@frozen
class Shuffled(Event):
    cards: tuple[Arm, ...] = seen_by(NOBODY)

    def apply(self, field):
        field.deck = Pile(self.cards)


@frozen
class Drew(Event):
    seat: Seat
    card: Arm = seen_by("seat")

    def apply(self, field):
        field.deck.remove_top()
        field.hands[self.seat].add(self.card)


@frozen
class Spent(Event):
    seat: Seat
    card: Arm = seen_by(EVERYONE)

    def apply(self, field):
        field.hands[self.seat].remove(self.card)
        field.spent.add(self.card)


@frozen
class Attacked(Event):
    force: int

    def apply(self, field):
        field.force = self.force


@frozen
class Yielded(Event):
    def apply(self, field):
        field.yields += 1


@frozen
class Wounded(Event):
    seat: Seat

    def apply(self, field):
        field.wounds[self.seat] += field.force


@frozen
class TurnPassed(Event):
    to: Seat

    def apply(self, field):
        field.turn, field.turns, field.force = self.to, field.turns + 1, 0


@frozen
class Taunted(Event):
    words: str


class Skirmish(Game[Field]):
    name = "skirmish"
    players = (3,)

    def empty(self, players):
        return Field([Hand() for _ in range(players)], [0] * players)

    def setup(self, field, rng):
        yield Shuffled(rng.shuffled([*Arm] * 4))
        while len(field.deck) > 6:
            yield Drew(len(field.deck) % 3, field.deck.top)

    def to_act(self, field):
        return [(field.turn + bool(field.force)) % 3] if field.turns < 5 else []

    def legal(self, field, seat):
        if field.force:
            return [Pass(), Block()] if Arm.SHIELD in field.hands[seat] else [Pass()]
        arms = [arm for arm in field.hands[seat].distinct() if arm != Arm.SHIELD]
        return [Pass(), *(Attack(arm, between(1, 100)) for arm in arms)]

    def optional_actions(self, field, seat):
        return [Taunt(text(20, ["Ha!"]))]

    def why_not(self, view, seat, action):
        is_unlucky = isinstance(action, Attack) and action.force == 13
        return "that is unlucky" if is_unlucky else None

    def decide(self, field, seat, action, rng):
        if isinstance(action, Taunt):
            yield Taunted(action.words)
            return
        if isinstance(action, Attack):
            yield Spent(seat, action.arm)
            yield Attacked(action.force)
            return
        if isinstance(action, Block):
            yield Spent(seat, Arm.SHIELD)
        elif field.force:
            yield Yielded()
            yield Wounded(seat)
        yield from self.end_turn(field)

    def end_turn(self, field):
        yield Drew(field.turn, field.deck.top)
        following = (field.turn + 1) % 3
        yield TurnPassed(following)

    def result(self, field):
        return Result.lowest(field.wounds)

    def narrate(self, event, names):
        if isinstance(event, Drew) and not is_hidden(event.card):
            return f"You draw {event.card.name}."
        return f'"{event.words}"' if isinstance(event, Taunted) else None
