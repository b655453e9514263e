"""What is saved is what is loaded."""

import pytest
from attrs import frozen

import turnfold
from tests.examples.catalog import EXAMPLES
from tests.saves.toys import (
    FORMATS,
    Box,
    Label,
    Note,
    Notebook,
    Noted,
    as_binary,
    critters,
    data_of,
    notebook,
)
from turnfold import SPECTATOR, Event, IllegalAction, NotFound, SaveError
from turnfold.catalog import find_game
from turnfold.examples.pig import Pig
from turnfold.saves.binary.fast_decoder import FastDecoder
from turnfold.testing import play_out, random_play

GAMES = [*map(find_game, [*turnfold.list_games(), *EXAMPLES])]
each_format = pytest.mark.parametrize("format", FORMATS)
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def again(match, format, **viewer):
    return turnfold.loads(turnfold.dumps(match, format, **viewer), game=match.game)


def played(game):
    return play_out(turnfold.new(game, max(game.players), seed=3))


@each_format
def test_every_kind_of_value_comes_back_with_its_type(format):
    metadata = {"type": "mine", "k" * 70: [1, True, {"type": None}, {"type": 1.5}], "": {}}
    match = notebook(metadata=metadata)
    loaded = again(match, format)
    assert repr(loaded.steps) == repr(match.steps)  # Unlike ==, this tells 1 from 1.0 and True.
    assert loaded.header == match.header and loaded.header.metadata == metadata


@each_game
def test_both_formats_give_back_the_match_and_its_bytes(game):
    match = played(game)
    for format in FORMATS:
        loaded = again(match, format)
        assert (loaded.steps, loaded.state) == (match.steps, match.state)
        assert loaded.result == match.result and loaded.to_act == ()
        assert turnfold.dumps(loaded) == turnfold.dumps(match)


@each_game
def test_the_quick_path_takes_the_usual_step_and_agrees_with_the_slow_one(game, monkeypatch):
    save, step, taken = turnfold.dumps(played(game)), FastDecoder.step, []
    monkeypatch.setattr(FastDecoder, "step", lambda *given: taken.append(step(*given)) or taken[-1])
    quick = turnfold.loads(save, game=game)
    monkeypatch.setattr(FastDecoder, "step", lambda *given: None)
    assert repr(turnfold.loads(save, game=game).steps) == repr(quick.steps)
    assert None not in taken and len(taken) >= len(quick.steps) - 1


@frozen
class Validated(Event):
    pips: int

    def __attrs_post_init__(self):
        if self.pips > 6:
            raise ValueError("a die has six sides")


@frozen(cache_hash=True)
class Hashed(Event):
    pips: int


@frozen(slots=False, kw_only=True)
class Slotless(Event):
    pips: int


class Odd(Notebook):
    parts = (Note, Validated, Hashed, Slotless)


def test_a_record_that_needs_its_own_init_is_built_by_it():
    for event in Hashed(1), Slotless(pips=2), Validated(3):
        match = turnfold.new(Odd([event]), 2)
        match.play(0, Note())
        assert set(again(match, "binary").steps[1].events) == {event}
    data = data_of(match)
    data["steps"][1]["events"][0]["pips"] = 7
    with pytest.raises(SaveError, match=r"step 1: events\[0\]: a die has six sides"):
        turnfold.loads(as_binary(data), game=Odd)


def test_a_long_match_is_read_across_its_batches():
    match = notebook(*map(Noted, range(600)))
    assert again(match, "binary").steps == match.steps


def test_a_save_keeps_whose_turn_it_is_at_every_step():
    for match in random_play(turnfold.new("crispy-critters", 3, seed=2)):
        loaded = again(match, "binary")
        assert (loaded.state, loaded.to_act) == (match.state, match.to_act)
        assert all(loaded.legal(seat) == match.legal(seat) for seat in match.to_act)


@each_format
def test_a_resumed_match_equals_an_uninterrupted_one(format):
    whole = play_out(turnfold.new(Pig, 2, seed=4, outcomes={"die": [6, 5, 4, 3]}))
    match = whole.at(0)
    for step in whole.steps[1:]:
        match = again(match, format)
        match.play(step.seat, step.action)
    assert turnfold.dumps(match) == turnfold.dumps(whole)


