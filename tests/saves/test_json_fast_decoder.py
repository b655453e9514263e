"""A JSON save loads, or is refused, just the same with the fast decoder and without it."""

import random
import re

import pytest
from attrs import frozen

import turnfold
from tests.saves.toys import Note, Notebook, notebook
from tests.sizes import size
from turnfold import Event, SaveError, Seat
from turnfold.catalog import find_game
from turnfold.core.codec.encoding import exact_key
from turnfold.saves import json_fast_decoder
from turnfold.saves.files import salvage
from turnfold.saves.json_fast_decoder import JsonFastDecoder
from turnfold.testing import play_out


def opening(name):
    match = play_out(turnfold.new(name, min(find_game(name).players), seed=1))
    return match.at(min(len(match.steps) - 1, 6))


each_match = pytest.mark.parametrize(
    "match",
    [*map(opening, turnfold.list_games()), notebook()],
    ids=lambda match: match.game.name,
)

VALUE = re.compile(r'(?<=: )(-?\d[\d.e]*|null|true|false|"[^"]*")')
MEMBER = re.compile(r'"\w+": (-?\d+|null|true|false|"[^"]*")')
VALUES = [
    *["0", "1", "9", "-1", "-0", "01", "1.0", "1e0", "1e999", "NaN", "null", "true", "[]", "{}"],
    *['"1"', '"a:b"', r'"\ud800"', '"\t"', '{"type": "hidden"}', '{"a": 1, "a": 1}'],
    *[str(2**53), str(10**16), "9" * 5000, "[" * 70 + "]" * 70, "\N{ARABIC-INDIC DIGIT ONE}"],
]
CHARACTERS = ' \t\r\n\f\v\xa0\0,:{}[]"\\0'


def edited(text, rng):
    """One change among the steps, which leaves the layout of the rest as it was written."""
    start = text.index('"steps"')
    head, body = text[:start], text[start:]
    lines, at = body.splitlines(keepends=True), rng.randrange(len(body))
    line = rng.randrange(len(lines))
    value, member = rng.choice([*VALUE.finditer(body)]), rng.choice([*MEMBER.finditer(body)])
    edits = [
        body[: value.start()] + rng.choice(VALUES) + body[value.end() :],
        body[: value.start()] + rng.choice(VALUE.findall(body)) + body[value.end() :],
        body[: member.end()] + ", " + member[0] + body[member.end() :],
        body[: member.end()] + ', "version": ' + rng.choice("0123") + body[member.end() :],
        body[: member.start()] + body[member.end() :].removeprefix(", "),
        body[:at] + rng.choice(CHARACTERS) + body[at:],
        body[:at] + body[at + 1 :],
        body[:at],
        "".join([*lines[:line], rng.choice(CHARACTERS), *lines[line:]]),
        "".join([*lines[:line], rng.choice(lines), *lines[line:]]),
        "".join([*lines[:line], lines[line].rstrip(), *lines[line + 1 :]]),
        "".join([*lines[:line], *lines[line + 1 :]]),
    ]
    return head + rng.choice(edits)


def outcome(text, game):
    """The steps that were sound, and the words for the fault."""
    try:
        match, fault = salvage(text.encode(), game=game)
    except SaveError as error:
        return None, str(error)
    return [exact_key(step) for step in match.steps + match.redo_steps], fault


def slow_outcome(text, game):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(JsonFastDecoder, "step", lambda *given: None)
        return outcome(text, game)


@each_match
def test_it_takes_the_steps_that_turnfold_writes(match, monkeypatch):
    text, step, taken = turnfold.dumps(match, "json").decode(), JsonFastDecoder.step, []
    expected = slow_outcome(text, match.game)
    monkeypatch.setattr(
        JsonFastDecoder, "step", lambda *given: taken.append(step(*given)) or taken[-1]
    )
    assert outcome(text, match.game) == expected
    assert sum(map(bool, taken)) == sum(bool(it.events) and not it.stacked for it in match.steps)


@each_match
def test_an_edited_save_fares_the_same_either_way(match):
    text, rng = turnfold.dumps(match, "json").decode(), random.Random(1)
    for _ in range(size(100, full=500)):
        save = edited(text, rng)
        assert outcome(save, match.game) == slow_outcome(save, match.game), save


@pytest.mark.parametrize("blank", "\f\v")
def test_only_the_blanks_of_json_may_come_before_a_step(blank):
    text = turnfold.dumps(opening("kuhn-poker"), "json").decode()
    with pytest.raises(SaveError, match=r"step 1: line \d+ is not valid JSON"):
        turnfold.loads(text.replace('{"index": 1', blank + '{"index": 1'))


@each_match
def test_the_usual_record_is_built_from_its_fields(match, monkeypatch):
    decoded_whole = []
    monkeypatch.setattr(json_fast_decoder, "check_fit", lambda it, *_: decoded_whole.append(it))
    assert turnfold.loads(turnfold.dumps(match, "json"), game=match.game).steps == match.steps
    assert decoded_whole == []


@frozen
class Gift:
    name: str
    seat: Seat


@frozen
class Given(Event):
    gift: Gift
    seat: Seat


class Giving(Notebook):
    parts = (Note, Given)

    def setup(self, book, rng):
        yield Given(Gift(', "seat": 0}', 1), 0)


def test_a_field_may_hold_the_name_of_the_next():
    match = turnfold.new(Giving, 2)
    text = turnfold.dumps(match, "json").decode()
    assert turnfold.loads(text, game=Giving).steps == match.steps
    with pytest.raises(SaveError, match=r"gift\.seat: expected a seat from 0 to 1"):
        turnfold.loads(text.replace('"seat": 1}', '"seat": 2}'), game=Giving)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"given", "gift"', '"given", "junk": 1, "gift"'),
        ('1}, "seat": 0}', '1}, "junk": 1, "seat": 0}'),
        ('1}, "seat": 0}', '1}, "seat": 0, "junk": 1}'),
        ('1}, "seat": 0}', "1}}"),
        ('{"type": "note"}', '{"type": "note", "junk": 1}'),
        ('{"type": "note"}', '{"type": "note"}, {"type": "note"}'),
    ],
)
def test_no_part_of_a_line_is_passed_over(old, new, monkeypatch):
    monkeypatch.setattr(Giving, "decide", lambda *given: [Given(Gift("", 0), 1)])
    match = turnfold.new(Giving, 2)
    match.play(0, Note())
    text = turnfold.dumps(match, "json").decode().replace(old, new)
    steps, fault = outcome(text, Giving)
    assert fault and (steps, fault) == slow_outcome(text, Giving)
