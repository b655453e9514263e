import numpy as np
import pytest

from turnfold import Hand, Hidden, Pile


@pytest.mark.parametrize("kind", [Hand, Pile])
@pytest.mark.parametrize("order", [iter, reversed])
@pytest.mark.parametrize("cards", [[*"abcde"], ["a", "b", Hidden(), Hidden()]])
@pytest.mark.parametrize("change", ["add", "clear", "remove"])
def test_a_loop_visits_what_was_there_when_it_began(kind, order, cards, change):
    held, visited = kind(cards), []
    for card in order(held):
        visited.append(card)
        assert len(visited) <= len(cards)
        if change == "add":
            held.add("a") if kind is Hand else held.add_bottom("a")
        elif change == "clear":
            held.clear()
        else:
            held.remove(card) if kind is Hand else held.remove_at(-1)
    assert visited == list(order(cards))


@pytest.mark.parametrize("kind", [Hand, Pile])
def test_truth_and_membership_are_as_on_a_list(kind):
    held = kind(["a", Hidden("red")])
    assert held and not kind()
    asked = ["a", Hidden("red"), "b", Hidden()]
    assert [card in held for card in asked] == [True, True, False, False]


@pytest.mark.parametrize("part", [np.s_[:3], np.s_[-2:], np.s_[1::2], np.s_[::-1], np.s_[7:9]])
def test_a_slice_of_a_pile_is_a_tuple_with_the_top_first(part):
    assert Pile("abcde")[part] == tuple("abcde")[part]


@pytest.mark.parametrize("position", [0, 3, -1, -4, True, np.int64(-2), np.uint8(1)], ids=repr)
def test_a_position_counts_as_in_a_list(position):
    pile, cards = Pile("abcd"), list("abcd")
    assert pile[position] == cards[position]
    pile.show(position, "x")
    cards[position] = "x"
    assert list(pile) == cards
    assert (pile.remove_at(position), list(pile)) == (cards.pop(position), cards)


@pytest.mark.parametrize("use", [Pile.__getitem__, Pile.remove_at, lambda p, at: p.show(at, "x")])
def test_a_bad_position_is_refused_and_changes_nothing(use):
    pile = Pile("ab")
    for position in (2, -3, np.uint8(255), 10**30):
        with pytest.raises(IndexError, match=f"a pile of 2 has no position {position}"):
            use(pile, position)
    with pytest.raises(TypeError, match="integer"):
        use(pile, 1.0)
    assert pile == Pile("ab")


def test_an_empty_pile_has_no_top_to_remove():
    with pytest.raises(IndexError, match="the pile is empty"):
        Pile().remove_top()
