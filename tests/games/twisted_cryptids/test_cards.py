"""The default map and cards, and those that an owner of the box types in."""

import hashlib
import json
from collections import Counter
from pathlib import Path

import pytest

import turnfold
from tests.games.twisted_cryptids.wilds import (
    CARDS,
    CHASM,
    CRYPTIDS,
    GAME,
    PARK,
    RESEARCHER,
    RIDGE,
    SWAMP,
    new,
    standard_set,
)
from turnfold import SetupError
from turnfold.cli import main
from turnfold.games import twisted_cryptids
from turnfold.games.twisted_cryptids.cards import Effect, Flavor, Keyword, Kind
from turnfold.testing import play_out

SIGHTINGS = [card for cards in CARDS.sightings.values() for card in cards]


def test_the_box_has_52_actions_12_events_10_traits_and_9_sightings_for_each_cryptid():
    decks = (CARDS.action_deck, CARDS.event_deck, CARDS.trait_deck, *CARDS.sightings.values())
    assert list(map(len, decks)) == [52, 12, 10, 9, 9, 9, 9]


def test_the_actions_use_all_keywords_and_flavors_evenly_and_many_are_or_cards():
    effects = [effect for card in CARDS.action_deck for effect in card.effects]
    pairs = Counter((effect.keyword, effect.flavor) for effect in effects)
    assert len({pairs[keyword, flavor] for keyword in Keyword for flavor in Flavor}) == 1
    assert len({pairs[keyword, "any"] for keyword in Keyword}) == 1
    assert sum(len(card.effects) == 2 for card in CARDS.action_deck) == 24
    assert Effect(Keyword.LURE, 2, RESEARCHER) in effects


def test_each_event_has_one_effect_for_each_flavor():
    for card in CARDS.event_deck:
        assert [drift.flavor for drift in card.effects] == list(Flavor)


def test_each_cryptid_has_three_real_deals_and_two_of_each_other_kind():
    for cards in CARDS.sightings.values():
        assert [sum(card.kind is kind for card in cards) for kind in Kind] == [2, 2, 2, 3]


def test_decoys_favour_hunters_hoaxes_hikers_and_silhouettes_researchers():
    favourites = {Kind.HOAX: 0, Kind.DECOY: 1, Kind.SILHOUETTE: 2}
    for card in SIGHTINGS:
        assert card.kind is Kind.REAL_DEAL or card.values[favourites[card.kind]] == max(card.values)
    assert (-1, 0, 2) in {card.values for card in SIGHTINGS}


def test_real_deals_win_and_lose_the_most():
    fakes = [
        value for card in SIGHTINGS if card.kind is not Kind.REAL_DEAL for value in card.values
    ]
    for card in SIGHTINGS:
        if card.kind is Kind.REAL_DEAL:
            assert min(card.values) < min(fakes) and max(card.values) > max(fakes)


def test_every_trait_has_three_levels():
    assert {len(trait.levels) for trait in CARDS.trait_deck} == {3}


def test_only_crafty_and_the_powers_are_not_marked_as_ours():
    entries = [*CARDS.sites, *CARDS.actions, *CARDS.events, *CARDS.traits, *CARDS.cryptids]
    entries += [entry for cryptid in CARDS.cryptids for entry in cryptid.sightings]
    assert [entry.id for entry in entries if not entry.ours] == ["crafty", *CRYPTIDS]


def test_the_shipped_set_never_changes_since_saves_name_it():
    digest = hashlib.sha256(json.dumps(standard_set()).encode()).hexdigest()
    assert digest[:16] == "014380326383a30e"


def changed(path, value):
    """The default set, with the value at a path such as "sites.0.name" replaced."""
    cards = inner = standard_set()
    *keys, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in keys:
        inner = inner[key]
    inner[last] = value(inner[last]) if callable(value) else value
    return cards


