"""The releases' folders, and how what one recorded is compared with what there is today."""

import json
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import pytest

import turnfold

HERE = Path(__file__).parent
RELEASES = sorted(path for path in HERE.glob("v*_*") if path.is_dir())

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def _slow_after_the_first(releases):
    """For a test that takes long. The quick command runs it only for the first release."""
    cases = [
        pytest.param(release, id=release.name, marks=[pytest.mark.slow] if at else [])
        for at, release in enumerate(releases)
    ]
    return pytest.mark.parametrize("release", cases)


each_release_slowly = _slow_after_the_first(RELEASES)


def recorded(path):
    return json.loads(path.read_bytes())


def as_json(value):
    return json.loads(json.dumps(value))


def checksums(release):
    names = sorted(path.relative_to(release).as_posix() for path in release.rglob("*.*"))
    return {
        name: sha256((release / name).read_bytes()).hexdigest()
        for name in names
        if "__pycache__" not in name and "/." not in f"/{name}" and (release / name).is_file()
    }


def games_of(release):
    """The release's copies of the example games, by name."""
    games = {}
    for path in sorted((release / "games").glob("*.py")):
        module = import_module(f"tests.release.{release.name}.games.{path.stem}")
        for value in vars(module).values():
            is_its_own = isinstance(value, type) and value.__module__ == module.__name__
            if is_its_own and issubclass(value, turnfold.Game):
                games[value.name] = value
    return games


def front_end(release, opening):
    """The example in the guide to front ends that starts with this text."""
    blocks = (release / "docs" / "guides-front-ends").glob("[0-9]*")
    (block,) = [each for each in blocks if each.read_text("utf-8").startswith(opening)]
    return block


def each_release_that_changed(*openings):
    """Leaves out a release whose examples of front ends are those of an earlier one."""
    first = {}
    for release in RELEASES:
        first.setdefault(tuple(front_end(release, it).read_bytes() for it in openings), release)
    return _slow_after_the_first(first.values())


def breaches(name, today, compare):
    """By release, where `today` falls short of the record of this name."""
    found = {release.name: compare(recorded(release / name), today) for release in RELEASES}
    return {release: faults for release, faults in found.items() if faults}


def differences(old, new, path=""):
    """Where `new` lacks or contradicts `old`. An object may gain keys, unless it is a marker."""
    if isinstance(old, dict) and isinstance(new, dict) and old.get("type") != "hidden":
        found = [f"{path}/{key} is gone" for key in old if key not in new]
        pairs = [(key, old[key], new[key]) for key in old if key in new]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        found, pairs = [], zip(range(len(old)), old, new, strict=True)
    elif old == new and isinstance(old, bool) == isinstance(new, bool):
        return []
    else:
        return [f"{path} was {old!r:.200}, and is {new!r:.200}"]
    return found + [each for key, a, b in pairs for each in differences(a, b, f"{path}/{key}")]


def fields_of(data, path=""):
    """Each path in some JSON with the kind of its value, as keys, so that more may be added."""
    kinds = {bool: "boolean", int: "number", float: "number", str: "text", type(None): "null"}
    if isinstance(data, dict):
        kind, inner = "object", [fields_of(value, f"{path}.{key}") for key, value in data.items()]
    elif isinstance(data, list):
        kind, inner = "list", [fields_of(value, f"{path}[]") for value in data]
    else:
        kind, inner = kinds[type(data)], []
    return dict.fromkeys([f"{path or '.'}: {kind}", *(key for each in inner for key in each)], True)
