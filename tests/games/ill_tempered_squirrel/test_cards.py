"""The default cards, and replacing them."""

import hashlib
import json
import re
from collections import Counter

import pytest

import turnfold
from tests.games.ill_tempered_squirrel.studio import CARDS, GAME, smallest_set
from turnfold.cli import main
from turnfold.games.ill_tempered_squirrel.cards import ELEMENTS, Effect, Kind
from turnfold.testing import play_out


def test_there_are_86_filming_cards_and_14_release_cards():
    assert Counter(card.back == "release" for card in CARDS.deck) == {False: 86, True: 14}
    kinds = Counter(card.kind for card in CARDS.deck)
    assert (kinds[Kind.MOVIE_EVENT], kinds[Kind.RELEASE_EVENT]) == (16, 4)


@pytest.mark.parametrize("kind", [*ELEMENTS, Kind.REVIEW])
def test_each_element_and_the_reviews_have_two_of_each_rating(kind):
    stars = [card.stars for card in CARDS.deck if card.kind is kind]
    assert stars == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


def test_the_four_sample_cards_are_the_only_ones_not_marked_as_ours():
    published = [
        (section, entry["name"], entry["stars"], entry["effect"])
        for section, entries in turnfold.to_data(CARDS).items()
        for entry in entries
        if not entry["ours"]
    ]
    assert published == [
        ("special_effects", "Sparklers and plastic models.", 2, None),
        ("movie_events", "Press Leak!", None, Effect.SHOW),
        ("reviews", "Critics Applaud!", 5, None),
        ("release_events", "Reviewer Hung-over", None, Effect.DISCARD_REVIEW),
    ]


def test_the_shipped_set_never_changes_since_saves_name_it():
    data = json.dumps(turnfold.to_data(CARDS.deck)).encode()
    assert hashlib.sha256(data).hexdigest()[:16] == "9511a789186589bb"


@pytest.mark.parametrize(
    ("section", "entry", "fault"),
    [
        ("plots", {}, "the Plot 'Dud' needs stars from 1 to 5"),
        ("plots", {"stars": 6}, "the Plot 'Dud' needs stars from 1 to 5"),
        ("reviews", {"stars": 0}, "the Review 'Dud' needs stars from 1 to 5"),
        ("plots", {"stars": "three"}, "in 'Dud', at plots[0].stars: expected a whole number"),
        ("plots", {"strs": 3}, "in 'Dud', at plots[0]: unknown field 'strs'"),
        ("plots", {"stars": 3, "count": -1}, "'Dud' needs a count of 0 to 200, not -1"),
        ("plots", {"stars": 3, "count": 10**12}, "'Dud' needs a count of 0 to 200"),
        ("plots", {"stars": 3, "count": 200}, "may hold 200 cards at most, not 221"),
        ("plots", {"stars": 3, "count": 2}, "3 players need 3 Plot cards to finish their movies"),
        ("reviews", {"stars": 3, "count": 0}, "3 players need 3 Review cards"),
        ("plots", {"stars": 3, "name": " "}, "the Plot ' ' needs a name"),
        ("plots", {"stars": 3, "text": "x" * 201}, "'Dud' has a text of more than 200 characters"),
        ("plots", {"stars": 3, "text": "\x1b[2J"}, "'Dud' has a control character in its text"),
        ("plots", {"stars": 3, "only": ["plot"]}, "'Dud' has `only` but no effect"),
        ("plots", {"effect": "show"}, "'Dud' is no Event"),
        ("movie_events", {"stars": 1}, "the Movie Event 'Dud' needs an effect, one of: show"),
        ("movie_events", {"effect": "explode"}, "in 'Dud', at movie_events[0].effect"),
        ("movie_events", {"effect": "show", "stars": 1}, "both stars and an effect"),
        ("movie_events", {"effect": "discard_review"}, "no movie has a Review during Filming"),
        ("movie_events", {"effect": "swap", "only": ["review"]}, "'Dud' lists review under"),
        ("release_events", {}, "'Dud' needs stars from -5 to 5, or else an effect"),
        ("release_events", {"effect": "discard"}, "could never be completed again"),
        ("release_events", {"effect": "move"}, "no movie lacks an Element during Release"),
    ],
)
def test_a_faulty_set_is_refused_with_the_card_and_the_fault(section, entry, fault):
    cards = smallest_set(**{section: [{"name": "Dud", **entry}]})
    with pytest.raises(turnfold.SetupError, match=re.escape(fault)):
        turnfold.new(GAME, 3, options={"cards": cards})


def test_a_set_needs_one_of_each_element_and_one_review_a_player():
    with pytest.raises(turnfold.SetupError, match="4 players need 4 Title cards"):
        turnfold.new(GAME, 4, options={"cards": smallest_set(3)})


def test_a_card_typed_in_twice_is_two_copies_of_one_card():
    plots = [{"name": name, "stars": 1} for name in ("Bad  dream\n", "Worse", "Bad dream")]
    match = turnfold.new(GAME, 3, options={"cards": smallest_set(plots=plots)})
    deck = match.game.options.cards.deck
    assert [card.id for card in deck if card.kind is Kind.PLOT] == ["plot-1", "plot-2", "plot-1"]


@pytest.fixture
def box(tmp_path):
    """A file as an owner might type it, with the rulebook's spellings of the kinds."""
    path = tmp_path / "box.toml"
    kinds = [kind.replace("_", " ").title() for kind in (*ELEMENTS, Kind.REVIEW)]
    entries = [f'[["{kind}"]]\nname = "Café {kind}"\nstars = 2\ncount = 4\n' for kind in kinds]
    path.write_text("\n".join(entries), encoding="utf-8")
    return path


def test_a_match_with_a_custom_set_replays_after_the_file_is_deleted(box):
    match = play_out(turnfold.new(GAME, 4, seed=1, options={"cards": box}))
    box.unlink()
    for form in ("binary", "json"):
        loaded = turnfold.loads(turnfold.dumps(match, form))
        turnfold.verify(loaded)
        assert loaded.state == match.state
        assert "Starring: Café Actor (2 stars)." in loaded.narrate(loaded.steps[-1])


def test_the_command_line_plays_with_a_file_of_cards(box, capsys):
    assert main(["play", GAME, "--players", "3", "--bots", "all", "--option", f"cards={box}"]) == 0
    assert "Menaced by: Café Monster (2 stars)." in capsys.readouterr().out
