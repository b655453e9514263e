import pickle
from itertools import combinations

import pytest
from attrs import Factory, define, field, frozen

import turnfold
from turnfold import (
    Action,
    Event,
    Game,
    IllegalAction,
    Open,
    Result,
    Rng,
    SetupError,
    between,
    blanks_in,
    order_of,
    some_of,
    text,
    to_data,
)


@define
class Table:
    moves: list[str] = Factory(list)


@frozen
class Bet(Action):
    amount: Open[int]
    pot: int = 0


@frozen
class Say(Action):
    words: Open[str]


@frozen
class Take(Action):
    items: Open[tuple[str, ...]]


@frozen
class Aim(Action):
    x: Open[int]
    y: Open[int]


@frozen
class Moved(Event):
    move: str

    def apply(self, table):
        table.moves.append(self.move)


class Offering(Game[Table]):
    name = "offering"
    players = (2,)
    offers = ()

    def empty(self, players):
        return Table()

    def setup(self, table, rng):
        return ()

    def to_act(self, table):
        return [0] * (len(table.moves) < 9)

    def legal(self, table, seat):
        return self.offers

    def decide(self, table, seat, action, rng):
        yield Moved(repr(action))

    def result(self, table):
        return Result.highest([0, 0])


def offering(*offers, **methods):
    return turnfold.new(type("Offers", (Offering,), {"offers": offers, **methods}), 2, seed=1)


def test_legal_holds_a_few_real_actions_and_forms_holds_the_blanks():
    match = offering(Say("hi"), Bet(between(2, 10_000)))
    assert match.legal(0) == (Say("hi"), *map(Bet, [2, 626, 2501, 5001, 10_000]))
    assert to_data(match.forms(0)) == [
        {"type": "bet", "amount": {"type": "between", "least": 2, "most": 10_000}, "pot": 0}
    ]
    assert match.forms(0) == match.observe(0).forms == match.position().forms(0)
    assert match.forms(1) == ()
    assert pickle.loads(pickle.dumps(match.forms(0))) == match.forms(0)


def test_any_value_that_fits_is_played_saved_and_verified():
    match = offering(Bet(between(2, 10_000)), Say(text(9)), Take(order_of("abc")))
    moves = [Bet(777), {"type": "bet", "amount": 9.0}, Say('<b>"é🎲'), Take(("c", "a", "b"))]
    played = [match.play(0, move).action for move in moves]
    assert played == [Bet(777), Bet(9), *moves[2:]]
    loaded = turnfold.loads(turnfold.dumps(match), game=match.game)
    assert loaded.steps == match.steps
    turnfold.verify(loaded)


def test_a_blank_stops_at_what_a_save_can_hold():
    match, limit = offering(Bet(between(-(10**30), 10**30)), Say(text(10**30, least=-1))), 2**53 - 1
    bet, say = match.forms(0)
    assert (bet.amount.least, bet.amount.most) == (-limit, limit)
    assert (say.words.least, say.words.most) == (0, limit)
    for action in match.legal(0):
        match.play(0, action)
    assert turnfold.loads(turnfold.dumps(match), game=match.game).steps == match.steps


@pytest.mark.parametrize(
    ("form", "action", "message"),
    [
        (Bet(between(2, 99)), Bet(100), "amount must be a whole number from 2 to 99"),
        (Bet(between(2, 99)), Bet(1), "from 2 to 99"),
        (Bet(between(1, 99)), Bet(True), "malformed"),
        (Bet(between(2, 99)), Bet(between(2, 99)), "still a form: fill in amount with a whole"),
        (Bet(between(2, 99)), Bet(5, pot=1), "choices"),
        (Say(text(3)), Say("four"), "1 to 3 characters"),
        (Say(text(3)), Say(""), "1 to 3 characters"),
        *((Say(text(3)), Say(bad), "none of them a control") for bad in "\n\x1b\0\x9b\u2028"),
        (Take(some_of("aab", 1, 2)), Take(("b", "b")), "1 to 2 of a, a, b"),
        (Take(some_of("aab", 1, 2)), Take(()), "1 to 2 of a, a, b"),
        (Take(some_of("aab", 1, 2)), Take(("c",)), "1 to 2 of a, a, b"),
        (Take(order_of("ab")), Take(("a", "a")), "all of these in any order: a, b"),
        (Take(order_of("ab")), Take(("a",)), "all of these"),
        (Aim(between(0, 3), between(4, 5)), Aim(9, 9), "0 to 3 and y must be"),
    ],
)
def test_a_value_that_does_not_fit_is_refused_with_the_bounds(form, action, message):
    match = offering(form)
    for player in (match, match.position()):
        with pytest.raises(IllegalAction, match=message):
            player.play(0, action)
    assert match.revision == 0


def test_a_selection_reaches_the_rules_in_the_order_of_the_items():
    assert offering(Take(some_of("cabc"))).play(0, Take(("b", "c", "c"))).action == Take(
        ("c", "c", "b")
    )


