"""Saving, loading and auditing matches. docs/save-format.md specifies the formats."""

from turnfold.saves.audit import verify
from turnfold.saves.files import dumps, load, loads, save
from turnfold.saves.reading import restore

__all__ = ["dumps", "load", "loads", "restore", "save", "verify"]
