"""Saving, loading and auditing matches. docs/reference/save-format.md specifies the formats."""

from turnfold.saves.files import dumps, load, load_study, loads, loads_study, save
from turnfold.saves.reading import restore
from turnfold.saves.verification import verify

__all__ = ["dumps", "load", "load_study", "loads", "loads_study", "restore", "save", "verify"]