@each_format
def test_the_steps_to_redo_and_an_early_end_are_kept(format):
    match = critters(6)
    match.end("Bö left", winners=[0])
    ended = match.at(7)
    assert again(match, format).result == ended.result
    match.undo()
    match.undo()
    loaded = again(match, format)
    assert (loaded.state, loaded.result) == (ended.at(5).state, None)
    loaded.redo()
    loaded.redo()
    assert loaded.steps == ended.steps
    turnfold.verify(loaded)


@each_game
def test_one_viewers_copy_is_their_log_and_folds_to_their_view(game):
    match = played(game)
    match = match.at(min(len(match.steps) // 2, 40))
    for viewer, format in (len(match.players) - 1, "binary"), (0, "json"), (SPECTATOR, "binary"):
        copy = again(match, format, seat=viewer)
        assert (copy.steps, copy.state) == (match.log(viewer), match.view(viewer))
        assert copy.to_act == match.to_act
        assert turnfold.dumps(copy) == turnfold.dumps(match, seat=viewer)
        assert turnfold.dumps(copy, seat=SPECTATOR) == turnfold.dumps(match, seat=SPECTATOR)


@each_format
def test_one_viewers_copy_is_the_same_whatever_they_did_not_see(format):
    def copy(seed, deck):
        terms = {"seed": seed, "outcomes": {"deck": [deck]}, "metadata": {"note": seed}}
        match = turnfold.new("kuhn-poker", 2, **terms)
        match.play(0, {"type": "bet"})
        match.play(1, {"type": "bet"})
        match.undo()  # The step to redo shows both cards.
        return turnfold.dumps(match, format, seat=0)

    assert copy("one", ["Q", "K", "J"]) == copy("other", ["Q", "J", "K"])
    assert copy("one", ["Q", "K", "J"]) != copy("one", ["J", "K", "Q"])


def test_one_viewers_copy_is_read_only():
    copy = again(critters(4), "binary", seat=1)
    for change in copy.undo, lambda: copy.play(1, {"type": "stop"}), lambda: copy.end("bored"):
        with pytest.raises(IllegalAction, match="read-only"):
            change()
    with pytest.raises(NotFound, match="only what seat 1 saw"):
        turnfold.dumps(copy, seat=0)
    with pytest.raises(SaveError, match="no seed"):
        turnfold.verify(copy)


def test_restore_takes_objects_or_their_data():
    match = critters(8)
    data = data_of(match)
    steps, _ = data.pop("steps"), data.pop("redo")
    for restored in turnfold.restore(data, steps), turnfold.restore(match.header, match.steps):
        assert turnfold.dumps(restored) == turnfold.dumps(match) and restored.revision == 8
    assert turnfold.restore(data, iter(steps), revision=20).revision == 20
    for bad, cause in [([], "setup"), (None, "list"), (steps[1:], "step 0: index")]:
        with pytest.raises(SaveError, match=cause):
            turnfold.restore(data, bad)
    with pytest.raises(SaveError, match="at least 8"):
        turnfold.restore(data, steps, revision=3)


@each_format
@pytest.mark.parametrize(
    ("note", "cause"),
    [
        (Noted(2**53), "Noted.value.*too large"),
        (Noted(weight=float("nan")), "Noted.weight"),
        (Noted("\ud800"), "Noted.value.*Unicode"),
        (Noted(labels=(Label("a", (2,)),)), "Noted.labels.*seat from 0 to 1"),
        (Noted(shape=Box("Ann")), "Noted.shape.owner"),
        (Noted("x" * 2**20), "limit of 1 MiB"),
    ],
)
def test_a_save_that_would_not_load_is_never_written(format, note, cause):
    match = turnfold.new(Notebook([note]), 2)
    match.play(0, {"type": "note"})
    with pytest.raises(SaveError, match=f"step 1 would not survive a save: .*{cause}"):
        turnfold.dumps(match, format)


@pytest.mark.parametrize("pick", [0, -1, None], ids=["first", "last", "random"])
def test_a_finished_three_player_critters_match_takes_4_kb_at_most(pick):
    sizes = []
    for seed in range(25):
        match = turnfold.new("crispy-critters", 3, seed=f"{seed:040}")  # As long as a drawn one.
        while pick is not None and match.to_act:
            match.play(match.to_act[0], match.legal(match.to_act[0])[pick])
        sizes.append(len(turnfold.dumps(play_out(match, seed))))
    assert max(sizes) <= 4000
