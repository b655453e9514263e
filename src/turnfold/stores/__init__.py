"""Live matches in SQLite or PostgreSQL. docs/guides/stores.md is the guide."""

from turnfold.stores.feed import FeedRecord
from turnfold.stores.listing import Summary
from turnfold.stores.opening import open_store
from turnfold.stores.room import Room
from turnfold.stores.seating import Occupant
from turnfold.stores.store import Store

__all__ = ["FeedRecord", "Occupant", "Room", "Store", "Summary", "open_store"]
