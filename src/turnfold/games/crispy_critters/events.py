"""What can happen, and who sees it."""

from attrs import frozen

from turnfold import EVERYONE, NOBODY, Event, Pile, Seat, seen_by
from turnfold.games.crispy_critters.cards import Cave, Critter, Dragon
from turnfold.games.crispy_critters.table import Question, Table


@frozen
class DeckShuffled(Event):
    cards: tuple[Critter | Dragon, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.deck = Pile(self.cards)


@frozen
class CavesDealt(Event):
    caves: tuple[Cave, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.caves = list(self.caves)


@frozen
class DragonSetAside(Event):
    """During setup. It comes back with the next shuffle."""

    dragon: Dragon = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.deck.remove_top()


@frozen
class PartyFounded(Event):
    seat: Seat
    critter: Critter = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.deck.remove_top()
        table.join(self.seat, self.critter)


@frozen
class CardDrawn(Event):
    seat: Seat
    card: Critter = seen_by("seat")

    def apply(self, table: Table) -> None:
        table.deck.remove_top()
        table.hands[self.seat].add(self.card)


@frozen
class Asked(Event):
    seat: Seat
    question: Question

    def apply(self, table: Table) -> None:
        table.turn = self.seat
        table.question = self.question


@frozen
class CrittersPlayed(Event):
    seat: Seat
    count: int
    critter: Critter = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        for _ in range(self.count):
            table.hands[self.seat].remove(self.critter)
        table.join(self.seat, self.critter, self.count)


@frozen
class CritterRevealed(Event):
    seat: Seat
    critter: Critter = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.deck.remove_top()
        table.revealed.append(self.critter)


@frozen
class RevealedRecruited(Event):
    seat: Seat
    critters: tuple[Critter, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.revealed.clear()
        for critter in self.critters:
            table.join(self.seat, critter)


@frozen
class RevealedEaten(Event):
    critters: tuple[Critter, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.revealed.clear()
        table.mouth += self.critters


@frozen
class CritterNamed(Event):
    seat: Seat
    critter: Critter = seen_by(EVERYONE)


@frozen
class CritterTaken(Event):
    """From a hand, by a Bardger or a Chipmonk."""

    seat: Seat
    target: Seat
    critter: Critter = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.hands[self.target].remove(self.critter)
        table.join(self.seat, self.critter)


@frozen
class CritterCharmed(Event):
    seat: Seat
    target: Seat
    critter: Critter = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.leave(self.target, self.critter)
        table.join(self.seat, self.critter)


@frozen
class TreasureGained(Event):
    seat: Seat
    count: int
    critter: Critter = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.leave(self.seat, self.critter, self.count)
        table.hoards[self.seat] += [self.critter] * self.count
        table.treasure[self.seat] += self.count


@frozen
class DragonAppeared(Event):
    seat: Seat
    dragon: Dragon = seen_by(EVERYONE)
    row: tuple[Critter, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.deck.remove_top()


@frozen
class CrittersEaten(Event):
    counts: tuple[int, ...]
    """How many each Party loses."""
    critter: Critter = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        for seat, count in enumerate(self.counts):
            if count:
                table.leave(seat, self.critter, count)
                table.mouth += [self.critter] * count


@frozen
class DragonLeft(Event):
    fed: bool
    dragon: Dragon = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.mouth.append(self.dragon)


@frozen
class DeckEmptied(Event):
    seat: Seat

    def apply(self, table: Table) -> None:
        table.question = None


@frozen
class HandEmptied(Event):
    seat: Seat
    critters: tuple[Critter, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.hands[self.seat].clear()
        for critter in self.critters:
            table.join(self.seat, critter)


@frozen
class CaveFlipped(Event):
    seat: Seat
    cave: Cave = seen_by(EVERYONE)
    row: tuple[Critter, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.caves[self.seat] = self.cave
