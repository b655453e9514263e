"""turnfold: write a game's rules once, and get replay, undo, saves and per-player views."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from turnfold.catalog import list_games
from turnfold.core.choices.blanks import Blank, between, order_of, some_of, text
from turnfold.core.choices.forms import blanks_in
from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import (
    Conflict,
    IllegalAction,
    NotFound,
    SaveError,
    SetupError,
    StoreError,
    TurnfoldError,
)
from turnfold.core.flow.game import FlowGame
from turnfold.core.flow.records import FINISH, Agenda, Flow, Paused, Task
from turnfold.core.flow.tasks import choose, question, simultaneous, task, together
from turnfold.core.folds import reduce
from turnfold.core.game import Game, Place
from turnfold.core.header import Header
from turnfold.core.listeners import Change
from turnfold.core.match import Match
from turnfold.core.observation import Observation
from turnfold.core.piles import Hand, Pile
from turnfold.core.position import Position
from turnfold.core.records import Action, Event, MatchEnded, Open, Result, Step, Tagged
from turnfold.core.rng import Rng
from turnfold.core.seats import HOST, SPECTATOR, Seat, Viewer, other_seats
from turnfold.core.secrecy.audience import EVERYONE, NOBODY, all_but, seen_by
from turnfold.core.secrecy.hidden import Card, Hidden, Secret, SecretRead, is_hidden
from turnfold.start import new

if TYPE_CHECKING:
    from turnfold import analysis as analysis
    from turnfold import bots as bots
    from turnfold.cardsets import CardSet
    from turnfold.conversion.converters import configure_converter
    from turnfold.conversion.values import from_data
    from turnfold.saves import dumps, load, load_study, loads, loads_study, restore, save, verify
    from turnfold.stores import FeedRecord, Occupant, Room, Store, Summary, open_store
    from turnfold.stores.asynchronous import AsyncStore, open_async_store
    from turnfold.studies import Line, Study

__all__ = [
    "EVERYONE",
    "FINISH",
    "HOST",
    "NOBODY",
    "SPECTATOR",
    "Action",
    "Agenda",
    "AsyncStore",
    "Blank",
    "Card",
    "CardSet",
    "Change",
    "Conflict",
    "Event",
    "FeedRecord",
    "Flow",
    "FlowGame",
    "Game",
    "Hand",
    "Header",
    "Hidden",
    "IllegalAction",
    "Line",
    "Match",
    "MatchEnded",
    "NotFound",
    "Observation",
    "Occupant",
    "Open",
    "Paused",
    "Pile",
    "Place",
    "Position",
    "Result",
    "Rng",
    "Room",
    "SaveError",
    "Seat",
    "Secret",
    "SecretRead",
    "SetupError",
    "Step",
    "Store",
    "StoreError",
    "Study",
    "Summary",
    "Tagged",
    "Task",
    "TurnfoldError",
    "Viewer",
    "all_but",
    "between",
    "blanks_in",
    "choose",
    "configure_converter",
    "dumps",
    "from_data",
    "is_hidden",
    "list_games",
    "load",
    "load_study",
    "loads",
    "loads_study",
    "new",
    "open_async_store",
    "open_store",
    "order_of",
    "other_seats",
    "question",
    "reduce",
    "restore",
    "save",
    "seen_by",
    "simultaneous",
    "some_of",
    "task",
    "text",
    "to_data",
    "together",
    "verify",
]

_LOADED_ON_FIRST_USE = {
    "CardSet": "cardsets",
    "configure_converter": "conversion.converters",
    "from_data": "conversion.values",
    **dict.fromkeys(["FeedRecord", "Occupant", "Room", "Store", "Summary", "open_store"], "stores"),
    **dict.fromkeys(["AsyncStore", "open_async_store"], "stores.asynchronous"),
    **dict.fromkeys(["dumps", "load", "loads", "restore", "save", "verify"], "saves"),
    **dict.fromkeys(["load_study", "loads_study"], "saves"),
    **dict.fromkeys(["Line", "Study"], "studies"),
}

if not TYPE_CHECKING:  # Otherwise a type checker would accept any misspelt name.

    def __getattr__(name: str) -> Any:
        if name in ("analysis", "bots"):
            return import_module(f"turnfold.{name}")
        if name not in _LOADED_ON_FIRST_USE:
            raise AttributeError(f"module 'turnfold' has no attribute {name!r}")
        module = import_module(f"turnfold.{_LOADED_ON_FIRST_USE[name]}")
        return globals().setdefault(name, getattr(module, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, "analysis", "bots"})
