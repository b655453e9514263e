"""Programs that some tests need. Without one they are left out, and say so; in CI they fail."""

import os

import pytest

from tests.programs import find


def require(name):
    """The path of a program: "initdb", "pg_ctl", "chromium", "node", "npm", "python3.12"..."""
    if path := find(name):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed, and CI leaves nothing out")
    return pytest.skip(f"{name} is not installed")
