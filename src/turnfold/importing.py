"""Imports that can fail for a user: their own `module:object`, and what an extra provides."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from importlib import import_module
from typing import Any

from turnfold.core.errors import SetupError, TurnfoldError


def import_object(text: str) -> Any:
    """`module:object`, looked for in the current folder too."""
    module, _, name = text.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        return reduce(getattr, name.split("."), import_module(module.removesuffix(".py")))
    except TurnfoldError:
        raise
    except Exception as error:
        raise SetupError(f"cannot import {text}: {type(error).__name__}: {error}") from error


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Wrap the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise SetupError(
            f"this needs {error.name}: install turnfold with the extra, as turnfold[{extra}]"
        ) from None
