"""The class and the code of each kind of refusal. A message may be reworded."""

import pytest

import turnfold
from turnfold import Conflict, IllegalAction, NotFound, SaveError, SetupError, StoreError

BET = {"type": "bet"}

REFUSALS = {
    "out of turn": (lambda match: match.play(1, BET), IllegalAction, "illegal_action"),
    "no undo": (lambda match: match.undo(), IllegalAction, "illegal_action"),
    "no redo": (lambda match: match.redo(), IllegalAction, "illegal_action"),
    "no take-back": (lambda match: match.take_back(0), IllegalAction, "illegal_action"),
    "no action": (lambda match: match.play(0, {"type": "x"}), IllegalAction, "malformed_action"),
    "revision": (lambda match: match.play(0, BET, revision=5), Conflict, "conflict"),
    "step": (lambda match: match.at(5), NotFound, "not_found"),
    "seat": (lambda match: match.view(5), NotFound, "not_found"),
    "game": (lambda _: turnfold.new("no-such-game", 2), SetupError, "setup_error"),
    "players": (lambda _: turnfold.new("kuhn-poker", 9), SetupError, "setup_error"),
    "option": (lambda _: turnfold.new("kuhn-poker", 2, options=BET), SetupError, "setup_error"),
    "bot": (lambda _: turnfold.bots.get("no-such-bot"), SetupError, "setup_error"),
    "damage": (lambda match: turnfold.loads(turnfold.dumps(match)[:-1]), SaveError, "save_error"),
    "url": (lambda _: turnfold.open_store("matches.db"), StoreError, "store_error"),
}


@pytest.mark.parametrize(("call", "kind", "code"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_keeps_its_class_and_code(call, kind, code):
    with pytest.raises(kind) as caught:
        call(turnfold.new("kuhn-poker", 2))
    assert caught.value.code == code


def test_a_missing_file_is_both_not_found_and_a_save_error(tmp_path):
    with pytest.raises(NotFound) as caught:
        turnfold.load(tmp_path / "missing.turnfold")
    assert isinstance(caught.value, SaveError) and caught.value.code == "not_found"


def test_a_missing_match_is_not_found():
    with turnfold.open_store("sqlite:///:memory:") as store, pytest.raises(NotFound) as caught:
        store.get("0" * 36)
    assert caught.value.code == "not_found"
