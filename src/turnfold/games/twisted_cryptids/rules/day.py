"""Day: a turn."""

from collections.abc import Sequence

from attrs import frozen

from turnfold import Action, Rng, Seat
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import Pass, Play, UsePower
from turnfold.games.twisted_cryptids.cards import ActionCard, Effect, Keyword
from turnfold.games.twisted_cryptids.rules.agenda import Question
from turnfold.games.twisted_cryptids.rules.moving import Resolve, moves_somebody
from turnfold.games.twisted_cryptids.table import Table, Work

# Whoever can be Lured or Scared can also be Extracted.
WIDEST_EFFECTS = (Effect(Keyword.ATTRACT, 1), Effect(Keyword.EXTRACT, 1))


@frozen
class Turn(Question):
    """Play an Action card, or discard one to use the Power once a round, or pass."""

    seat: Seat
    number: int

    def choices(self, table: Table) -> Sequence[Action]:
        """An effect that would move nobody is not offered. A Power is if either half would."""
        cards, own = table.hands[self.seat].distinct(), table.own_sites(self.seat)
        choices: list[Action] = [
            Play(card.id, at)
            for card in cards
            for at, effect in enumerate(card.effects)
            if moves_somebody(table, effect, own)
        ]
        power = table.cryptids[self.seat].power
        if not table.power_used[self.seat] and any(moves_somebody(table, h, own) for h in power):
            choices += [UsePower(card.id) for card in cards]
        return [*choices, Pass()]

    def answer(self, table: Table, action: Action) -> Work:
        seat = self.seat
        match action:
            case Play(card_id, at):
                card = held(table, seat, card_id)
                yield e.CardPlayed(seat, card.effects[at], card)
                yield Resolve(seat, card.effects[at])
            case UsePower(card_id):
                power = table.cryptids[seat].power
                yield e.CardsDiscarded(seat, (held(table, seat, card_id),))
                yield e.PowerUsed(seat, power)
                yield from (Resolve(seat, half) for half in power)
            case Pass():
                yield e.Passed(seat)

    def waits(self, table: Table) -> bool:
        """A player with no playable card is still asked, unless no card at all could be played."""
        own = table.own_sites(self.seat)
        return any(moves_somebody(table, effect, own) for effect in WIDEST_EFFECTS)

    def run(self, table: Table, rng: Rng) -> Work:
        return self.answer(table, Pass())


def held(table: Table, seat: Seat, card_id: str) -> ActionCard:
    return next(card for card in table.hands[seat] if card.id == card_id)
