"""The reference has every public name, and the site builds with no broken link."""

import inspect
import re
import runpy
import shutil
import subprocess
import sys
from importlib import import_module
from types import SimpleNamespace

import pytest

import turnfold
from tests.authoring.pages import DOCS, ROOT
from tests.release.names import members
from tests.test_docs import blocks_of
from turnfold.decks import PlayingCard

public_names = SimpleNamespace(**runpy.run_path(str(DOCS / "_ext/public_names.py")))

SUBMODULES = "analysis bots decks rl schemas server simulation testing web"
MODULES = ["turnfold", *(f"turnfold.{name}" for name in SUBMODULES.split())]
PUBLIC = [(module, name) for module in MODULES for name in import_module(module).__all__]
PUBLIC += [("turnfold.testing.strategies", "matches")]


def undocumented_members(cls):
    """A field may be described by its class, and a member of a public base by that base."""
    shown = public_names.members_of(cls)
    covered = {name for name, docstring in shown.items() if docstring}
    covered |= set(re.findall(r"`(\w+)[`(]", cls.__doc__))
    covered |= public_names.PRIVATE_MEMBERS.get(cls.__name__, set())
    for name in turnfold.__all__:
        if (base := getattr(turnfold, name)) in cls.__mro__[1:]:
            covered |= set(members(base, is_recording=True))
    if cls is turnfold.AsyncStore:
        covered |= set(dir(turnfold.Store))
    if cls is PlayingCard:
        covered |= set(cls.__members__)
    if issubclass(cls, turnfold.TurnfoldError):
        covered.add("code")  # The reference shows its value.
    for base in cls.__mro__:  # PettingZoo and uvicorn describe their own interfaces.
        if not base.__module__.startswith("turnfold"):
            covered |= set(members(base, is_recording=False))
    found = members(cls, is_recording=True)
    return [name for name in found if not name.startswith("_") and name not in covered]


def test_the_reference_lists_every_public_name_once():
    listed = []
    for _, fence, names in blocks_of(DOCS / "reference/api.md"):
        directive, _, module = fence.partition(" ")
        if directive == "{turnfold-api}":
            listed += [(module, name) for name in names.split() or import_module(module).__all__]
    assert sorted(listed) == sorted(PUBLIC)


@pytest.mark.parametrize(("module", "name"), PUBLIC)
def test_a_public_name_and_its_members_have_docstrings(module, name):
    value = getattr(import_module(module), name)
    if public_names.is_constant(value):
        assert public_names.constant_docstring(name, value)
    else:
        assert value.__doc__
    if inspect.isclass(value) and not public_names.is_constant(value):
        assert undocumented_members(value) == []


@pytest.mark.slow
def test_the_site_refuses_each_broken_link_and_no_other(tmp_path):
    good = ["other.md#a-heading", "#links", "../README.md", "../tests", "../tests/sizes.py"]
    broken = ["missing.md", "other.md#no_heading", "#nowhere", "../tests/missing.py"]
    docs = tmp_path / "docs"
    shutil.copytree(DOCS / "_ext", docs / "_ext")
    shutil.copy(DOCS / "conf.py", docs)
    shutil.copy(ROOT / "README.md", tmp_path)
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/sizes.py").touch()
    (docs / "other.md").write_text("# A heading\n")
    links = "\n\n".join(f"[link]({target})" for target in good + broken)
    (docs / "index.md").write_text(f"# Links\n\n{links}\n\n```{{toctree}}\nother\n```\n")
    command = [sys.executable, "-m", "sphinx", "-qW", "--keep-going", docs, tmp_path / "site"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 1
    reported = re.findall(r"'([^']*)' \[myst.xref_missing\]", done.stderr)
    assert reported == [target.rpartition("#")[2] for target in broken]
