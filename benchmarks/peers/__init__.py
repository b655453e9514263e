"""boardgame.io as a peer: one small card game, written once for it and once for turnfold.

Its packages are installed into the user's cache folder, never into the project.
"""

import hashlib
import json
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
NAME = "boardgame.io"


def headless_client_rate(seconds=2.0):
    """Decisions a second of boardgame.io's headless client, reading the player's view at each."""
    return run_node("headless.js", seconds)


def run_node(script, *arguments):
    """What one of the scripts here prints, as data."""
    command, environment = node(script, *arguments)
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True, timeout=600)
    return json.loads(done.stdout)


def node(script, *arguments):
    """The command and the environment that run one of the scripts here."""
    environment = {**os.environ, "NODE_PATH": str(_packages()), "NODE_ENV": "production"}
    return [_program("node"), str(HERE / script), *map(str, arguments)], environment


@cache
def _packages():
    wanted = (HERE / "package.json").read_bytes()
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = caches / "turnfold" / f"peers-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if not (folder / "installed").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "package.json").write_bytes(wanted)
        install = [_program("npm"), "install", "--ignore-scripts", "--no-audit", "--loglevel=error"]
        subprocess.run(install, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        (folder / "installed").touch()
    return folder / "node_modules"


def _program(name):
    if path := shutil.which(name):
        return path
    raise SystemExit(f"the comparison with {NAME} needs {name}, which is not installed")
