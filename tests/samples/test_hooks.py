"""What `unseen`, `could_be` and `fill_secrets` are given, and what a mistake in them leads to."""

import re
from collections import Counter

import pytest
from attrs import Factory, define, evolve, frozen

import turnfold
from tests.bots.toys import Gem, Heist, Opened, Pick
from tests.samples.toys import Letter, Letters, deals, observed
from turnfold import NOBODY, Event, Hidden, Pile, Secret, SetupError, bots, is_hidden, seen_by
from turnfold.examples.auction import Auction
from turnfold.examples.clues import Clues
from turnfold.examples.deck_builder import DeckBuilder, Kind
from turnfold.examples.fleets import SQUARES, Fleets, Sea, random_fleet
from turnfold.examples.hearts import Hearts
from turnfold.testing import check

ANY = "abcdef"


@define
class Safe:
    gems: Pile[Gem] = Factory(Pile)
    code: Secret[int] | None = None
    is_open: bool = False


@frozen
class Locked(Event):
    gems: tuple[Gem, ...] = seen_by(NOBODY)
    code: int = seen_by(NOBODY)

    def apply(self, safe):
        safe.gems, safe.code = Pile(self.gems), self.code


class Cracking(turnfold.Game[Safe]):
    """It hides both cards and a number."""

    name = "cracking"
    players = (1,)
    parts = (Pick, Locked, Opened)
    to_act, legal, decide, result = Heist.to_act, Heist.legal, Heist.decide, Heist.result

    def empty(self, players):
        return Safe()

    def setup(self, safe, rng):
        yield Locked(rng.shuffled(Gem), rng.roll(3))

    def fill_secrets(self, view, rng):
        view.code = rng.roll(3)
        return view


def safes(game, count=1):
    observation = turnfold.new(game, 1, seed=0).observe(0)
    return [observation.sample(seed).state for seed in range(count)]


def with_hook(game, **hooks):
    return type(game.__name__, (game,), {"__module__": game.__module__, **hooks})


def with_pools(pools):
    return observed(ANY, (1, ANY), (2, ANY), game=with_hook(Letters, unseen=lambda *_: pools))


# What the hooks do


def test_each_place_is_dealt_from_the_innermost_pool_that_covers_it():
    pools = {(): [*map(Letter, "abc")], ("hands", 0): [*map(Letter, "ef")]}
    found = {*deals(with_pools(pools), 60)}
    assert found == {(first, second) for first in "ef" for second in ("ab", "ac", "bc")}


def test_a_mapping_whose_keys_are_cards_is_still_a_list_of_them():
    found = deals(with_pools(Counter(map(Letter, "abc"))), 30)
    assert {*found} == {("a", "bc"), ("b", "ac"), ("c", "ab")}


def test_a_card_in_a_pile_has_its_position_and_is_dealt_after_fill_secrets():
    def could_be(self, view, place, card):
        return (card is Gem.RUBY) == (place == ("gems", view.code))

    found = safes(with_hook(Cracking, could_be=could_be), 30)
    assert all(safe.gems[safe.code] is Gem.RUBY and {*safe.gems} == {*Gem} for safe in found)
    assert {safe.code for safe in found} == {1, 2, 3}


# Contradictions and mistakes


@pytest.mark.parametrize(
    "hands",
    [
        [(1, "")],
        [(2, "ab"), (2, "bc")],
        [(1, "ab"), (1, "bc"), (1, "ca"), (1, "abc"), (2, ANY)],
    ],
)
def test_facts_that_no_deal_fits_are_an_error_that_names_the_place_and_the_hook(hands):
    with pytest.raises(SetupError, match=r"too few unseen cards to fill \('hands', \d\).*could_be"):
        deals(observed(ANY, *hands), 1)


def test_a_contradiction_among_many_places_is_found_without_trying_every_deal():
    deck = "".join(map(chr, range(0x100, 0x140)))
    hands = [(1, deck[:at] + deck[at + 1 : -1]) for at in range(len(deck))]
    with pytest.raises(SetupError, match="too few unseen cards"):
        deals(observed(deck, *hands), 1)


def test_ismcts_warns_of_a_contradiction_and_plays_on():
    match = turnfold.new(with_hook(Cracking, could_be=lambda *_: False), 1, seed=0)
    with pytest.warns(RuntimeWarning, match="plays at random.*could_be"):
        assert bots.get("ismcts", 1).choose(match.observe(0)) in match.legal(0)


