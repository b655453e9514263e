"""One run of `tsc --strict` judges every file here, since it is slow to start."""

import contextlib
import json
import re
import subprocess

import pytest

from tests.schemas.samples import GAMES, WRONG, real_data
from tests.sizes import size
from tests.test_docs import ROOT, blocks_of
from tests.tools import require
from turnfold.cli import main

NARROWING = """
import type { Action, Event } from "./crispy-critters";

export function words(action: Action): string {
  switch (action.type) {
    case "play": return action.critter.repeat(action.count + (action.partners ?? 0));
    case "name": case "charm": return action.critter;
    case "take": return action.target.toFixed();
    case "reveal": case "stop": return action.type;
  }
}
export const drawn = (event: Event) =>
  event.type === "card_drawn" && typeof event.card === "string" ? event.card.length : 0;
"""

FILLING = """
import type { Action, Form, Task } from "./deck-builder";

export function fill(form: Form): Action {
  switch (form.type) {
    case "say": return { ...form, words: "!".repeat(form.words.least) };
    case "discard": return { ...form, cards: form.cards.items.slice(0, 2) };
  }
}
export const depth = (task: Task): number =>
  task.type === "together" ? 1 + Math.max(...task.branches.flat().map(depth)) : 0;
"""

# What release 0.1 generated. These files are never edited.
RELEASED = {path.stem: path.read_text("utf-8") for path in ROOT.glob("tests/schemas/v0_1/*.ts")}

PEEKING = """
import type { View } from "./crispy-critters";

export const first = (view: View) => view.hands[1][0].toUpperCase();
"""


def declaring(name, values):
    lines = [
        f"export const a{kind}: game.{kind}[] = {json.dumps(items[:: size(3, full=1)])};"
        for kind, items in values.items()
    ]
    return "\n".join([f'import type * as game from "./{name}";', *lines])


def exchanging(name):
    """Each type must pass for today's and today's for it, as a `switch` over a union needs."""
    lines = [
        f"export const both{kind} = (a: old.{kind}, b: now.{kind}): [now.{kind}, old.{kind}]"
        " => [a, b];"
        for kind in re.findall(r"^export \w+ (\w+)", RELEASED[name], re.MULTILINE)
    ]
    imports = f'import type * as old from "./old-{name}"; import type * as now from "./{name}";'
    return "\n".join([imports, *lines])


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    """The compiler's complaints, by the name of the file."""
    tsc, folder = require("tsc"), tmp_path_factory.mktemp("typescript")
    for name, game in GAMES.items():
        named = game if isinstance(game, str) else f"{game.__module__}:{game.__name__}"
        with open(folder / f"{name}.ts", "w") as file, contextlib.redirect_stdout(file):
            assert main(["schema", named, "--typescript"]) == 0
    guide = blocks_of(ROOT / "docs/guides/front-ends.md")
    (example,) = [text for _, language, text in guide if language == "ts"]
    sources = {"narrowing": NARROWING, "peeking": PEEKING, "filling": FILLING, "guide": example}
    for name, text in RELEASED.items():
        sources |= {f"old-{name}": text, f"exchanging-{name}": exchanging(name)}
    sources |= {f"real-{name}": declaring(name, real_data(name)) for name in GAMES}
    for number, (name, kind, data) in enumerate(WRONG):
        sources[f"wrong-{number}"] = declaring(name, {kind: [data]})
    for stem, text in sources.items():
        (folder / f"{stem}.ts").write_text(text)

    names = [path.name for path in folder.iterdir()]
    flags = ["--strict", "--noEmit", "--skipLibCheck", "--lib", "es2020", "--pretty", "false"]
    done = subprocess.run([tsc, *flags, *names], cwd=folder, capture_output=True, text=True)
    found = {name.removesuffix(".ts"): [] for name in names}
    for stem, fault in re.findall(r"^([\w-]+)\.ts\(.*?error (.*)", done.stdout, re.MULTILINE):
        found[stem].append(fault)
    assert any(found.values()), done.stdout + done.stderr
    return found


@pytest.mark.parametrize("name", GAMES)
def test_the_types_accept_the_data_of_a_real_match(faults, name):
    assert faults[name] == faults[f"real-{name}"] == []


def test_the_types_refuse_wrong_data(faults):
    assert [case for number, case in enumerate(WRONG) if not faults[f"wrong-{number}"]] == []


def test_a_union_narrows_by_its_tag(faults):
    assert faults["narrowing"] == []


def test_a_form_is_filled_in_to_make_an_action(faults):
    assert faults["filling"] == []


@pytest.mark.parametrize("name", ["crispy-critters", "ill-tempered-squirrel", "twisted-cryptids"])
def test_every_type_of_the_release_is_still_there_and_means_the_same(faults, name):
    assert faults[f"old-{name}"] == faults[f"exchanging-{name}"] == []


def test_a_card_that_may_be_hidden_cannot_be_read_unchecked(faults):
    assert "Hidden" in faults["peeking"][0]


def test_the_example_in_the_guide_compiles(faults):
    assert faults["guide"] == []