LURE = {"keyword": "lure", "count": 1}


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("sites", lambda sites: sites[1:], "needs 6 to 12 Sites, not 5"),
        ("sites.5.sinkhole", False, "one Site must have sinkhole = true, not 0"),
        ("sites.0.humans", ["hiker", "hiker"], "'Crooked Chasm': a Site starts with two"),
        ("sites.0.humans", ["hiker", "tourist"], "'Crooked Chasm', at sites[0].humans[1]"),
        ("sites.0.name", "Pinehill  park", "'Pinehill Park': two entries have this name"),
        ("sites.0.name", "Rest Area", "'Rest Area': Events use this name for a landmark"),
        ("sites.0.name", "Red\x1b[31m", "a name is 1 to 30 printable letters"),
        ("sites.0.adjacent", ["Atlantis"], "'Crooked Chasm': there is no Site called 'Atlantis'"),
        ("sites.0.adjacent", ["Crooked Chasm"], "cannot be adjacent to itself"),
        ("sites.0.adjacent", ["Witch Ridge"], "'Witch Ridge', which must say so too"),
        ("sites.0.adjacent", ["Pinehill Park"] * 6, "adjacent Sites must be 0 to 5, not 6"),
        ("actions", lambda cards: cards[:4], "2 players need 10 Action cards, not 7"),
        ("actions.0.count", -1, "'Scenic Detour': the count must be 0 to 20, not -1"),
        ("actions.0.count", "two", "'Scenic Detour', at actions[0].count"),
        ("actions.0.effects", [], "'Scenic Detour': the number of effects must be 1 to 2"),
        ("actions.0.effects", [LURE] * 3, "the number of effects must be 1 to 2, not 3"),
        ("actions.0.effects.0.count", 0, "an effect's count must be 1 to 10, not 0"),
        ("actions.0.effects.0.keyword", "hug", "'Scenic Detour', at actions[0].effects[0].keyword"),
        ("events", lambda cards: cards[:4], "need 5 Events, not 4"),
        ("events.0.effects", lambda each: each[:2], "'Morning Fog': an Event has 3 effects, not 2"),
        ("events.0.effects.0.target", "Maple Lake", '"distribute" has none'),
        ("events.0.effects.1.target", None, '"to" and "toward" need a target'),
        ("events.0.effects.1.target", "every_site", "a target is one Site"),
        (
            "events.0.effects.1",
            lambda drift: drift | {"way": "toward", "target": "rest_area"},
            "enter or leave a Rest Area only by",
        ),
        ("events.0.effects.2.target", "rest_area", "Extracted from a Site"),
        ("events.0.effects.1.source", "Atlantis", "'Morning Fog': there is no Site called"),
        ("events.0.effects.2.way", "toward", 'leave a Rest Area only by the way "to"'),
        ("traits", lambda cards: cards[:3], "2 players need 4 Traits, not 3"),
        ("traits.0.kinds", [], "'Crafty': a Trait counts at least one kind"),
        ("traits.0.kinds", ["hoax", "hoax"], "of Sighting, and lists each once"),
        ("traits.0.levels", [], "'Crafty': the number of levels must be 1 to 6"),
        ("traits.0.levels.0.least", 3, "'Crafty': a level's least must be 0 to 0, not 3"),
        ("cryptids", lambda each: each[:1], "2 players need 2 Cryptids, not 1"),
        ("cryptids.0.power", [], "'Bigfoot': the number of effects must be 1 to 2"),
        ("cryptids.0.sightings.0.count", 2, "'Bigfoot': a Cryptid has 9 Sightings, not 10"),
        ("cryptids.0.sightings.0.hikers", 101, "'Mossy Stump': a value must be -100 to 100"),
    ],
)
def test_a_faulty_set_is_refused_with_the_card_and_the_fault(path, value, fault):
    with pytest.raises(SetupError) as refusal:
        turnfold.new(GAME, 2, options={"cards": changed(path, value)})
    assert fault in str(refusal.value)


def with_decks(**sizes):
    cards = standard_set()
    for deck, size in sizes.items():
        entry = cards[deck][-1] | {"count": 20}
        cards[deck] = [entry | {"name": f"{n:\U00020000>30}"} for n in range(size // 20)]
    return cards


def test_a_match_with_the_largest_decks_that_are_allowed_can_be_saved():
    match = new(cards=with_decks(actions=200, events=200, traits=200))
    assert turnfold.loads(turnfold.dumps(match, "json")).state == match.state


@pytest.mark.parametrize("deck", ["actions", "events", "traits"])
def test_a_larger_deck_is_refused(deck):
    with pytest.raises(SetupError, match=f"200 {deck[:-1].title()}.* at most, not 220"):
        new(cards=with_decks(**{deck: 220}))


def test_a_map_that_the_sinkhole_would_cut_in_two_is_refused():
    cards = standard_set()
    cards["sites"][CHASM]["adjacent"] = ["Scenic Swamp"]
    cards["sites"][PARK]["adjacent"] = ["Crystal River"]
    with pytest.raises(SetupError, match=r"no route leads here .* once the Sinkhole opens"):
        turnfold.new(GAME, 4, options={"cards": cards})


def test_a_set_for_two_is_refused_at_a_larger_table():
    cards = changed("traits", lambda traits: traits[:4])
    assert new(2, cards=cards).to_act == (0, 1)
    with pytest.raises(SetupError, match="3 players need 6 Traits, not 4"):
        new(3, cards=cards)


def test_the_map_of_a_custom_set_is_the_one_played():
    cards = standard_set()
    cards["sites"][CHASM]["adjacent"] = ["pinehill park", "Witch Ridge", "scenic-swamp"]
    cards["sites"][RIDGE]["adjacent"] = ["Crooked Chasm", "Crystal River", "Maple Lake"]
    match = new(cards=cards)
    assert match.state.sites[CHASM].adjacent == (PARK, RIDGE, SWAMP)
    assert "Also next to Witch Ridge" in "".join(match.game.draw(match.view(0), 0, match.players))


@pytest.fixture
def box(tmp_path):
    shipped = Path(twisted_cryptids.__file__).parent / "sets" / "standard-1.toml"
    path = tmp_path / "box.toml"
    path.write_text(shipped.read_text("utf-8").replace("Bigfoot", "Yeti"), "utf-8")
    return path


def test_a_match_with_a_custom_set_replays_after_the_file_is_deleted(box):
    match = play_out(new(2, cards=box, cryptids=["yeti", "mothman"]))
    saved = turnfold.dumps(match)
    box.unlink()
    loaded = turnfold.loads(saved)
    turnfold.verify(loaded)
    assert loaded.state == match.state
    assert loaded.narrate(0)[0] == "Ann is Yeti, and starts with 5 Myth."


def test_the_command_line_plays_saves_replays_and_verifies_with_a_file_of_cards(box, capsys):
    save = str(box.with_name("night.turnfold"))
    options = [f"cards={box}", "cryptids=yeti,mothman", "unicorn_frenzy=false"]
    flags = [f"--option={option}" for option in options]
    assert main(["play", GAME, "--bots", "all", "--seed", "1", "--save", save, *flags]) == 0
    box.unlink()
    capsys.readouterr()
    assert main(["verify", save]) == main(["replay", save]) == 0
    told = capsys.readouterr().out
    assert "is Yeti" in told and "Unicorn" not in told