@pytest.mark.parametrize(
    ("pools", "message"),
    [
        ({("hands", 0): [Letter("a")]}, "no pool for the hidden card at ('hands', 1)"),
        ({0: [Letter("a")]}, "a pool for 0, which is no place"),
        ({("hands",): Counter(ANY)}, "each as often as it is unseen"),
        ({("hands",): [Hidden()]}, "has a marker in the pool for ('hands',)"),
        ({("hands",): [Letter("a")]}, "too few unseen cards to fill ('hands', 1)"),
    ],
)
def test_a_mistake_in_the_pools_is_named(pools, message):
    with pytest.raises(SetupError, match=re.escape(message)):
        deals(with_pools(pools), 1)


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"could_be": lambda *_: None}, "could_be of cracking returned None"),
        ({"fill_secrets": lambda *_: None}, "return the Safe that it is given"),
        ({"fill_secrets": lambda self, view, rng: view}, "left a marker at ('code',)"),
    ],
)
def test_a_mistake_in_a_hook_is_named(hooks, message):
    with pytest.raises(SetupError, match=re.escape(message)):
        safes(with_hook(Cracking, **hooks))


@pytest.mark.parametrize(
    ("hits", "misses"),
    [(["A1"], ["A2", "B1"]), (["A1", "F1", "A6", "F6"], []), ([], SQUARES[6:])],
)
def test_shots_that_no_fleet_fits_are_an_error(hits, misses):
    with pytest.raises(SetupError, match="no fleet fits"):
        random_fleet(Sea([Hidden()] * 3, hits, misses), turnfold.Rng("0"))


# `check` fails a hook that rules out the truth


class HeartsThatBlamesTheWrongSeat(Hearts):
    def could_be(self, view, place, card):
        return super().could_be(view, ("players", place[1] - 1, "hand"), card)


class CluesThatStayBehind(Clues):
    def could_be(self, view, place, tile):
        return super().could_be(view, (*place[:2], 0, "tile") if place[2:] else place, tile)


class PoolsThatForgetWhatWasBought(DeckBuilder):
    def unseen(self, view):
        pools = super().unseen(view).items()
        return {
            at: [it if it in ("copper", "farm") else Kind.FARM for it in its] for at, its in pools
        }


class NobodyBidsNothing(Auction):
    def fill_secrets(self, view, rng):
        for seat, bid in enumerate(view.bids):
            if is_hidden(bid):
                view.bids[seat] = rng.roll(max(1, view.coins[seat]))
        return view


class FleetsThatNeverLieOnTheEdge(Fleets):
    def fill_secrets(self, view, rng):
        for sea in view.seas:
            if all(map(is_hidden, sea.ships)) and not sea.hits + sea.misses:
                edge = [square for square in SQUARES if "A" in square or "1" in square]
                sea.ships = random_fleet(evolve(sea, misses=edge), rng)
        return super().fill_secrets(view, rng)


class FleetsThatMoveOnesOwnShips(Fleets):
    def fill_secrets(self, view, rng):
        for sea in view.seas:
            sea.ships = [Hidden() for _ in sea.ships]
        return super().fill_secrets(view, rng)


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (HeartsThatBlamesTheWrongSeat, "but could_be says that it cannot be at ('players'"),
        (CluesThatStayBehind, "but could_be says that it cannot be at ('hands'"),
        (PoolsThatForgetWhatWasBought, "but the unseen cards for players["),
        (NobodyBidsNothing, "is 0, hidden from seat"),
        (FleetsThatNeverLieOnTheEdge, "but never in"),
        (FleetsThatMoveOnesOwnShips, "after fill_secrets"),
    ],
)
@pytest.mark.slow
def test_check_fails_a_hook_that_rules_out_the_truth(game, reason, monkeypatch):
    monkeypatch.setattr("turnfold.testing.shrinking._EFFORT", 0)
    with pytest.raises(AssertionError, match=r"^Broken law: Samples\.") as caught:
        check(game, min(game.players), matches=1, hash_seeds=0)
    assert reason in " ".join(str(caught.value).split())


@pytest.mark.slow
def test_check_tells_a_sound_fill_secrets_from_one_that_leaves_out_a_value():
    def fill_secrets(self, view, rng):
        view.code = rng.roll(2)
        return view

    assert check(Cracking, matches=6, hash_seeds=0).notes == ()
    with pytest.raises(AssertionError, match="code is 3, hidden from seat 0, but never"):
        check(with_hook(Cracking, fill_secrets=fill_secrets), matches=6, hash_seeds=0)


@pytest.mark.slow
def test_check_finds_a_fact_that_is_wrong_at_one_step_only():
    class Hasty(Hearts):
        def could_be(self, view, place, card):
            return sum(len(player.hand) for player in view.players) != 31

    with pytest.raises(AssertionError, match="could_be says that it cannot be"):
        check(Hasty, matches=1, hash_seeds=0)
