"""Records the installed turnfold in its release's folder. It never replaces a file.

Run `python -m tests.release.freeze` on the commit that is released.
"""

import json
import sys
import tempfile
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

from starlette.testclient import TestClient

import turnfold
from tests.authoring.pages import tutorial_source
from tests.examples.catalog import EVERY_EXAMPLE
from tests.postgres import Cluster
from tests.release import reading, stored_data
from tests.release.commands import command_line
from tests.release.names import public_names
from tests.release.releases import HERE, checksums, games_of
from tests.test_docs import PAGES, ROOT, blocks_of
from turnfold.server import create_app

SUFFIXES = {"python": "py", "console": "console", "html": "html", "js": "js", "ts": "ts"}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content if isinstance(content, bytes) else content.encode())


def json_text(data, depth):
    """With a line for each key, down to this depth."""
    if not (depth and data and isinstance(data, dict)):
        return json.dumps(data, separators=(",", ":"))
    lines = ",\n".join(f"{json.dumps(k)}: {json_text(v, depth - 1)}" for k, v in data.items())
    return "{\n " + lines.replace("\n", "\n ") + "\n}"


def write_json(path, data, depth):
    write(path, json_text(data, depth) + "\n")


def freeze_examples(release):
    for game in EVERY_EXAMPLE:
        source = Path(sys.modules[game.__module__].__file__)
        write(release / "games" / source.name, source.read_bytes())
    write(release / "games" / "kuhn_poker.py", tutorial_source())
    for page in PAGES:
        name = "-".join(page.relative_to(ROOT).with_suffix("").parts).removeprefix("docs-").lower()
        blocks = []
        for _, language, text in blocks_of(page):
            if language == "console":  # What a command prints may be reworded.
                lines = text.splitlines(keepends=True)
                text = "".join(line for line in lines if line.startswith("$ turnfold"))
            if text and (language in SUFFIXES or text.startswith("# file: ")):
                blocks.append((SUFFIXES.get(language, language), text))
        for number, (suffix, text) in enumerate(blocks, 1):
            write(release / "docs" / name / f"{number:02}.{suffix}", text)


def freeze_interfaces(release, folder):
    from tests.release.routes import http_api  # It imports a frozen game.

    write_json(release / "names.json", public_names(is_recording=True), 4)
    write_json(release / "commands.json", command_line(folder), 4)
    write_json(release / "routes.json", http_api(), 3)


def freeze_saves(release, folder):
    saves = release / "saves"
    names = stored_data.saves(release, games_of(release))
    for name, (match, seat) in names.items():
        write(saves / f"{name}.turnfold", turnfold.dumps(match, "binary", seat=seat))
        write(saves / f"{name}.json", turnfold.dumps(match, "json", seat=seat))
    for suffix in ("turnfold", "json"):
        path = folder / f"crispy-critters.terminal.{suffix}"
        stored_data.save_from_the_terminal(path)
        write(saves / path.name, path.read_bytes())
    for path in sorted(saves.glob("*.turnfold")):
        read = reading.read_match(reading.load_save(release, path))
        write_json(path.with_suffix(".expected.json"), reading.shortened(read), 2)

    match, _ = names["crispy-critters.undone"]
    rows = {"header": turnfold.to_data(match.header), "steps": turnfold.to_data(match.steps)}
    rows["revision"] = match.revision
    expected = reading.shortened(reading.read_match(turnfold.restore(**rows)))
    write_json(saves / "app-rows.json", {**rows, "expected": expected}, 2)


def freeze_studies(release, _):
    for name, study in stored_data.studies(games_of(release)).items():
        path = release / "studies" / f"{name}.turnfold"
        write(path, turnfold.dumps(study, "binary"))
        write(path.with_suffix(".json"), turnfold.dumps(study, "json"))
        lines, matches = reading.read_study(reading.load_save(release, path, turnfold.load_study))
        matches = {number: reading.shortened(read) for number, read in matches.items()}
        write_json(path.with_suffix(".expected.json"), {"lines": lines, "matches": matches}, 3)


def record_rooms(release, database, url, rooms):
    with turnfold.open_store(url, games=reading.uninstalled_games(release)) as store:
        record = {"rooms": rooms, "read": reading.read_rooms(store, rooms)}
    write_json(release / "rooms" / f"{database}.expected.json", record, 3)


def record_store(release, database, url, matches):
    games = reading.uninstalled_games(release)
    with turnfold.open_store(url, games=games) as store:
        listings = reading.read_listings(store)
        with TestClient(create_app(store, games=games)) as http:
            for name, match in matches.items():
                if name != "served, with a bot to act":
                    read = reading.read_stored(store, http, match["id"], match["tokens"])
                    match["read"] = reading.shortened(read)
    record = {"listings": listings, "matches": matches}
    write_json(release / "stores" / f"{database}.expected.json", record, 4)


def freeze_stores(release, folder):
    games = reading.uninstalled_games(release)
    matches = stored_data.fill(f"sqlite:///{folder}/new.db", release, games)
    assert not (folder / "new.db-wal").exists()
    write(release / "stores" / "sqlite.db", (folder / "new.db").read_bytes())
    record_store(release, "sqlite", reading.copy_of_sqlite(release, folder), matches)

    auction = games_of(release)["auction"]
    rooms = stored_data.fill_rooms(f"sqlite:///{folder}/new-rooms.db", auction)
    assert not (folder / "new-rooms.db-wal").exists()
    write(release / "rooms" / "sqlite.db", (folder / "new-rooms.db").read_bytes())
    record_rooms(release, "sqlite", reading.copy_of_sqlite(release, folder, "rooms"), rooms)

    with ExitStack() as stack:
        cluster = Cluster(stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        cluster.start()
        stack.callback(cluster.crash)
        url = cluster.new_url()
        matches = stored_data.fill(url, release, games)
        write(release / "stores" / "postgresql.sql", stored_data.dump(url))
        record_store(release, "postgresql", url, matches)

        url = cluster.new_url()
        rooms = stored_data.fill_rooms(url, auction)
        write(release / "rooms" / "postgresql.sql", stored_data.dump(url))
        record_rooms(release, "postgresql", url, rooms)


def freeze():
    release = HERE / "v{}_{}".format(*version("turnfold").split("."))
    if release.exists():
        sys.exit(f"{release.name} is already recorded, and is never recorded again")
    freeze_examples(release)
    with tempfile.TemporaryDirectory() as folder:
        for part in (freeze_interfaces, freeze_saves, freeze_studies, freeze_stores):
            part(release, Path(folder))
    lines = [f"{digest}  {name}\n" for name, digest in checksums(release).items()]
    write(release / "SHA256SUMS", "".join(lines))
    print(f"Recorded {len(lines)} files. Add {release.name} to test_checksums.py.")


if __name__ == "__main__":
    freeze()
