"""The docs that quote or list the code stay equal to it."""

import inspect
import re

import pytest

import turnfold
from tests.authoring.pages import DOCS, ROOT, blocks, tutorial_source
from turnfold.games import kuhn_poker

REFERENCE = (DOCS / "reference/api.md").read_text("utf-8")
CLASSES = ["Match", "Position", "Observation", "Game", "FlowGame", "Pile", "Hand", "Rng"]
QUOTING = ["reference/randomness.md", "guides/flow.md", "guides/secrets.md", "guides/undo.md"]


def section(heading):
    return REFERENCE.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def entries(text):
    """Each name in the first column of the tables, with its parameters if it has any."""
    cells = " ".join(re.findall(r"^\| (`.*?) \|", text, re.MULTILINE))
    return dict(re.findall(r"`(\w+)(\([^`]*\))?[^`]*`", cells))


def parameters(function):
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty, kind=max(each.kind, each.POSITIONAL_OR_KEYWORD))
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(bare)).replace("'", '"').replace("Ellipsis", "...")


def test_the_tutorial_builds_the_shipped_file():
    assert tutorial_source() == inspect.getsource(kuhn_poker)


@pytest.mark.parametrize("page", QUOTING)
def test_quoted_code_is_that_of_its_source(page):
    assert blocks(page, "py")
    for block in blocks(page, "py"):
        heading, _, code = block.partition("\n")
        assert code in (ROOT / heading.removeprefix("# ")).read_text("utf-8")


def test_the_reference_lists_every_public_name():
    tables = ["Functions", "Records and viewers", "Declarations", "Flow", "Open choices", "Errors"]
    listed = {name for heading in tables for name in entries(section(heading))}
    assert listed | set(CLASSES) == set(turnfold.__all__)


def test_the_reference_gives_each_functions_parameters():
    listed = entries(section("Functions"))
    assert listed == {name: parameters(getattr(turnfold, name)) for name in listed}


@pytest.mark.parametrize("name", CLASSES)
def test_the_reference_lists_every_member_with_its_parameters(name):
    cls = getattr(turnfold, name)
    members = {
        each: getattr(cls, each, None) for each in [*dir(cls), *inspect.get_annotations(cls)]
    }
    assert entries(section(name)) == {
        each: parameters(member) if inspect.isfunction(member) else ""
        for each, member in members.items()
        if not each.startswith("_") and not (name == "FlowGame" and hasattr(turnfold.Game, each))
    }


def test_the_reference_gives_each_errors_code():
    rows = set(re.findall(r"^\| `(\w+)` \| `(\w+)` \|", section("Errors"), re.MULTILINE))
    exported = {name: getattr(turnfold, name) for name in turnfold.__all__}
    codes = {(name, cls.code) for name, cls in exported.items() if hasattr(cls, "code")}
    with pytest.raises(turnfold.IllegalAction) as malformed:
        turnfold.new("kuhn-poker", 2).play(0, {"type": "raise"})
    assert rows == codes | {("IllegalAction", malformed.value.code)}
