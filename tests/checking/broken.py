"""Correct games with one classic mistake each. `FAULTS` says how each must be caught."""

import random
import time
from enum import StrEnum

from attrs import define, frozen

from turnfold import (
    EVERYONE,
    Action,
    Card,
    Event,
    Game,
    Hand,
    IllegalAction,
    Result,
    Seat,
    seen_by,
)
from turnfold.examples import knockout
from turnfold.examples.knockout import Accuse, Discard, Knockout
from turnfold.examples.pig import Hold, Pig, Roll, Rolled, TurnEnded
from turnfold.games.kuhn_poker import Bet, Dealt, KuhnPoker, Pass


@frozen
class LuckyRolled(Event):
    def apply(self, table):
        table.at_risk += random.randint(1, 6)


@frozen
class Stamped(Event):
    def apply(self, table):
        table.at_risk += time.time() < 0  # The same answer every time, and still a fault.


@frozen
class Counted(Event):
    times: int = 0

    def apply(self, table):
        object.__setattr__(self, "times", self.times + 1)


@frozen
class Halved(Event):
    def apply(self, table):
        table.at_risk /= 2


class PigWithExtra(Pig):
    """Pig, with one more event after each roll."""

    def decide(self, table, seat, action, rng):
        yield from super().decide(table, seat, action, rng)
        if isinstance(action, Roll):
            yield self.extra()


class ReducerRolls(PigWithExtra):
    extra = LuckyRolled


class ReducerReadsTheClock(PigWithExtra):
    extra = Stamped


class ReducerMutatesItsEvent(PigWithExtra):
    extra = Counted


class FieldChangesItsType(PigWithExtra):
    extra = Halved


class DecideChangesTheState(Pig):
    def decide(self, table, seat, action, rng):
        if isinstance(action, Hold):
            table.banked[seat] += 1
        yield from super().decide(table, seat, action, rng)


class DecideUsesRandom(Pig):
    def decide(self, table, seat, action, rng):
        if isinstance(action, Hold):
            yield TurnEnded(seat, table.at_risk)
        else:
            yield Rolled(seat, random.randint(1, 6))


class OrderFromASet(KuhnPoker):
    def legal(self, table, seat):
        return [{"pass": Pass(), "bet": Bet()}[word] for word in {"pass", "bet"}]


class LegalLeaks(KuhnPoker):
    def legal(self, table, seat):
        return self.actions[: 1 + (table.cards[1 - seat] != "K")]


class Peeking(KuhnPoker):
    """The words are given no secret, so these games keep the deal on self for them."""

    def setup(self, table, rng):
        yield from super().setup(table, rng)
        self.dealt = list(table.cards)


class LabelLeaks(Peeking):
    def label(self, view, action, names):
        is_behind = self.dealt[1 - len(view.moves) % 2] == "K"
        return "Bluff" if is_behind and isinstance(action, Bet) else action.tag


class NarrationLeaks(Peeking):
    def narrate(self, event, names):
        if isinstance(event, Dealt) and self.dealt[event.seat] == "K":
            return f"{names[event.seat]} smiles."
        return super().narrate(event, names)


class RefusalLeaks(Peeking):
    def legal(self, table, seat):
        return [Pass()] if table.moves == ["check"] else self.actions

    def why_not(self, view, seat, action):
        return f"it is no use against a {self.dealt[1 - seat]}"


class LabelReadsAMarker(KuhnPoker):
    def label(self, view, action, names):
        return f"{action.tag} with a {view.cards[len(view.moves) % 2].name}"


class NarrationReadsAMarker(KuhnPoker):
    def narrate(self, event, names):
        return f"A {event.card.name} is dealt." if isinstance(event, Dealt) else None


class ErrorLeaks(KuhnPoker):
    def decide(self, table, seat, action, rng):
        if isinstance(action, Bet) and table.cards[1 - seat] == "K":
            raise IllegalAction("you cannot bet against the King")
        yield from super().decide(table, seat, action, rng)


class SkipsAForcedChoice(Knockout):
    parts = (knockout,)

    def decide(self, table, seat, action, rng):
        yield from super().decide(table, seat, action, rng)
        suits = table.hands[seat].distinct()
        if isinstance(action, Accuse) and table.must_discard and len(suits) == 1:
            yield from super().decide(table, seat, Discard(suits[0]), rng)


