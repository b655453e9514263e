"""Saving, loading and auditing matches. docs/save-format.md specifies the formats."""

from turnfold.saves.files import dumps, load, loads, save
from turnfold.saves.reading import restore
from turnfold.saves.verification import verify

__all__ = ["dumps", "load", "loads", "restore", "save", "verify"]
