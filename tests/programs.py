"""Finding the programs that some tests need. CI uses this too, before pytest is installed."""

import glob
import os
import shutil

_ALIASES = {"chromium": ("chromium", "chromium-browser", "google-chrome")}


def find(name):
    version = name.removeprefix("python")
    pyenv = os.environ.get("PYENV_ROOT", os.path.expanduser("~/.pyenv"))
    # Debian keeps servers off a user's PATH, and pyenv's shims run one version only.
    found = sorted(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"))
    found += glob.glob(f"/usr/sbin/{name}")
    found += sorted(glob.glob(f"{pyenv}/versions/{version}.*/bin/{name}"))
    on_path = filter(None, map(shutil.which, _ALIASES.get(name, (name,))))
    return found[-1] if found else next((path for path in on_path if "shims" not in path), None)
