"""Whether a full state could have come of what one seat has seen.

Each oracle takes that seat's log and the state. It knows the game's rules for itself, and uses none
of the game's hooks, nor the facts that the state keeps for them.
"""

from collections import Counter
from itertools import pairwise

from turnfold import is_hidden


def events(log, *tags):
    return [event for step in log for event in step.events if event.tag in tags]


def seen(cards):
    return [card for card in cards if not is_hidden(card)]


def hearts(log, table):
    """Give every card back to whoever played it, and play the tricks again."""
    plays = events(log, "played")
    hands = [{*player.hand, *player.passed} for player in table.players]
    for play in plays:
        hands[play.seat].add(play.card)
    if [*map(len, hands)] != [13] * 4 or len(set().union(*hands)) != 52:
        return False
    given = events(log, "received")
    for event in events(log, "dealt"):
        passed = {card for each in given if each.giver == event.seat for card in seen(each.cards)}
        if not {*seen(event.cards)} - passed <= hands[event.seat]:
            return False
    if not all({*seen(event.cards)} <= hands[event.seat] for event in given):
        return False
    if not all("2C" in hands[event.leader] for event in events(log, "play_began")):
        return False
    is_broken = False
    for at, play in enumerate(plays):
        hand = hands[play.seat]
        if at % 4 == 0:
            allowed = hand if is_broken else {card for card in hand if card[1] != "H"}
        else:
            allowed = {card for card in hand if card[1] == plays[at - at % 4].card[1]}
            if not allowed and at < 4:
                allowed = {card for card in hand if card[1] != "H" and card != "QS"}
        if play.card not in (allowed or hand):
            return False
        hand.remove(play.card)
        is_broken |= play.card[1] == "H" or play.card == "QS"
    return True


def clues(log, table):
    """Go back through the log, and see that each clue would have been given as it was."""
    hands = [[slot.tile for slot in hand] for hand in table.hands]
    bag = list(table.bag)
    for event in reversed(events(log, "drew", "told", "laid", "discarded")):
        hand = hands[event.seat]
        if event.tag == "drew":
            bag.append(hand.pop())
            if seen([event.tile]) not in ([], bag[-1:]):
                return False
        elif event.tag == "told":
            traits = [(tile.colour, tile.number) for tile in hand]
            if event.positions != tuple(at for at, its in enumerate(traits) if event.trait in its):
                return False
        else:
            hand.insert(event.position, event.tile)
    copies = Counter(bag)
    return len(copies) == 25 and all(copies[it] == [3, 2, 2, 2, 1][it.number - 1] for it in copies)


def is_straight(squares):
    steps = {(ord(b[0]) - ord(a[0]), int(b[1]) - int(a[1])) for a, b in pairwise(squares)}
    return steps in ({(0, 1)}, {(1, 0)})


def fleet(log, seat, ships):
    """Fire every shot again, and see that the same ones hit and sink."""
    anchored = [event.ship for event in events(log, "anchored") if event.seat == seat]
    squares = [square for ship in ships for square in ship.squares]
    if (
        [len(ship.squares) for ship in ships] != [4, 3, 2][: len(anchored)]
        or seen(anchored) not in ([], list(ships))
        or len(set(squares)) < len(squares)
        or not all(is_straight(ship.squares) for ship in ships)
    ):
        return False
    fired = set()
    for step in log:
        for shot in events([step], "fired"):
            if shot.seat != seat:
                fired.add(shot.square)
                struck = [ship for ship in ships if shot.square in ship.squares]
                sunk = [ship for ship in struck if fired.issuperset(ship.squares)]
                if (shot.is_hit, [it.ship for it in events([step], "sunk")]) != (
                    bool(struck),
                    sunk,
                ):
                    return False
    return True


def fleets(log, table):
    return all(fleet(log, seat, sea.ships) for seat, sea in enumerate(table.seas))


def deck_builder(log, table):
    return all(_cards_of(log, seat, player) for seat, player in enumerate(table.players))


def _cards_of(log, seat, player):
    """They are all that were bought, and the deck holds only what went into the last reshuffle."""
    owned = Counter(copper=7, farm=3)
    discards, played, shown, deck = owned.copy(), Counter(), Counter(), Counter()
    for event in events(log, "drew", "played", "discarded", "shown", "bought", "turn_ended"):
        if event.seat != seat:
            continue
        cards = Counter(seen(getattr(event, "cards", None) or [getattr(event, "card", None)]))
        del cards[None]
        match event.tag:
            case "drew":
                shown += cards
                if event.reshuffled:
                    deck, discards = discards, Counter()
            case "played":
                played, shown = played + cards, shown - cards
            case "discarded":
                discards, shown = discards + cards, shown - cards
            case "shown":
                shown |= cards
            case "bought":
                owned, discards = owned + cards, discards + cards
            case "turn_ended":
                discards, played, shown = discards + played + shown, Counter(), Counter()
    return (
        Counter([*player.hand, *player.deck]) + discards + played == owned
        and (Counter(player.discards), Counter(player.played)) == (discards, played)
        and shown <= Counter(player.hand)
        and Counter(player.deck) <= deck
    )
