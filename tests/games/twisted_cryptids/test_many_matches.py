"""What holds over a great many random matches."""

from itertools import chain
from operator import itemgetter
from random import Random

import pytest

import turnfold
from tests.games.twisted_cryptids.wilds import CARDS, GAME, standard_set
from tests.sizes import size
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import Pass
from turnfold.games.twisted_cryptids.cards import FLAVORS
from turnfold.games.twisted_cryptids.rules import scoring
from turnfold.games.twisted_cryptids.unicorn_frenzy import CHAOS_DECK
from turnfold.games.twisted_cryptids.unicorn_frenzy import rules as u

SIGHTINGS = list(chain(*CARDS.sightings.values()))

by_flavor = itemgetter(*FLAVORS)


def play_on(match, rng):
    """Play to the end, checking each step. Returns the events."""
    cards, position, events = match.game.options.cards, match.position(), []
    # This runs up to 400,000 times. So it copies no state, and it counts the cards again only if
    # one has moved. It sorts their addresses, which is sound because play never makes a card.
    table, counted = position.live_state, None
    box = [*cards.action_deck, *cards.event_deck, *cards.trait_deck]
    box += chain(*(cards.sightings[cryptid.id] for cryptid in table.cryptids))
    before, after = (sorted(map(id, box + more)) for more in ([], [*CHAOS_DECK]))
    for _ in range(1000):
        has_chaos = table.expansions and table.expansions[0].deck
        if (laid_out := [*table.cards()]) != counted:
            assert sorted(map(id, laid_out)) == (after if has_chaos else before)
            counted = laid_out
        for counts in zip(*map(by_flavor, (table.resting, *table.humans)), strict=True):
            assert sum(counts) == 10 and min(counts) >= 0
        if not position.to_act:
            assert bool(has_chaos) is match.game.options.unicorn_frenzy
            return events
        seat = rng.choice(position.to_act)
        legal = position.legal(seat)
        assert 0 < len(legal) <= 200
        # One choice is put to a player only if the others cannot see that it is the only one.
        assert len(legal) > 1 or legal == (Pass(),) or table.agenda[0].tag == "prepare"
        events += position.play(seat, rng.choice(legal))
    raise AssertionError(f"the match with seed {match.seed} does not end")


def effects_used(events):
    """Each card effect that moved a Human or a Spot or changed somebody's Myth, and each Trait."""
    used, cause, revealed = set(), None, {}
    for event in events:
        match event:
            case e.HumansMoved(flavor) if isinstance(cause, e.EventRevealed):
                used.add((cause.card.id, flavor))
            case e.HumansMoved() | e.MythChanged() | e.SpotReturned() if cause in CHAOS_DECK:
                used.add(cause)
            case e.HumansMoved():
                used.add(cause)
            case e.CardPlayed(_, effect, card):
                cause = card.id, effect
            case e.PowerUsed(_, power):
                cause = power
            case e.SightingRevealed(seat, sighting=card):
                cause = card
                revealed.setdefault(seat, []).append(card)
            case e.EventRevealed():
                cause = event
            case u.ChaosUnleashed(card):
                cause = card
            case e.TraitRevealed(seat, trait):
                used.add((trait.id, scoring.bonus(trait, revealed.get(seat, []))))
            case e.PhaseBegan():
                cause = None
    return used


EVERY_EFFECT = {
    *((card.id, effect) for card in CARDS.action_deck for effect in card.effects),
    *((card.id, drift.flavor) for card in CARDS.event_deck for drift in card.effects),
    *((trait.id, level.myth) for trait in CARDS.trait_deck for level in trait.levels),
    *(cryptid.power for cryptid in CARDS.cryptids),
    *(card for card in SIGHTINGS if card.effect),
}


@pytest.mark.parametrize("unicorn_frenzy", [True, False])
@pytest.mark.slow
def test_many_matches_at_each_count_end_use_every_effect_and_lose_nothing(unicorn_frenzy):
    rng, used = Random(0), set()
    game = turnfold.new(GAME, 2, options={"unicorn_frenzy": unicorn_frenzy}).game
    for seed in range(300):
        if seed >= size(10, full=300) and used >= EVERY_EFFECT:
            break
        for players in (2, 3, 4):
            used |= effects_used(play_on(turnfold.new(game, players, seed=seed), rng))
    assert EVERY_EFFECT - used == set()
    assert used & set(CHAOS_DECK) == set(CHAOS_DECK if unicorn_frenzy else ())


def twelve_sites(adjacent):
    names = [*(site.name for site in CARDS.sites), *"ABCDEF"]
    sites = [
        {"name": name, "humans": ("hiker", "hunter", "researcher", "hiker")[at % 3 :][:2]}
        | {"sinkhole": name == "F", "adjacent": adjacent(name, names)}
        for at, name in enumerate(names)
    ]
    return {"sites": sites}


def only(copies, **effect):
    return [{"name": "Only", "count": copies, "effects": [effect]}]


AWKWARD = {
    "every Site next to every other": twelve_sites(lambda me, names: [n for n in names if n != me]),
    "a hub with dead ends": twelve_sites(
        lambda me, names: [n for n in names if n != me] if me == "A" else ["A"]
    ),
    "no card to spare, and all Humans sent away": {
        "actions": only(20, keyword="extract", count=10)
    },
    "empty Rest Areas": {"actions": only(20, keyword="attract", count=10)},
}


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("name", AWKWARD)
def test_any_set_that_is_accepted_can_be_finished_and_drawn(name, players):
    game = turnfold.new(GAME, players, options={"cards": standard_set() | AWKWARD[name]}).game
    for seed in range(3):
        match = turnfold.new(game, players, seed=seed)
        assert play_on(match, Random(seed))[-1].result.winners
    assert max(map(len, game.draw(match.view(0), 0, match.players))) <= 80
