import gc
import pickle
from collections import Counter, defaultdict
from itertools import chain

import pytest

import turnfold
from tests.bots.playing import SHIPPED, moments, played
from tests.bots.toys import Gem, Heist
from tests.examples.catalog import EXAMPLES
from turnfold import Hidden, Match, is_hidden
from turnfold.core.secrecy.places import cards_in, hidden_places
from turnfold.examples.higher_lower import HigherLower, Peek
from turnfold.games.crispy_critters.cards import Dragon


def gems(game, samples=1):
    observation = turnfold.new(game, 1).observe(0)
    return [tuple(observation.sample(seed).state.gems) for seed in range(samples)]


@pytest.mark.parametrize(
    ("game", "players"),
    [*SHIPPED.items(), *((game, max(game.players)) for game in EXAMPLES)],
    ids=lambda value: getattr(value, "name", None),
)
def test_at_every_step_each_seats_sample_is_a_full_position_that_fits_its_view(game, players):
    chance = turnfold.Rng("rollouts")
    for match in moments(game, players):
        for seat in range(players):
            sample = match.observe(seat).sample(len(match.steps))
            state, view = sample.state, match.view(seat)
            assert hidden_places(state) == []
            assert (sample.to_act, sample.legal(seat)) == (match.to_act, match.legal(seat))
            assert Counter(cards_in(view)) <= Counter(cards_in(state))
            if len(match.steps) % 10 == 1:
                while sample.to_act:
                    mover = sample.to_act[-1]
                    sample.play(mover, chance.choice(sample.legal(mover)))


def test_a_seat_samples_while_the_others_are_part_way_through_a_simultaneous_setup():
    match = turnfold.new("twisted-cryptids", 3, seed=1)
    for seat in (1, 1, 1, 2):
        match.play(seat, match.legal(seat)[0])
    assert match.to_act == (0, 1, 2)
    observation, truth = match.observe(0), match.state
    tables = [observation.sample(seed).state for seed in range(10)]
    assert len({table.stacks[1][0].top for table in tables}) > 1
    for table in tables:
        assert Counter(table.cards()) == Counter(truth.cards())
        assert {*table.stacks[1][0], *table.unstacked[1]} == {
            *truth.stacks[1][0],
            *truth.unstacked[1],
        }


def test_every_squirrel_card_that_a_seat_laid_or_looked_at_is_sampled_where_it_now_lies():
    def places(table):
        return {
            card: (owner, at)
            for owner, movie in enumerate(table.movies)
            for at, card in enumerate([*movie.cards, *movie.release_events])
        }

    known, checked = defaultdict(set), 0
    for match in moments("ill-tempered-squirrel", 4):
        truth = places(match.state)
        for event in match.steps[-1].events:
            if event.tag in ("card_placed", "card_looked_at"):
                known[event.seat].add(event.card)
        for seat, cards in known.items():
            cards &= truth.keys()
            sampled = places(match.observe(seat).sample(len(match.steps)).state)
            assert all(sampled.get(card) == truth[card] for card in cards)
            checked += len(cards - places(match.view(seat)).keys())
    assert checked > 100


def test_no_sample_has_a_dragon_in_a_hand_or_a_card_too_many():
    for match in moments("crispy-critters", 3):
        table, truth = match.observe(0).sample(len(match.steps)).state, match.state
        assert not any(isinstance(card, Dragon) for card in chain(*table.hands))
        assert Counter(chain(table.deck, *table.hands)) == Counter(chain(truth.deck, *truth.hands))


def test_samples_vary_and_are_the_same_for_matches_that_look_the_same():
    def others_cards(card):
        match = turnfold.new("kuhn-poker", 2, outcomes={"deck": ["Q", card]})
        return [match.observe(0).sample(seed).state.cards[1] for seed in range(30)]

    assert others_cards("J") == others_cards("K")
    assert set(others_cards("J")) == {"J", "K"}


def test_the_seed_of_the_match_foretells_nothing():
    match = turnfold.new("crispy-critters", 2, seed=9)
    sample = match.observe(0).sample(9)
    assert sample.state.deck != match.state.deck
    assert sample.seed != match.position().seed


def test_a_remembered_card_stays_where_it_was_seen():
    match = turnfold.new(HigherLower, 1, seed=1)
    match.play(0, Peek())
    assert all(map(is_hidden, match.view(0).deck))
    decks = [list(match.observe(0).sample(seed).state.deck) for seed in range(20)]
    assert {deck[-1] for deck in decks} == {list(match.state.deck)[-1]}
    assert len({deck[0] for deck in decks}) == 4


def test_every_deal_is_about_as_likely_and_cards_left_in_the_box_take_part():
    counts = Counter(gems(Heist, 2400))
    assert len(counts) == 4 * 3 * 2
    assert 60 < min(counts.values()) <= max(counts.values()) < 140


def test_overlapping_constraints_are_always_met():
    allowed = [{Gem.JADE, Gem.ONYX}, {Gem.OPAL, Gem.RUBY}, {Gem.JADE, Gem.OPAL}]

    class Fussy(Heist):
        def fits(self, place, card):
            return card in allowed[place[1]]

    deals = set(gems(Fussy, 200))
    assert len(deals) == 4
    assert all(len(set(deal)) == 3 and all(map(set.__contains__, allowed, deal)) for deal in deals)


def test_too_few_cards_is_an_error_that_says_what_to_do():
    class Short(Heist):
        def unseen(self, view):
            return [Gem.JADE, Gem.RUBY]

    with pytest.raises(turnfold.SetupError, match=r"too few unseen cards.*unseen\(view\)"):
        gems(Short)


def test_a_sample_is_independent_of_the_view_and_of_other_samples():
    observation = played("crispy-critters", 2, steps=10).observe(0)
    expected = observation.sample(1).state
    observation.view.hands[0].add(Hidden())
    first = observation.sample(1)
    first.play(first.to_act[0], first.legal(first.to_act[0])[0])
    assert observation.sample(1).state == expected


def test_a_sample_of_a_finished_match_is_over():
    match = played("kuhn-poker", 2)
    assert match.observe(0).sample(1).result == match.result


def test_an_observation_has_no_way_back_to_the_match():
    match = turnfold.new("crispy-critters", 2, seed="a secret")
    observation = match.observe(0)
    expected = observation.sample(1).state
    reached, frontier = {}, [observation]
    while frontier:
        if id(found := frontier.pop()) not in reached and not callable(found):
            reached[id(found)] = found
            frontier += gc.get_referents(found)
    assert not any(isinstance(each, Match) or each is match.seed for each in reached.values())
    assert pickle.loads(pickle.dumps(observation)).sample(1).state == expected
