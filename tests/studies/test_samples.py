"""Lines from one viewer's copy, and what an export keeps."""

import json

import pytest

import turnfold
from tests.examples.catalog import EVERY_EXAMPLE
from tests.studies.studying import copy_for, outline, play_on, played, tree
from turnfold import HOST, SPECTATOR, IllegalAction, SaveError, StoreError, Study
from turnfold.catalog import find_game

GAMES = [*map(find_game, turnfold.list_games()), *map(find_game, EVERY_EXAMPLE)]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
@pytest.mark.parametrize("viewer", [0, SPECTATOR])
def test_bots_play_on_from_a_sample_and_it_is_saved_and_verified(game, viewer):
    players = min((count for count in game.players if count > 1), default=1)
    match = played(game, players, moves=40)
    study = Study(copy_for(match, viewer))
    for index in {0, len(match.steps) // 2, len(match.steps) - 1}:
        line = study.main.branch(index, seed=index)
        assert line.sampled
        assert line.match.view(viewer) == match.at(index).view(viewer)
        for _ in range(6):
            for seat in line.match.to_act[:1]:
                observation = line.match.observe(seat)
                assert observation.sample(0).legal(seat) == observation.legal
                play_on(line.match, 1)
    again = turnfold.loads_study(turnfold.dumps(study), game=game)
    assert outline(again) == outline(study)
    turnfold.verify(again)


def test_each_seat_sees_its_own_cards_of_the_sample_and_no_others():
    line = Study(copy_for(played("kuhn-poker"), 0)).main.branch(0)
    mine, theirs = line.match.state.cards
    hidden = turnfold.Hidden()
    assert [*line.match.view(0).cards] == [mine, hidden]
    assert [*line.match.view(1).cards] == [hidden, theirs]
    assert [*line.match.view(SPECTATOR).cards] == [hidden, hidden]


def test_a_sample_is_fresh_unless_it_has_a_seed():
    main = Study(copy_for(played(), 0)).main
    assert main.branch(3).match.state != main.branch(3).match.state
    assert main.branch(3, seed=1).match.state == main.branch(3, seed=1).match.state


def test_a_sampled_line_cannot_go_back_past_its_sample_or_leave_its_study():
    study = Study(copy_for(played(), 0))
    line = study.main.branch(5)
    match = play_on(line.match, 2)
    with pytest.raises(IllegalAction, match="sampled at step 5"):
        match.undo(to=4)
    assert match.at(4).viewer == 0
    assert not match.at(5).can_undo
    assert line.branch(4).parent is study.main
    assert line.branch(5).match.state == match.at(5).state
    with pytest.raises(SaveError, match="save its study"):
        turnfold.dumps(match)
    with (
        turnfold.open_store("sqlite:///:memory:") as store,
        pytest.raises(StoreError, match="sample"),
    ):
        store.add(match)
    turnfold.verify(match)


@pytest.mark.parametrize("order", [(1, 0), (0, 0)], ids=["swapped", "a card twice"])
def test_verify_finds_a_sample_that_contradicts_the_copy(order):
    study = Study(copy_for(played("kuhn-poker"), 0))
    study.main.branch(0)
    data = json.loads(turnfold.dumps(study, "json"))
    state = data["study"][0]["state"]
    state["cards"] = [state["cards"][at] for at in order]
    with pytest.raises(SaveError, match="line 1: step 0: the sample differs"):
        turnfold.verify(turnfold.loads_study(json.dumps(data)))


def test_a_state_of_another_form_is_dealt_again_from_its_seed():
    study = tree(copy_for(played(), 0))
    text = turnfold.dumps(study, "json").decode()
    assert '"state": {"' in text
    assert outline(turnfold.loads_study(text.replace('"state": {"', '"state": {"old_'))) == outline(
        study
    )


@pytest.mark.parametrize("viewer", [0, 1, SPECTATOR])
def test_an_export_holds_no_note_and_no_line_with_the_true_cards(viewer):
    study = tree()
    export = json.loads(turnfold.dumps(study, "json", seat=viewer))
    plain = json.loads(turnfold.dumps(study.main.match, "json", seat=viewer))
    assert export == {**plain, "format": 2, "study": []}


def test_an_export_keeps_just_its_own_viewers_sampled_lines():
    study = tree(copy_for(played(), 0))

    def export(seat):
        return outline(turnfold.loads_study(turnfold.dumps(study, seat=seat)))

    assert export(HOST) == outline(study)
    assert export(0) == [{**line, "notes": {}} for line in outline(study)]
    assert len(export(SPECTATOR)) == 1
