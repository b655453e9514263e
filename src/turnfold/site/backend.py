"""What the site's worker calls: a real store in memory, whose bytes the browser keeps."""

import json

from turnfold.api import studies
from turnfold.api.catalog import Catalog
from turnfold.api.problems import log_fault, new_problem, problem_of, to_json
from turnfold.catalog import find_game
from turnfold.core.errors import StoreError
from turnfold.importing import import_object
from turnfold.site import routes
from turnfold.stores import Store
from turnfold.stores.queries import Queries
from turnfold.stores.schema import prepare
from turnfold.stores.sqlite import SQLite
from turnfold.stores.urls import MEMORY

_CACHED_MATCHES = 8


class Backend:
    def __init__(self, game: str, saved: bytes | None = None) -> None:
        """`game` is `module:object`, and `saved` is what `unsaved` gave last."""
        rules = find_game(import_object(game))
        self._catalog = Catalog([rules], {})
        self._database = SQLite(MEMORY, timeout=5)
        if saved:
            self._database.use(lambda connection: connection.deserialize(saved))
        prepare(self._database)
        self._store = Store(Queries(self._database), {rules.name: rules}, _CACHED_MATCHES)
        self._changes_saved = self._changes()

    def answer(self, request: str) -> tuple[int, bytes]:
        """The status and the body, for a `routes.Request` as JSON."""
        try:
            fields = json.loads(request)
            fields["body"] = fields["body"].encode()
            section, _, operation = fields["path"].partition("/")
            if section == "studies" and operation in studies.OPERATIONS:
                games = [*self._catalog.games.values()]
                status, text = studies.answer(operation, fields["body"], games)
                return status, text.encode()
            body = routes.answer(self._store, self._catalog, routes.Request(**fields))
        except Exception as error:
            log_fault(error, "a request")
            problem = problem_of(error)
            if isinstance(error, StoreError):  # With a 503, the client would try again for ever.
                problem = new_problem(500, error.code, str(error))
            elif problem["status"] == 500:
                problem["detail"] = "the game failed: the browser's console says why"
            return problem["status"], to_json(problem).encode()
        return 200, body if isinstance(body, bytes) else body.encode()

    def unsaved(self) -> bytes | None:
        """The whole database, if it has changed since the last call."""
        before, self._changes_saved = self._changes_saved, self._changes()
        if before == self._changes_saved:
            return None
        return bytes(self._database.use(lambda connection: connection.serialize()))

    def close(self) -> None:
        self._store.close()

    def _changes(self) -> int:
        return int(self._database.use(lambda connection: connection.total_changes))
