"""The docs that quote the code stay equal to it."""

import inspect

import pytest

from tests.authoring.pages import ROOT, blocks, tutorial_source
from turnfold.games import kuhn_poker

QUOTING = ["reference/randomness.md", "guides/flow.md", "guides/secrets.md", "guides/undo.md"]


def test_the_tutorial_builds_the_shipped_file():
    assert tutorial_source() == inspect.getsource(kuhn_poker)


@pytest.mark.parametrize("page", QUOTING)
def test_quoted_code_is_that_of_its_source(page):
    assert blocks(page, "py")
    for block in blocks(page, "py"):
        heading, _, code = block.partition("\n")
        assert code in (ROOT / heading.removeprefix("# ")).read_text("utf-8")
