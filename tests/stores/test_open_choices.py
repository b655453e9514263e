import pytest

import turnfold
from tests.stores.bazaar import Arrange, Bazaar, Bid, Heckle, Say, Wait, Ware, Weigh
from turnfold import Conflict, IllegalAction

FIG, RUG, TEA = Ware.FIG, Ware.RUG, Ware.TEA


@pytest.fixture
def id(store):
    return store.add(turnfold.new(Bazaar, 2))


def test_a_key_is_repeated_by_any_action_that_makes_the_same_step(store, id, reopen):
    store.play(id, 1, Say("Go on"))
    first = store.submit(id, 0, Weigh((TEA, FIG)), key="k")
    assert first.steps[0].action == Weigh((FIG, TEA))

    def retry():
        for each in store, reopen():
            for wares in ["tea", "fig"], ["fig", "tea"]:
                assert each.submit(id, 0, {"type": "weigh", "wares": wares}, key="k") == first
            for other in Weigh((RUG, FIG)), Weigh((TEA, TEA)), Wait():
                with pytest.raises(Conflict, match="for another action"):
                    each.play(id, 0, other, key="k")

    store.play(id, 1, Wait())
    retry()
    store.undo(id, to=0)
    store.play(id, 0, Wait())
    retry()
    assert store.get(id).revision == 5


def test_another_order_is_another_action(store, id):
    store.play(id, 0, Arrange((TEA, FIG, RUG, FIG)), key="k")
    with pytest.raises(Conflict):
        store.play(id, 0, Arrange((FIG, FIG, RUG, TEA)), key="k")


def test_text_is_stored_whole_or_refused(store, id, reopen):
    kept = ["</script><b>&amp;", "🦊\U0010ffff e\u0301\u202e", "\\u0000 '; -- %s ?", " \ufffe "]
    for words in kept:
        store.play(id, 1, Say(words), key=words)
    for words in "a\0b", "a\ud800", "two\nlines", "🦊" * 41:
        with pytest.raises(IllegalAction, match="words"):
            store.play(id, 1, Say(words))
    steps = reopen().get(id).steps[1:]
    assert [(step.action.words, step.events[0].words) for step in steps] == [(w, w) for w in kept]


def test_an_app_can_hold_optional_actions_back(store, id):
    first = store.submit(id, 1, Say("Hello there"), key="k")
    assert store.submit(id, 1, Say("Hello there"), key="k", allow_optional=False) == first
    for action, code in (Heckle(), "optional_action"), (Say(""), "illegal_action"):
        with pytest.raises(IllegalAction) as refusal:
            store.submit(id, 0, action, allow_optional=False)
        assert refusal.value.code == code
    assert store.submit(id, 0, Bid(77), allow_optional=False).revision == 2
