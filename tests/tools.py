"""Programs that some tests need. Without one they are left out, and say so; in CI they fail."""

import glob
import os
import shutil

import pytest

_ALIASES = {"chromium": ("chromium", "chromium-browser", "google-chrome")}


def require(name):
    """The path of a program: "initdb", "pg_ctl", "chromium", "node", "npm", "python3.12"..."""
    if path := _find(name):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed, and CI leaves nothing out")
    return pytest.skip(f"{name} is not installed")


def _find(name):
    version = name.removeprefix("python")
    pyenv = os.environ.get("PYENV_ROOT", os.path.expanduser("~/.pyenv"))
    # Debian keeps PostgreSQL's server off the PATH, and pyenv's shims run one version only.
    found = sorted(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"))
    found += sorted(glob.glob(f"{pyenv}/versions/{version}.*/bin/{name}"))
    on_path = filter(None, map(shutil.which, _ALIASES.get(name, (name,))))
    return found[-1] if found else next((path for path in on_path if "shims" not in path), None)
