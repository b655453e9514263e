"""What the server says to a newcomer: the rules, the options' values, progress and the verdict."""

import enum
import json
import random
from typing import Literal

import pytest
from attrs import frozen

import turnfold
from tests.server.clients import BET, PASS, Table, problem
from turnfold import SPECTATOR
from turnfold.games import kuhn_poker
from turnfold.games.kuhn_poker import KuhnPoker
from turnfold.testing import check
from turnfold.web.explanations import progress_data


def by_heading(rules):
    return {section["heading"]: " ".join(section["paragraphs"]) for section in rules}


def offered(http, name):
    return next(game for game in http.get("/api/games").json() if game["name"] == name)


def variant(**attributes):
    own = {"name": "variant", "parts": (kuhn_poker,), "__doc__": "One\n  line.\n\n  Another."}
    return type("Variant", (KuhnPoker,), own | attributes)


def played_out(game, players, seed):
    match, pick = turnfold.new(game, players, seed=seed), random.Random(seed).choice
    while match.to_act:
        match.play(match.to_act[0], pick(match.legal(match.to_act[0])))
    return match


def first_tie(game):
    matches = (played_out(game, ["Ann", "Bo"], seed) for seed in range(500))
    return next(match for match in matches if len(set(match.result.scores)) == 1)


@pytest.mark.parametrize(
    ("game", "heading", "words"),
    [
        ("crispy-critters", "The Critters and their Actions", "Bardger (13 in the game): name"),
        ("ill-tempered-squirrel", "Movie Events", "Press Leak! (3 in the game): turn up"),
        ("ill-tempered-squirrel", "Movie Events", "Budget Cuts! (2 in the game, ours): discard"),
        ("twisted-cryptids", "Action cards", "Distant Howl (Lure 2 Humans), 4 copies, ours."),
        ("twisted-cryptids", "Chaos Magic cards", "Everyone Loves Me (+2 Myth"),
        ("kuhn-poker", "About the game", "K beats Q, which beats J."),
    ],
)
def test_a_game_says_what_its_cards_do(http, game, heading, words):
    assert words in by_heading(offered(http, game)["how_to_play"])[heading]


def test_a_matchs_rules_follow_its_options(http):
    options = {"unicorn_frenzy": False, "cryptids": ["Loveland Frog", "mothman"]}
    rules = by_heading(Table(http, "twisted-cryptids", options=options).get(None, "/rules").json())
    assert "Unicorn" not in str(rules) and "Bigfoot" not in str(rules)
    assert "Lure 1 Human, then Extract 2" in rules["Loveland Frog: Power and Sightings"]


def test_a_matchs_rules_follow_its_cards(http):
    cards = {
        "critters": [{"name": "bardger", "count": 20}, {"name": "chipmonk", "count": 0}],
        "dragons": [{"name": "Smoky", "row": ["bardger"]}],
        "caves": [{"name": name, "row": ["bardger"]} for name in ("Deep", "Damp")],
    }
    rules = Table(http, "crispy-critters", options={"cards": cards}).get(0, "/rules").text
    assert "Smoky: Bardger." in rules and "Bardger (20 in" in rules and "Chipmonk" not in rules


def test_the_rules_are_for_those_who_may_look(http):
    table = Table(http)
    table.tokens[0] = "wrong"
    assert problem(table.get(0, "/rules")) == problem(table.get(0))
    assert problem(http.get("/api/matches/none/rules"))[0] == 404


@pytest.mark.parametrize(
    "helper", ["text", lambda self, topic: topic, lambda self: "text", lambda self: 1 / 0]
)
def test_an_unusable_hook_gives_way_to_the_docstring_and_check_notes_it(start, helper):
    game = variant(how_to_play=helper)
    assert offered(start(games=[game]), "variant")["how_to_play"] == [
        {"heading": "About the game", "paragraphs": ["One line.", "Another."]}
    ]
    assert "Variant.how_to_play" in " ".join(check(game, matches=1, hash_seeds=0).notes)


