"""The JavaScript client: in Node, as a package under `tsc --strict`, and in React."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.stores.tally import Tally
from tests.tools import require
from tests.web.driving import Site
from tests.web.test_guide import example, play_to_the_end, serving_files
from turnfold.cli import main
from turnfold.server.openapi import describe

START = """
import { createRoot } from "react-dom/client";
import { connect, createMatch } from "crispy-critters-client";
import { Critters } from "./critters";

const url = new URLSearchParams(location.search).get("url")!;
const made = await createMatch({ url, game: "crispy-critters", players: 2, bots: { 1: "random" } });
const match = connect({ url, id: made.id, token: made.tokens[0] });
createRoot(document.getElementById("app")!).render(<Critters match={match} />);
"""
MISTAKES = {
    'match.play({ type: "fly" })': '"fly"',
    "match.table?.view.hands[0][0].toUpperCase()": "Hidden",
    "match.table.legal": "null",
}


def run(*command, folder=None, **environment):
    settings = {"capture_output": True, "text": True, "timeout": 120}
    return subprocess.run(command, cwd=folder, env={**os.environ, **environment}, **settings)


def test_in_node():
    node = require("node")
    has_sockets = run(node, "-e", "WebSocket").returncode == 0
    flags = [] if has_sockets else ["--experimental-websocket"]
    with Site(games=[Tally]) as site:
        done = run(node, *flags, Path(__file__).with_name("client.test.mjs"), TURNFOLD_URL=site.url)
    assert done.returncode == 0 and re.search(r"\bpass [1-9]", done.stdout), (
        done.stdout + done.stderr
    )


def test_the_command_replaces_no_file_unasked(tmp_path, capsys):
    (tmp_path / "package.json").write_text("mine")
    assert main(["client", "kuhn-poker", "--out", str(tmp_path)]) == 1
    assert "--force" in capsys.readouterr().err and len([*tmp_path.iterdir()]) == 1
    assert main(["client", "kuhn-poker", "--out", str(tmp_path), "--force"]) == 0
    assert main(["client", "kuhn-poker", "--out", str(tmp_path / "package.json" / "in")]) == 1
    assert "cannot write" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("interface", "schema"),
    [
        ("MatchTable", "Match"),
        ("SeatInfo", "Seat"),
        ("MatchSummary", "Summary"),
        ("GameInfo", "Game"),
    ],
)
def test_the_types_have_the_fields_that_the_server_sends(interface, schema, tmp_path):
    main(["client", "kuhn-poker", "--out", str(tmp_path)])
    body = re.search(rf"(?s){interface} {{\n(.*?)\n}}", (tmp_path / "client.d.ts").read_text())[1]
    fields = describe("")["components"]["schemas"][schema]["properties"]
    assert {*re.findall(r"(?m)^  (\w+)\??:", body)} == {*fields}


@pytest.mark.slow
def test_the_react_example_is_installed_compiled_and_played(visit, tmp_path):
    esbuild = require("esbuild")
    main(["client", "crispy-critters", "--out", str(tmp_path / "critters-client")])
    (tmp_path / "package.json").write_text('{"type": "module"}')
    flags = ["--offline", "--no-audit", "--no-fund"]
    assert (
        run(require("npm"), "install", *flags, "./critters-client", folder=tmp_path).returncode == 0
    )
    for name in ("react", "react-dom", "@types"):
        (tmp_path / "node_modules" / name).symlink_to(Path(esbuild).parents[1] / name)
    sources = {"critters.tsx": example("import { useState"), "start.tsx": START}
    opening = 'import type { Client } from "crispy-critters-client"; declare const match: Client;'
    sources |= {f"wrong-{at}.ts": f"{opening} {line}" for at, line in enumerate(MISTAKES)}
    for name, text in sources.items():
        (tmp_path / name).write_text(text)

    flags = "--strict --noEmit --jsx react-jsx --target es2022 --module esnext --pretty false"
    flags += " --moduleResolution bundler"
    faults = run(require("tsc"), *flags.split(), *sources, folder=tmp_path).stdout
    found = dict(re.findall(r"(?ms)^(\S+)\(\d+,\d+\): (.*?)(?=^\S|\Z)", faults))
    assert [*found] == [f"wrong-{at}.ts" for at in range(len(MISTAKES))], faults
    assert all(words in it for words, it in zip(MISTAKES.values(), found.values(), strict=True))

    flags = ["--bundle", "--format=esm", "--jsx=automatic", "--outfile=app.js"]
    assert run(esbuild, "start.tsx", *flags, folder=tmp_path).returncode == 0
    page = '<!doctype html><div id="app"></div><script type="module" src="app.js"></script>'
    (tmp_path / "index.html").write_text(page)
    with serving_files(tmp_path) as origin, Site(allow_origins=[origin]) as site:
        person = visit(f"{origin}/?url={site.url}")
        play_to_the_end(person.page)
        assert person.page.get_by_role("alert").inner_text() == ""
        person.leave()
