"""A game's data as types for other languages. docs/guides/front-ends.md describes them."""

from turnfold.schemas.deriving import json_schema
from turnfold.schemas.translating import typescript

__all__ = ["json_schema", "typescript"]
