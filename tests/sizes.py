"""How much the long tests do. CI runs them at both sizes, and they assert the same at each."""

import os

FULL_SIZE = os.environ.get("TURNFOLD_FULL_SIZE") == "1"


def size(usual, *, full):
    return full if FULL_SIZE else usual