def test_the_shipped_options_list_values_that_start_a_match(http):
    choices = offered(http, "twisted-cryptids")["choices"]
    assert choices == {
        "cards": {"values": ["standard-1"], "many": False},
        "cryptids": {"values": ["Bigfoot", "Jackalope", "Mothman", "Loveland Frog"], "many": True},
    }
    table = Table(http, "twisted-cryptids", 4, options={"cryptids": choices["cryptids"]["values"]})
    assert table.look()["view"]["cryptids"][3]["name"] == "Loveland Frog"


class Pace(enum.Enum):
    SLOW, FAST = "slow", "fast"


@frozen
class Options:
    pace: Pace = Pace.SLOW
    paces: tuple[Pace, ...] = ()
    limit: Literal[1, 2] | None = None
    rounds: Literal["all"] | int = "all"


def test_an_option_lists_its_values_only_if_all_are_known(start):
    assert offered(start(games=[variant(options=Options())]), "variant")["choices"] == {
        "pace": {"values": ["slow", "fast"], "many": False},
        "paces": {"values": ["slow", "fast"], "many": True},
        "limit": {"values": [1, 2, None], "many": False},
    }


@pytest.mark.parametrize(
    ("game", "progress"),
    [
        ("crispy-critters", "78 cards left in the Deck"),
        ("ill-tempered-squirrel", "Filming: 0 of 21 Elements"),
        ("twisted-cryptids", "Setup"),
    ],
)
def test_a_table_says_how_far_the_match_has_gone(http, game, progress):
    table = Table(http, game, 3).look()
    assert (table["progress"], table["verdict"]) == (progress, None)


def test_a_game_without_the_hook_still_has_a_verdict(http):
    table = Table(http, players=["Ann", "Bo"])
    assert table.look()["progress"] is None
    table.play(0, BET)
    table.play(1, PASS)
    assert table.look()["verdict"] == ["Final scores: 1 for Ann, -1 for Bo.", "Ann wins."]


@pytest.mark.parametrize(
    ("game", "words"),
    [("crispy-critters", "the last in turn order"), ("twisted-cryptids", "the most Humans")],
)
def test_the_verdict_gives_the_tie_break_as_the_terminal_does(game, words):
    match = first_tie(game)
    scores, how, winner = progress_data(match, SPECTATOR)["verdict"]
    assert words in how and how in match.game.draw(match.view(SPECTATOR), SPECTATOR, match.names)
    assert scores.startswith("Final scores") and "win" in winner


def test_a_match_that_ends_early_claims_no_tie_break():
    match = turnfold.new("crispy-critters", ["Ann", "Bo"], seed=1)
    match.end("Bo resigned", [0])
    assert progress_data(match, 0) == {
        "progress": None,
        "verdict": ["The match is ended early: Bo resigned.", "Ann wins."],
    }


def test_progress_is_made_from_the_callers_view(start):
    def count(self, view, names):
        return f"{sum(map(turnfold.is_hidden, view.cards))} hidden"

    table = Table(start(games=[variant(describe_progress=count)]), "variant")
    assert [table.look(seat)["progress"] for seat in (0, None)] == ["1 hidden", "2 hidden"]


def test_faulty_progress_fails_the_check_and_yet_the_match_goes_on(start):
    game = variant(describe_progress=lambda self, view, names: view.cards[0].lower())
    assert Table(start(games=[game]), "variant").look(1)["progress"] is None
    with pytest.raises(AssertionError, match="hidden"):
        check(game, matches=1, hash_seeds=0)


def test_a_seat_learns_why_not_and_plays_nothing(http):
    table = Table(http, "crispy-critters")
    seat = table.look()["to_act"][0]

    def ask(seat, action):
        return table.get(seat, "/why-not", action=json.dumps(action))

    assert ask(seat, {"type": "stop"}).json() == {"reason": "they are to play Critters"}
    assert ask(seat, table.look(seat)["legal"][0]["action"]).json() == {"reason": None}
    assert ask(1 - seat, {"type": "stop"}).json() == {"reason": None}
    assert problem(ask(None, {"type": "stop"}))[0] == 401
    assert problem(ask(seat, {"type": "fly"})) == problem(table.post(seat, "/actions", action={}))
    assert problem(table.get(seat, "/why-not"))[0] == 400
    assert table.look()["revision"] == 0
