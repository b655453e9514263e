import pickle

import pytest

from turnfold import Hand, Hidden, Pile, Rng, other_seats, to_data
from turnfold.decks import STANDARD_DECK, PlayingCard, Suit, apply_draw, next_draw


def test_the_standard_deck_sorts_by_suit_and_then_rank():
    in_order = [(suit, rank) for suit in Suit for rank in range(2, 15)]
    assert [(card.suit, card.rank) for card in Hand(reversed(STANDARD_DECK))] == in_order
    ace, ten = PlayingCard("AS"), PlayingCard("TS")
    assert ace > ten and ace >= ten and ten <= ace and max(ten, ace) is ace
    assert (to_data(ten), str(ten), pickle.loads(pickle.dumps(ten))) == ("TS", "TS", ten)


@pytest.mark.parametrize(
    ("count", "drawn", "left", "discarded"),
    [(0, 0, 2, 3), (2, 2, 0, 3), (3, 3, 2, 0), (9, 5, 0, 0)],
)
def test_a_draw_reshuffles_only_when_the_deck_is_too_short(count, drawn, left, discarded):
    deck, discards = Pile("ab"), list("cde")
    cards, reshuffled = next_draw(deck, discards, count, Rng("1"))
    apply_draw(deck, discards, len(cards), reshuffled)
    assert (len(cards), len(deck), len(discards)) == (drawn, left, discarded)
    assert cards[:2] == ("a", "b")[:count] and sorted([*cards, *deck, *discards]) == list("abcde")


def test_showing_a_card_twice_shows_one_copy():
    hand = Hand([Hidden()] * 3)
    hand.show("a"), hand.show("a"), hand.show(Hidden())
    assert list(hand) == ["a", Hidden(), Hidden()]
    hand.show("a", "a")
    assert list(hand) == ["a", "a", Hidden()]


def test_showing_cards_that_a_hand_lacks_changes_nothing():
    hand = Hand("ab")
    with pytest.raises(ValueError, match="does not hold"):
        hand.show("a", "a")
    assert list(hand) == ["a", "b"]


def test_the_other_seats_start_from_the_next():
    assert (other_seats(2, 4), other_seats(0, 1)) == ((3, 0, 1), ())
