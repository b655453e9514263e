"""A page of today's docs often has the very examples that a release's had. One run tests both."""

import os
from hashlib import sha256

import pytest

from tests.sizes import FULL_SIZE


@pytest.fixture
def unless_passed(tmp_path_factory):
    """Calls a test of these blocks, unless equal ones have passed in this run, in any worker."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent

    def call(test, blocks):
        program = [part for block in blocks for part in _what_runs(*block)]
        marker = folder / f"passed-{sha256(repr(program).encode()).hexdigest()}"
        if FULL_SIZE or not marker.exists():
            test()
            marker.touch()

    return call


def _what_runs(language, text):
    if language == "console":
        return [line for line in text.splitlines() if line.startswith("$ turnfold")]
    return [(language, text)] if language == "python" or text.startswith("# file: ") else []