def test_the_game_refuses_a_value_with_a_reason_and_no_example_is_refused():
    def why_not(self, view, seat, action):
        return "it is no multiple of 777" if action.amount % 777 else None

    match = offering(Bet(between(1, 10_000)), why_not=why_not)
    assert match.legal(0) == (Bet(777), Bet(1554), Bet(2331))
    for player in (match, match.position()):
        with pytest.raises(IllegalAction, match="no multiple of 777"):
            player.play(0, Bet(778))
        player.play(0, Bet(7770))


def test_the_authors_examples_count_where_they_fit_and_an_empty_form_is_left_out():
    empty = Bet(between(5, 3)), Take(some_of("ab", 3)), Say(text(0))
    match = offering(Bet(50), Bet(between(2, 99, [1, 50, 99])), *empty)
    assert (match.legal(0), len(match.forms(0))) == ((Bet(50), Bet(99)), 1)


BLANKS = [
    *(between(-3, most) for most in (-3, 8, 9, 2**52)),
    *(text(most, least=least) for least, most in [(0, 0), (1, 2), (7, 9)]),
    *(some_of(items, *sizes) for items in ("abc", "aabbbcdefg") for sizes in [(), (2, 2), (1, 3)]),
    *(order_of(items) for items in ("", "aab", "abcdefgh")),
    some_of(""),
]


@pytest.mark.parametrize("blank", BLANKS, ids=repr)
def test_examples_are_few_and_distinct_and_they_and_random_values_fit(blank):
    examples, rng = list(blank.examples), Rng("1")
    assert 0 < len(examples) == len(set(examples)) <= 12
    for value in [*examples, *(blank.random(rng) for _ in range(20))]:
        assert blank.fitted(value) == value


def test_each_selection_is_listed_once():
    every = {chosen for size in range(7) for chosen in combinations("aabbbc", size)}
    assert sorted(some_of("abbacb").values()) == sorted(every)


def test_a_forms_label_is_the_games_unless_that_needs_the_value():
    def label(self, view, action, names):
        return f"Bet {action.amount:,}" if isinstance(action, Bet) else " ".join(action.items)

    match = offering(Bet(between(1, 5000)), Take(some_of("ab")), label=label)
    assert [*map(match.label, match.forms(0))] == ["Bet ...", "Take: items ..."]
    assert match.label(Bet(4321)) == "Bet 4,321"
    assert [[*blanks_in(form)] for form in match.forms(0)] == [["amount"], ["items"]]


@pytest.mark.parametrize(
    ("base", "hint", "default", "message"),
    [
        (Event, Open[int], 0, "only an action's field"),
        (Action, Open[int] | None, 0, "round the whole type"),
        (Action, tuple[Open[int], ...], (), "round the whole type"),
        (Action, Open[int], field(converter=int), "use why_not"),
    ],
)
def test_open_is_refused_where_it_would_not_work(base, hint, default, message):
    part = frozen(type("Odd", (base,), {"__annotations__": {"it": hint}, "it": default}))
    with pytest.raises(SetupError, match=message):
        offering(parts=(Bet, Moved, part))


def chatting(**methods):
    return offering(Bet(1), optional_actions=lambda *_: [Say(text(9, ["hi"])), Bet(1)], **methods)


def test_an_optional_action_is_open_to_a_seat_that_nobody_waits_for():
    match = chatting()
    assert (match.legal(1), match.optional(1), match.to_act) == ((), (Say("hi"), Bet(1)), (0,))
    match.play(0, Bet(1)), match.play(0, Say("oh")), match.play(1, Bet(1))
    assert [match.is_optional(step) for step in match.steps] == [False, False, True, True]
    assert match.is_optional(match.propose(1, Say("so")))
    assert (match.last_decision(0), match.last_decision(1)) == (0, None)
    turnfold.verify(match)
    own = turnfold.loads(turnfold.dumps(match, seat=0), game=match.game)
    assert (own.last_decision(0), own.optional(1), own.optional(0)) == (0, (), match.optional(0))
    with pytest.raises(IllegalAction, match="seat 1 is not to act"):
        match.play(1, Bet(2))
    with pytest.raises(IllegalAction, match="1 to 9 characters"):
        match.play(1, Say("much too long"))


def test_no_optional_action_follows_the_end():
    match = chatting()
    match.end("time")
    assert match.optional(1) == match.forms(1, optional=True) == ()
    with pytest.raises(IllegalAction, match="the match is over"):
        match.play(1, Say("hi"))


def test_optional_actions_and_other_seats_moves_do_not_make_each_other_stale():
    match = chatting()
    match.play(1, Say("hi"), revision=0)
    match.play(0, Bet(1), revision=0)
    match.play(1, Say("hi"), revision=1)
    with pytest.raises(turnfold.Conflict):
        match.play(1, Say("hi"), revision=1)


def test_an_older_games_helper_with_a_hooks_name_is_left_alone():
    match = offering(Bet(1), optional_actions=lambda self: [Say("hi")])
    assert match.optional(1) == ()


def test_many_copies_of_an_item_have_examples():
    examples = some_of(["wood"] * 2000 + ["ore"] * 2000, 2000, 2000).examples
    assert examples[0] == ("wood",) * 2000 and len(set(examples)) > 1
