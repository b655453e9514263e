"""A flow game whose tasks each test chooses, and which only keeps notes."""

import sys
import types
from itertools import count

PRELUDE = """
from attrs import Factory, define, frozen
from turnfold import *
from turnfold.decks import PlayingCard

@define
class Table:
    notes: list[str] = Factory(list)
    agenda: Agenda = ()

@frozen
class Pick(Action):
    word: str

@frozen
class Noted(Event):
    word: str

    def apply(self, table):
        table.notes.append(self.word)

@task
def note(table, word: str):
    yield Noted(word)

@question
def ask(table, seat: Seat, topic: str = ""):
    action = yield from choose([Pick("a"), Pick("b")])
    yield Noted(f"{seat}{topic}{action.word}")

class Base(FlowGame[Table]):
    name = "notes"
    players = (3,)

    def empty(self, players):
        return Table()

    def result(self, table):
        return Result.highest([0, 0, 0])
"""

_numbers = count()


def module(source):
    """Tasks belong to the game whose module names them, so each game gets a module."""
    made = types.ModuleType(f"flow_game_{next(_numbers)}")
    sys.modules[made.__name__] = made
    exec(PRELUDE, vars(made))
    exec(compile(source, "rules.py", "exec"), vars(made))
    return made


def game(first, source=""):
    """`first` is what `begin` gives."""
    rules = f"{source}\nclass Notes(Base):\n    def begin(self, table, rng): return [{first}]"
    return module(rules).Notes
