"""`Task` has the library's own tasks just where a game may use them."""

import importlib
import sys

import pytest

from turnfold.schemas import json_schema

GAME = '''
from attrs import define, frozen
from turnfold import Action, Agenda, FlowGame, Seat, choose, question
{imports}

@define
class Table:
    agenda: Agenda = ()

@frozen
class Go(Action): ...

@question
def go(table: Table, seat: Seat):
    yield from choose([Go()])

class Race(FlowGame[Table]):
    """The words FINISH and together mean nothing here."""
    name, players = "race", (2,)

    def empty(self, players):
        return Table()

    def begin(self, table, rng):
        {begin}

    def result(self, table): ...
'''
HELPER = "from turnfold import together as both\ndef all_of(tasks): return both(tasks)"


@pytest.mark.parametrize(
    ("imports", "begin", "used"),
    [
        ("", "yield go(0)", set()),
        ("import turnfold", "yield from (go(0), turnfold.FINISH)", {"FinishMatch"}),
        ("", "from turnfold import together; yield together([go(0), go(1)])", {"Together"}),
        ("from race_helper import all_of", "yield all_of([go(0), go(1)])", {"Together"}),
    ],
)
def test_they_are_found_however_they_are_imported(imports, begin, used, tmp_path, monkeypatch):
    (tmp_path / "race.py").write_text(GAME.format(imports=imports, begin=begin))
    (tmp_path / "race_helper.py").write_text(HELPER)
    monkeypatch.syspath_prepend(tmp_path)
    try:
        types = json_schema(importlib.import_module("race").Race)["$defs"]
    finally:
        for name in "race", "race_helper":
            sys.modules.pop(name, None)
    members = {side["$ref"].rpartition("/")[2] for side in types["Task"]["oneOf"]}
    assert members == {"GoTask", *used}  # The action keeps the name Go.