class NoActionLeft(Pig):
    def legal(self, table, seat):
        return [] if table.at_risk > 12 else super().legal(table, seat)


class NeverEnds(Pig):
    def to_act(self, table):
        return [table.turn]


class ExplainingChangesTheRules(Pig):
    def __init__(self):
        self.warned = set()

    def legal(self, table, seat):
        legal = super().legal(table, seat)
        return legal[:1] if table.at_risk == 0 and seat not in self.warned else [Roll(), Hold()]

    def why_not(self, view, seat, action):
        self.warned.add(seat)
        return "roll first"

    def decide(self, table, seat, action, rng):
        self.warned.clear()
        return super().decide(table, seat, action, rng)


class Letter(Card, StrEnum):
    A, B, C, D, E, F = "abcdef"


@define
class Rack:
    hands: list[Hand[Letter]]
    played: list[Letter]


@frozen
class Lay(Action):
    letter: Letter


@frozen
class Racked(Event):
    seat: Seat
    letters: tuple[Letter, ...] = seen_by("seat")

    def apply(self, rack):
        rack.hands[self.seat] = Hand(self.letters)


@frozen
class Laid(Event):
    seat: Seat
    position: int
    letter: Letter = seen_by(EVERYONE)

    def apply(self, rack):
        rack.hands[self.seat].remove(self.letter)
        rack.played.append(self.letter)


class HandOrderLeaks(Game[Rack]):
    """The event says where in the sorted hand the card was, for the sake of an animation."""

    name = "letters"
    players = (2,)
    parts = (Lay, Racked, Laid)

    def empty(self, players):
        return Rack([Hand(), Hand()], [])

    def setup(self, rack, rng):
        letters = rng.shuffled(Letter)
        return [Racked(0, letters[:3]), Racked(1, letters[3:])]

    def to_act(self, rack):
        return [len(rack.played) % 2] if len(rack.played) < 4 else []

    def legal(self, rack, seat):
        return map(Lay, rack.hands[seat])

    def decide(self, rack, seat, action, rng):
        yield Laid(seat, list(rack.hands[seat]).index(action.letter), action.letter)

    def result(self, rack):
        return Result.highest([ord(max(hand)) for hand in rack.hands])


class SampleKnowsTheDeal(Peeking):
    def unseen(self, view):
        spare = [card for card in self.deck if card not in self.dealt]
        hidden = [card for card in super().unseen(view) if card not in spare]
        return hidden + [card for card in spare if card not in view.cards]


class FitsRulesOutTheTruth(KuhnPoker):
    def fits(self, place, card):
        return card != "J"


FAULTS = {
    ReducerRolls: ("Replay", "LuckyRolled.apply uses Python's own randomness, at broken.py:"),
    ReducerReadsTheClock: ("Replay", "Stamped.apply reads the clock, at broken.py:"),
    ReducerMutatesItsEvent: ("Replay", "Counted.apply changed its own event"),
    DecideChangesTheState: ("Fold", "decide changed the state itself: banked["),
    DecideUsesRandom: ("Determinism", "decide uses Python's own randomness, at broken.py:"),
    OrderFromASet: ("Determinism", "differs from one process to the next: legal["),
    ExplainingChangesTheRules: ("Atomicity", "self.warned"),
    LegalLeaks: ("Secrecy", "legal actions depend on something that it has not seen"),
    LabelLeaks: ("Secrecy", "do not look the same to it: label["),
    NarrationLeaks: ("Secrecy", "do not look the same to it: narrate"),
    RefusalLeaks: ("Secrecy", "do not look the same to it: why_not["),
    LabelReadsAMarker: ("Secrecy", "label, for Pass, reads a value that is hidden there"),
    NarrationReadsAMarker: ("Secrecy", "sees it, reads a value that is hidden there"),
    ErrorLeaks: ("Secrecy", "an error reveals hidden information to seat"),
    SkipsAForcedChoice: ("Secrecy", "a choice is skipped because of a secret"),
    HandOrderLeaks: ("Secrecy", "can see the order of the hidden hand hands["),
    NoActionLeft: ("Progress", "is to act, but has no legal action"),
    NeverEnds: ("Progress", "has not ended the match after"),
    FieldChangesItsType: ("Round trip", "the state does not survive a save: at_risk"),
    SampleKnowsTheDeal: ("Samples", "give it different samples"),
    FitsRulesOutTheTruth: ("Samples", "but fits says that it cannot be there"),
}
