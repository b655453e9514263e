"""Day: a turn."""

from collections.abc import Iterator

from turnfold import Action, Flow, Seat, choose, question
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import Pass, Play, UsePower
from turnfold.games.twisted_cryptids.cards import ActionCard, Effect, Keyword
from turnfold.games.twisted_cryptids.rules.moving import moves_somebody, resolve
from turnfold.games.twisted_cryptids.table import Table

# Whoever can be Lured or Scared can also be Extracted.
WIDEST_EFFECTS = (Effect(Keyword.ATTRACT, 1), Effect(Keyword.EXTRACT, 1))


def could_move_somebody(table: Table, seat: Seat) -> bool:
    """A player with no playable card is still asked, unless no card at all could be played."""
    own = table.own_sites(seat)
    return any(moves_somebody(table, effect, own) for effect in WIDEST_EFFECTS)


def plays(table: Table, seat: Seat) -> Iterator[Action]:
    """An effect that would move nobody is not offered. A Power is if either half would."""
    if could_move_somebody(table, seat):
        cards, own = table.hands[seat].distinct(), table.own_sites(seat)
        for card in cards:
            for at, effect in enumerate(card.effects):
                if moves_somebody(table, effect, own):
                    yield Play(card.id, at)
        power = table.cryptids[seat].power
        if not table.power_used[seat] and any(moves_somebody(table, half, own) for half in power):
            yield from (UsePower(card.id) for card in cards)
    yield Pass()


@question(asked_if=could_move_somebody)
def turn(table: Table, seat: Seat, number: int) -> Flow:
    """Play an Action card, or discard one to use the Power once a round, or pass."""
    match (yield from choose(plays(table, seat))):
        case Play(card_id, at):
            card = held(table, seat, card_id)
            yield e.CardPlayed(seat, card.effects[at], card)
            yield resolve(seat, card.effects[at])
        case UsePower(card_id):
            power = table.cryptids[seat].power
            yield e.CardsDiscarded(seat, (held(table, seat, card_id),))
            yield e.PowerUsed(seat, power)
            yield from (resolve(seat, half) for half in power)
        case Pass():
            yield e.Passed(seat)


def held(table: Table, seat: Seat, card_id: str) -> ActionCard:
    return next(card for card in table.hands[seat] if card.id == card_id)
