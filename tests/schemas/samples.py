"""Games, and the real data of a match of each."""

import random
from collections.abc import Iterable
from enum import IntEnum, StrEnum
from functools import cache
from typing import Literal

from attrs import Factory, define, frozen

import turnfold
from tests.examples.catalog import EVERY_EXAMPLE
from tests.stores.bazaar import Bazaar
from turnfold import HOST, SPECTATOR, Action, Card, Event, Game, Result, Seat, Secret, seen_by
from turnfold.catalog import find_game
from turnfold.web.wire import steps_data


class Suit(Card, StrEnum):
    CUPS = "cups"
    QUOTED = 'say "*/"'


class Size(IntEnum):
    SMALL = 1
    LARGE = 2


@frozen
class Step:
    """Its name is taken, it holds its own kind, and its note would end a comment: */"""

    then: "Step | None" = None


@frozen
class Array:
    """Named like a type of JavaScript's own, and with no fields."""


@define
class Shelf:
    by_seat: dict[Seat, float] = Factory(dict)
    """Weights,
    in grams."""
    by_size: dict[Size, list[Secret[Suit]]] = Factory(dict)
    pair: tuple[Secret[Suit], bool] | None = None
    path: Step = Step(Step())
    nothing: Array = Array()


@frozen
class Weigh(Action):
    grams: float
    how: Literal["twice", 3, True] = 3
    path: Step = Step()


@frozen
class Weighed(Event):
    seat: Seat
    grams: float
    suit: Suit = seen_by("seat")

    def apply(self, shelf: Shelf) -> None:
        shelf.by_seat[self.seat] = self.grams
        shelf.by_size[Size.LARGE] = [self.suit]
        shelf.pair = self.suit, True


class Oddments(Game[Shelf]):
    """Has every kind of annotation that the other games lack."""

    name = "oddments"
    players = (2,)

    def empty(self, players):
        return Shelf()

    def setup(self, shelf, rng):
        return ()

    def to_act(self, shelf):
        return [seat for seat in (0, 1) if seat not in shelf.by_seat]

    def legal(self, shelf, seat):
        return [Weigh(0.5), Weigh(2.0, "twice", Step(Step())), Weigh(1.0, True)]

    def decide(self, shelf, seat, action, rng) -> Iterable[Event]:
        yield Weighed(seat, action.grams, list(Suit)[seat])

    def result(self, shelf):
        return Result.highest(shelf.by_seat[seat] for seat in (0, 1))


SHIPPED = ("crispy-critters", "ill-tempered-squirrel", "kuhn-poker", "twisted-cryptids")
GAMES = {name: name for name in SHIPPED}
GAMES |= {game.name: game for game in (*EVERY_EXAMPLE, Bazaar, Oddments)}


@cache
def real_data(name):
    """By the name of its type, data from a whole match as the host, a seat and a spectator."""
    game, pick = find_game(GAMES[name]), random.Random(1).choice
    match = turnfold.new(game, min(game.players), seed=1)
    actions, forms = [], []
    while match.to_act:
        seat = match.to_act[0]
        actions += turnfold.to_data(match.legal(seat) + match.optional(seat))
        forms += turnfold.to_data(match.forms(seat) + match.forms(seat, optional=True))
        match.play(seat, pick(match.legal(seat)))
    viewers = HOST, 0, SPECTATOR
    logs = [[*steps_data(match, who, match.log(who), views=True, drawing=True)] for who in viewers]
    steps = [step for log in logs for step in log]
    return {
        "Action": _some_of_each_type(actions),
        "Event": _some_of_each_type(event for step in steps for event in step["events"]),
        "View": [view for log in logs for view in _spread([v for s in log for v in s["views"]], 3)],
        "Step": [{**s, "views": s["views"][-1:]} for log in logs for s in _spread(log[1:], 1)],
        "Options": [{}, turnfold.to_data(match.header)["options"]],
    } | ({"Form": _some_of_each_type(forms)} if forms else {})


