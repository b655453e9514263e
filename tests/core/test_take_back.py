"""Each rule is played on a table of secrets, which seat 0 has not seen, and reports its answer."""

import copy
import gc
from collections import deque
from enum import StrEnum
from functools import cached_property

import pytest
from attrs import Factory, astuple, define, evolve, frozen

import turnfold
from turnfold import (
    NOBODY,
    Action,
    Card,
    Event,
    Game,
    Hand,
    Pile,
    Result,
    Secret,
    Tagged,
    is_hidden,
    seen_by,
)
from turnfold.examples.auction import Auction, Bid


class Face(Card, StrEnum): ...


Rank = Face("Rank", {f"C{number}": f"c{number:02}" for number in range(52)})
ACE, KING = Rank.C37, Rank.C5


@frozen(order=True)
class Gem(Card):
    name: str


GEMS = (Gem("opal"), Gem("ruby"), Gem("jade"))
LUCKY = 7


class Trap(Tagged): ...


@frozen
class Pit(Trap):
    depth: int


@frozen
class Net(Trap): ...


@frozen
class Role:
    card: Secret[Rank]
    coins: int


@define
class Chest(Tagged):
    card: Secret[Rank] | None


@define
class Table:
    card: Secret[Rank]
    number: Secret[int]
    word: Secret[str]
    flag: Secret[bool]
    gem: Secret[Gem]
    trap: Secret[Trap]
    maybe: Secret[Rank | None]
    optional: Secret[Rank] | None
    row: list[Secret[Rank]]
    pair: tuple[Secret[Rank], Secret[Rank]]
    named: dict[str, Secret[Rank]]
    roles: list[Role]
    chest: Chest
    deck: Pile[Rank]
    hand: Hand[Rank]
    gems: Hand[Gem]
    drawn: list[Secret[Rank]]

    def holds_the_ace(self):
        return self.card is ACE


@frozen
class Guess(Action):
    number: int


@frozen
class Dealt(Event):
    card: Rank = seen_by(NOBODY)
    number: int = seen_by(NOBODY)
    word: str = seen_by(NOBODY)
    flag: bool = seen_by(NOBODY)
    gem: Gem = seen_by(NOBODY)
    trap: Trap = seen_by(NOBODY)

    def apply(self, table):
        table.number, table.word, table.flag = self.number, self.word, self.flag
        table.gem, table.trap = self.gem, self.trap
        table.card = table.maybe = table.optional = card = self.card
        table.row, table.pair, table.named = [card] * 6, (card, card), {"a": card, "b": card}
        table.roles = [Role(card, 2)] * 6
        table.deck, table.hand = Pile([KING, KING, card]), Hand([KING, card])


@frozen
class Moved(Event):
    """The deck's last card goes to other places, still face down."""

    def apply(self, table):
        table.chest.card = card = table.deck.remove_at(-1)
        table.drawn.append(card)
        table.gems = Hand([table.gem])


@frozen
class Stored(Event):
    gem: Gem = seen_by(NOBODY)

    def apply(self, table):
        table.gems.add(GEMS[0])
        table.gems.add(self.gem)


@frozen
class Glimpsed(Event):
    seat: int
    card: Rank = seen_by(NOBODY, glimpsed_by="seat")


@frozen
class Answered(Event):
    answer: bool


@frozen
class Swapped(Event):
    private_to = "seat"

    seat: int

    def apply(self, table):
        table.card, table.optional = table.row[0], None


@frozen
class Replaced(Event):
    card: Rank | None = seen_by(NOBODY)

    def apply(self, table):
        table.optional = self.card


class Guessing(Game[Table]):
    name, players = "guessing", (2,)
    parts = (Guess, Dealt, Moved, Stored, Glimpsed, Answered)
    secrets = Dealt(KING, 12, "owl", False, GEMS[0], Net())

    def empty(self, players):
        lone = (KING, 0, "", False, GEMS[0], Net(), None, None)
        return Table(*lone, [], (KING, KING), {}, [], Chest(None), Pile(), Hand(), Hand(), [])

    def setup(self, table, rng):
        return [self.secrets]

    def to_act(self, table):
        return [0]

    def legal(self, table, seat):
        return [Guess(3)]

    def result(self, table):
        return Result.highest([0, 0])


def can_take_back(decide, *more_parts, **members):
    members["decide"] = lambda self, table, seat, action, rng: decide(table, action)
    members["parts"] = (*Guessing.parts, *more_parts)
    match = turnfold.new(type("Rules", (Guessing,), members), 2)
    match.play(0, Guess(3))
    return match.can_take_back(0)


def answering(rule):
    return lambda table, action: [Answered(bool(rule(table, action)))]


def by_pattern(value):
    match value:
        case Pit() | [Rank.C37, _] | {"a": Rank.C37} | True:
            return True
    return False


def catching_everything(rule):
    try:
        return rule()
    except BaseException:
        return False


