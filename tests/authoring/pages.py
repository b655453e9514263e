"""The docs, as their tests read them."""

from pathlib import Path

from tests.test_docs import blocks_of

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


def blocks(page, language):
    return [text for _, its, text in blocks_of(DOCS / page) if its == language]


def tutorial_source():
    """The file that a reader has after typing in each block."""
    pieces = blocks("tutorial.md", "py")
    return "".join(("\n" if piece[0] == " " else "\n\n") + piece for piece in pieces).lstrip()