def _some_of_each_type(items):
    by_type = {}
    for item in items:
        by_type.setdefault(item["type"], {})[repr(item)] = item
    return [item for same in by_type.values() for item in _spread(list(same.values()), 4)]


def _spread(items, count):
    """About so many, evenly spaced, and the last."""
    return [*items[: -1 : max(1, len(items) // count)], items[-1]]


HIDDEN = {"type": "hidden"}
PLAY = {"type": "play", "critter": "bardger", "count": 1}
BETWEEN, TEXT = ({"type": kind, "least": 1, "most": 9} for kind in ("between", "text"))
SOME = {"type": "some_of", "items": ["gold"], "least": 0, "most": 1}
PAUSED = {"type": "paused", "done": 1}

# What both JSON Schema and TypeScript must refuse: a game, a type, and the data.
WRONG = [
    ("crispy-critters", "Action", {**PLAY, "count": "3"}),
    ("crispy-critters", "Action", {**PLAY, "count": True}),
    ("crispy-critters", "Action", {**PLAY, "critter": "badger"}),
    ("crispy-critters", "Action", {**PLAY, "critter": HIDDEN}),
    ("crispy-critters", "Action", {**PLAY, "extra": 1}),
    ("crispy-critters", "Action", {**PLAY, "type": "take"}),
    ("crispy-critters", "Action", {"type": "play", "critter": "bardger"}),
    ("crispy-critters", "Action", {"critter": "bardger", "count": 1}),
    ("crispy-critters", "Action", {"type": "card_drawn", "seat": 0, "card": "bardger"}),
    ("crispy-critters", "Event", {"type": "party_founded", "seat": 0, "critter": HIDDEN}),
    ("crispy-critters", "Event", {"type": "card_drawn", "seat": HIDDEN, "card": HIDDEN}),
    ("crispy-critters", "Event", {"type": "card_drawn", "seat": 0, "card": {**HIDDEN, "id": 7}}),
    ("crispy-critters", "Options", {"cards": "deluxe-9"}),
    ("ill-tempered-squirrel", "Action", {"type": "choose", "movie": 0, "kind": "sequel"}),
    ("twisted-cryptids", "Action", {"type": "move_human", "flavor": "hiker", "source": 1}),
    ("twisted-cryptids", "Options", {"unicorn_frenzy": "yes"}),
    ("kuhn-poker", "View", {"cards": HIDDEN, "moves": []}),
    ("kuhn-poker", "View", {"cards": ["A"], "moves": []}),
    ("kuhn-poker", "View", {"cards": ["K"], "moves": [HIDDEN]}),
    ("kuhn-poker", "View", {"cards": ["K"]}),
    ("kuhn-poker", "Options", {"ante": 2}),
    ("kuhn-poker", "Step", {"index": 0, "seat": None, "action": None, "events": [{"type": "bet"}]}),
    ("kuhn-poker", "Form", {"type": "bet"}),
    ("holdem", "Action", {"type": "raise_to", "amount": BETWEEN}),
    ("holdem", "Form", {"type": "raise_to", "amount": 200}),
    ("holdem", "Form", {"type": "raise_to", "amount": TEXT}),
    ("holdem", "Form", {"type": "raise_to", "amount": {"type": "between", "least": 1}}),
    ("deck-builder", "Form", {"type": "discard", "cards": {**SOME, "items": ["lead"]}}),
    ("deck-builder", "Form", {"type": "discard", "cards": {**SOME, "items": [HIDDEN]}}),
    ("deck-builder", "Form", {"type": "say", "words": SOME}),
    ("deck-builder", "Event", {**PAUSED, "tasks": [{"type": "raid"}]}),
    ("deck-builder", "Event", {**PAUSED, "tasks": [{"type": "together", "branches": [[PLAY]]}]}),
    ("twisted-cryptids", "Event", {**PAUSED, "tasks": [{"type": "finish_match"}]}),
    ("oddments", "Action", {"type": "weigh", "grams": 1, "how": False}),
    ("oddments", "Action", {"type": "weigh", "grams": 1, "path": {"then": {"then": 3}}}),
]