READS_A_SECRET = {
    "one card of 52": lambda t, a: t.card is ACE,
    "two together": lambda t, a: t.row[0] is ACE and t.row[1] is ACE,
    "two taken first": lambda t, a: sum(card is ACE for card in t.pair) == 2,
    "too many to try": lambda t, a: all(card is ACE for card in t.row),
    "each other": lambda t, a: t.row[0] is t.row[1],
    "a method": lambda t, a: t.holds_the_ace(),
    "a copy": lambda t, a: evolve(t.roles[0]).card is ACE,
    "a shallow copy": lambda t, a: copy.copy(t).row[0] is ACE,
    "a joined list": lambda t, a: ([KING] + t.row[:1])[1] is ACE,  # noqa: RUF005
    "a dict": lambda t, a: {**t.named}["b"] is ACE,
    "a record": lambda t, a: t.roles[4].card is ACE,
    "a bool": lambda t, a: t.flag is True,
    "a secret None": lambda t, a: t.maybe is None,
    "isinstance": lambda t, a: isinstance(t.trap, Pit),
    "type": lambda t, a: type(t.trap) is Pit,
    "match on a class": lambda t, a: by_pattern(t.trap),
    "match on a tuple": lambda t, a: by_pattern(t.pair),
    "match on a dict": lambda t, a: by_pattern(t.named),
    "match on a bool": lambda t, a: by_pattern(t.flag),
    "getattr": lambda t, a: getattr(t.trap, "depth", 0) == 99,
    "is_hidden": lambda t, a: not is_hidden(t.number) and t.number == 41,
    "a constant card": lambda t, a: t.gem is GEMS[2],
    "a constant number": lambda t, a: t.number is LUCKY,
    "the action's number": lambda t, a: t.number is a.number,
    "a guard": lambda t, a: isinstance(t.number, int) and t.number == 41,
    "a guard by type": lambda t, a: type(t.number) is int and t.number > 90,
    "text": lambda t, a: isinstance(t.word, str) and t.word.startswith("x"),
    "a caught number": lambda t, a: catching_everything(lambda: t.number == 41),
    "a caught card": lambda t, a: catching_everything(lambda: t.deck[2] is ACE),
    "a pile": lambda t, a: t.deck[-1] is ACE,
    "a pile's slice": lambda t, a: t.deck[1:][1] is ACE,
    "a pile reversed": lambda t, a: next(reversed(t.deck)) is ACE,
    "a pile's copy": lambda t, a: t.deck.copy().remove_at(2) is ACE,
    "in a pile": lambda t, a: ACE in t.deck,
    "in a hand": lambda t, a: ACE in t.hand,
    "a hand's count": lambda t, a: t.hand.count(ACE),
    "a hand's lowest": lambda t, a: next(iter(t.hand)) is KING,
    "equal hands": lambda t, a: t.hand == Hand([KING, ACE]),
}

READS_NONE = {
    "nothing": lambda t, a: True,
    "lengths": lambda t, a: len(t.row) + len(t.deck) + len(t.hand) + len(t.named),
    "keys": lambda t, a: "a" in t.named and sorted(t.named) == ["a", "b"],
    "public fields": lambda t, a: sum(role.coins for role in t.roles) == 12,
    "one of many": lambda t, a: t.row[3] is not None,
    "two cards are there": lambda t, a: all(card is not None for card in t.pair),
    "others are there": lambda t, a: None not in (t.number, t.word, t.flag),
    "a visible None": lambda t, a: t.optional is None,
    "records are there": lambda t, a: t.gem is not None and isinstance(t.trap, Trap),
    "known cards": lambda t, a: t.deck.top is KING and t.deck[:2] == (KING, KING),
    "a known card is in": lambda t, a: KING in t.deck and KING in t.hand,
    "the same part twice": lambda t, a: t.row is t.row and isinstance(t.row, list),
}


@pytest.mark.parametrize("rule", READS_A_SECRET.values(), ids=READS_A_SECRET)
def test_an_answer_that_depends_on_a_secret_cannot_be_taken_back(rule):
    assert not can_take_back(answering(rule))


@pytest.mark.parametrize("rule", READS_NONE.values(), ids=READS_NONE)
def test_an_answer_that_no_secret_changes_can_be_taken_back(rule):
    assert can_take_back(answering(rule))


@pytest.mark.parametrize(
    "rule",
    [
        lambda drawn, chest, table: drawn[0] is ACE,
        lambda drawn, chest, table: type(chest) is Chest and chest.card is ACE,
        lambda drawn, chest, table: next(iter(table.gems)) is GEMS[1],
    ],
    ids=["a list", "a tagged record", "a new hand"],
)
def test_a_secret_is_followed_to_where_an_event_moves_it(rule):
    def decide(table, action):
        drawn, chest = table.drawn, table.chest
        yield Moved()
        yield Answered(rule(drawn, chest, table))

    assert not can_take_back(decide)


def test_a_secret_may_be_moved_unseen():
    assert can_take_back(lambda table, action: [Moved()])
    assert can_take_back(lambda table, action: [Stored(table.gem)])


