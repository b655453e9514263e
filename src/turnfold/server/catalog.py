"""The games that a server offers. A client can name one of these, and nothing else."""

import logging
from collections.abc import Iterable
from typing import Any

from turnfold.catalog import find_game, list_games
from turnfold.core.errors import SetupError, brief, suggestion
from turnfold.core.game import Game
from turnfold.core.options import options_data
from turnfold.core.wording import summary_of, title_of
from turnfold.web import renderer_source


class Catalog:
    def __init__(self, extra: Iterable[object]) -> None:
        self.games: dict[str, Game[Any]] = {}
        self.renderers: dict[str, str | None] = {}
        self.entries: dict[str, dict[str, Any]] = {}
        for name in list_games():
            try:
                self._add(find_game(name))
            except Exception as error:  # A broken plug-in breaks only itself.
                logging.getLogger("turnfold").warning("%s is not offered: %s", name, error)
        for game in extra:
            self._add(find_game(game))

    def game(self, name: str) -> Game[Any]:
        if name not in self.games:
            raise SetupError(f"unknown game {brief(name)}; {suggestion(name, self.games)}")
        return self.games[name]

    def _add(self, game: Game[Any]) -> None:
        source = renderer_source(game)
        self.entries[game.name] = {
            "name": game.name,
            "title": title_of(game),
            "summary": summary_of(game),
            "players": list(game.players),
            "options": options_data(game),
            "renderer": source is not None,
        }
        self.games[game.name] = game
        self.renderers[game.name] = source
