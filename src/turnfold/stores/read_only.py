"""Reading every match of a store, which is never made, upgraded or written to."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.stores.opening import existing_database
from turnfold.stores.queries import Queries
from turnfold.stores.rows import RowEncoder
from turnfold.stores.stored_match import StoredMatch
from turnfold.stores.times import optional_datetime

_IDS = "SELECT id FROM turnfold_matches WHERE id > ? AND id <= ? ORDER BY id LIMIT 200"


class ReadOnlyStore:
    """It keeps no match in memory, and holds no transaction between calls."""

    def __init__(self, url: str, games: Iterable[Game[Any]]) -> None:
        self._games = {game.name: game for game in games}
        self._queries = Queries(existing_database(url))

    def ids(self) -> Iterator[str]:
        """Of the matches that are there now, by age. Unlike a listing, no damaged row stops it."""
        after, last = "", self._queries.latest_id()
        while page := self._queries.database.read(_IDS, after, last):
            yield from (id for (id,) in page)
            after = page[-1][0]

    def read(self, id: str) -> tuple[Match[Any], datetime | None, datetime | None]:
        """The match, when it was created, and when it last changed."""
        stored = StoredMatch(self._queries, RowEncoder(), id, self._games)
        times = stored.state.created_at, stored.state.updated_at
        return stored.match, optional_datetime(times[0]), optional_datetime(times[1])

    def has(self, id: str) -> bool:
        return bool(self._queries.database.read("SELECT 1 FROM turnfold_matches WHERE id = ?", id))

    def close(self) -> None:
        self._queries.database.close()