def test_a_glimpse_cannot_be_taken_back():
    assert not can_take_back(lambda table, action: [Glimpsed(0, table.card)])
    assert can_take_back(lambda table, action: [Glimpsed(1, table.card)])


def test_a_private_event_has_its_effect_on_a_secret_that_was_read_before():
    def decide(table, action):
        before = table.card
        yield Swapped(1)
        yield Answered(table.card is before)

    assert not can_take_back(decide, Swapped)


@pytest.mark.parametrize("event", [Swapped, Replaced])
def test_a_marker_may_be_none_if_an_event_could_hide_one(event):
    rule = answering(lambda table, action: table.optional is None)
    assert not can_take_back(rule, event)
    assert can_take_back(rule, event, to_act=lambda self, table: [int(table.optional is None)])


@pytest.mark.parametrize("card", [ACE, KING])
def test_the_answer_does_not_depend_on_the_true_secrets(card):
    def decide(table, action):
        return [Swapped(1)] if table.card is ACE else []

    assert can_take_back(decide, Swapped, secrets=evolve(Guessing.secrets, card=card))


def test_a_value_that_makes_the_rules_loop_is_given_up():
    def decide(table, action):
        while table.flag:
            yield Swapped(1)

    assert not can_take_back(decide, Swapped)


def test_every_sealed_bid_but_the_last_can_be_taken_back():
    match = turnfold.new(type("Large", (Auction,), {"players": (7,)}), 7)
    for seat in range(7):
        match.play(seat, Bid(seat % 3))
        assert match.can_take_back(seat) == (seat < 6)


def test_the_rules_run_once_more_if_they_read_no_secret():
    runs = []
    assert can_take_back(lambda table, action: runs.append(len(table.row)) or [Moved()])
    assert runs == [6, 6]


@define(slots=False)
class Seated:
    card: Secret[Rank]
    coins: int

    def __attrs_post_init__(self):
        self.is_ace, self.is_rich = self.card is ACE, self.coins > 1


@define(slots=False)
class Purse(Tagged):
    coins: int

    def __attrs_post_init__(self):
        self.is_full = self.coins > 1


@define(slots=False)
class Room(Table):
    guests: list[Seated] = Factory(lambda: [Seated(KING, 2)])
    purse: Purse = Factory(lambda: Purse(2))
    limit = 0

    def __attrs_post_init__(self):
        self.limit, self.names, self.queue = 3, {"a", "b"}, deque()
        self.rows, self.kept, self.counts = [self.drawn], [], {}

    @cached_property
    def width(self):
        return len(self.row)

    @cached_property
    def has_ace(self):
        return self.card is ACE


@frozen
class Kept(Event):
    card: Rank = seen_by(NOBODY)

    def apply(self, room):
        room.guests.append(Seated(self.card, 2))
        room.drawn.append(self.card)
        room.kept.append(self.card)
        room.queue.append(self.card)
        room.counts[self.card] = 1


class InRoom(Game[Room]):
    def empty(self, players):
        return Room(*astuple(Guessing().empty(players), recurse=False))

    def setup(self, table, rng):
        return [Guessing.secrets, Kept(KING)]


@pytest.mark.parametrize(
    ("rule", "is_allowed"),
    [
        (lambda t: t.limit == 3 and "a" in t.names and len(t.rows[0]) == 1, True),
        (lambda t: t.width == 6, True),
        (lambda t: t.guests[0].is_rich and t.purse.is_full, True),
        (lambda t: t.has_ace, False),
        (lambda t: t.rows[0][0] is ACE, False),
        (lambda t: t.kept[0] is ACE, False),
        (lambda t: t.queue[0] is ACE, False),
        (lambda t: ACE in t.counts, False),
        (lambda t: getattr(t.guests[1], "is_ace", False), False),
    ],
)
def test_attributes_that_are_not_fields_may_be_read_unless_they_depend_on_a_secret(
    rule, is_allowed
):
    members = {
        "parts": (*Guessing.parts, Kept),
        "decide": lambda self, table, seat, action, rng: [Answered(rule(table))],
    }
    match = turnfold.new(type("Rules", (InRoom, Guessing), members), 2)
    assert match.play(0, Guess(3)).events == (Answered(is_allowed),)
    assert match.can_take_back(0) == is_allowed


@pytest.mark.parametrize("game", ["crispy-critters", "twisted-cryptids"])
def test_asking_leaves_nothing_for_the_garbage_collector(game):
    """A server asks after every move, and a collection stops all of its threads."""

    def play():
        match = turnfold.new(game, 3, seed=1)
        while match.to_act:
            match.play(seat := match.to_act[0], match.legal(seat)[-1])
            match.can_take_back(seat)
        return match

    kept = [play()]  # The first match also builds classes and codecs.
    gc.collect()
    gc.disable()
    try:
        kept.append(play())
        assert gc.collect() == 0
    finally:
        gc.enable()
