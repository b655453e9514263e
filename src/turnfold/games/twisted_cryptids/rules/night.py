"""Night: placing Spots and drawing cards, both of which setup does too."""

from itertools import chain, islice

from turnfold import Flow, Rng, Seat, choose, question, task
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import (
    Discard,
    KeepHand,
    LeaveSpots,
    MoveSpot,
    PlaceSpot,
)
from turnfold.games.twisted_cryptids.cards import HAND_SIZE, ROUNDS
from turnfold.games.twisted_cryptids.rules.day import held
from turnfold.games.twisted_cryptids.table import Table

MOST_SPOTS = 3


@task
def rest(table: Table, seat: Seat) -> Flow:
    """One player's Night."""
    waiting = len(table.spots_on_stacks(seat))
    yield from [hide(seat)] * waiting if waiting else [relocate(seat)]
    yield from (sift(seat), draw(seat)) if table.round < ROUNDS else (discard_hand(seat),)


def sites_with_room(table: Table, seat: Seat) -> list[int]:
    """Nobody has two Spots on one Site. A Site holds three, which binds only four players."""
    own, taken = table.spots[seat], list(chain(*table.spots))
    return [s for s in table.open_sites() if s not in own and taken.count(s) < MOST_SPOTS]


def placements(table: Table, seat: Seat) -> list[PlaceSpot]:
    sites = [site for site in sites_with_room(table, seat) if site != table.encounter]
    return [PlaceSpot(spot, site) for spot in table.spots_on_stacks(seat) for site in sites]


@question(asked_if=lambda table, seat: len(placements(table, seat)) > 1)
def hide(table: Table, seat: Seat) -> Flow:
    """Place a Spot from its Stack, but not at the Encounter. With no such Site, it waits."""
    action = yield from choose(placements(table, seat))
    yield e.SpotPlaced(seat, action.spot, None, action.site)


def relocations(table: Table, seat: Seat) -> list[MoveSpot]:
    sites = sites_with_room(table, seat)
    spots = [spot for spot, site in enumerate(table.spots[seat]) if site is not None]
    return [MoveSpot(spot, site) for spot in spots for site in sites]


@question(asked_if=relocations)
def relocate(table: Table, seat: Seat) -> Flow:
    """A player who had no Spot on a Stack may move one, even to the Encounter's Site."""
    action = yield from choose([LeaveSpots(), *relocations(table, seat)])
    if isinstance(action, MoveSpot):
        yield e.SpotPlaced(seat, action.spot, table.spots[seat][action.spot], action.site)
    else:
        yield e.SpotsLeft(seat)


@question(asked_if=lambda table, seat: len(table.hands[seat]) > 0)
def sift(table: Table, seat: Seat) -> Flow:
    """Discard any cards, face up and one at a time."""
    hand = table.hands[seat]
    action = yield from choose([KeepHand(), *(Discard(card.id) for card in hand.distinct())])
    if isinstance(action, Discard):
        yield e.CardsDiscarded(seat, (held(table, seat, action.card),))
        yield sift(seat)
    else:
        yield e.HandKept(seat, len(hand))


@task
def draw(table: Table, rng: Rng, seat: Seat) -> Flow:
    """Draw to five. An empty deck is refilled from the shuffled discards."""
    while (wanted := HAND_SIZE - len(table.hands[seat])) > 0:
        if not table.deck:
            if not table.discards:
                return
            yield e.DeckShuffled(rng.shuffled(table.discards, "actions"))
        yield e.CardsDrawn(seat, tuple(islice(table.deck, wanted)))


@task
def discard_hand(table: Table, seat: Seat) -> Flow:
    """In the last round the hand is discarded, and nothing is drawn."""
    yield e.CardsDiscarded(seat, tuple(table.hands[seat]))


@task
def pass_token(table: Table) -> Flow:
    yield e.TokenPassed(table.player_order()[1])
