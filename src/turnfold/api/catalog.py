"""The games and bots that a server offers. A client can name one of these, and nothing else."""

import logging
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from turnfold import bots
from turnfold.bots.lookup import maker_from, maker_of
from turnfold.catalog import find_game, list_games
from turnfold.core.codec.plain import as_json_int
from turnfold.core.errors import SetupError, brief, suggestion
from turnfold.core.game import Game
from turnfold.core.options import options_data
from turnfold.core.seats import Seat, read_seat
from turnfold.core.wording import summary_of, title_of
from turnfold.stores.occupants import read_bot
from turnfold.web import renderer_source
from turnfold.web.explanations import rules_data
from turnfold.web.option_choices import option_choices
from turnfold.web.view_shape import view_shape


class Catalog:
    def __init__(self, extra: Iterable[object], own_bots: Mapping[str, object]) -> None:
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
        if not isinstance(own_bots, Mapping):
            raise SetupError(f"bots maps a name to a bot, and cannot be {brief(own_bots)}")
        self.bots: dict[str, str | Callable[[str], bots.Bot]] = {name: name for name in bots.NAMES}
        """By name: what `bots.get` takes, or a function from a seed to a bot."""
        for name, bot in own_bots.items():
            maker = maker_of(bot) if isinstance(bot, str) else maker_from(bot, name, {})
            maker("0")
            self.bots[read_bot(name)] = bot if isinstance(bot, str) else maker

    def game(self, name: str) -> Game[Any]:
        if name not in self.games:
            raise SetupError(f"unknown game {brief(name)}; {suggestion(name, self.games)}")
        return self.games[name]

    def bot(self, name: Any) -> str | Callable[[str], bots.Bot]:
        """`bots.get` would also take a module or a budget, which no client or database may name."""
        if not isinstance(name, str) or name not in self.bots:
            raise SetupError(f"unknown bot {brief(name)}; {suggestion(name, self.bots)}")
        return self.bots[name]

    def bots_by_seat(self, players: int, wanted: list[Any] | dict[str, Any]) -> dict[Seat, str]:
        """From what a client asked for: a list of seats, or names by seat."""
        if isinstance(wanted, list):
            pairs = [(as_json_int(seat), bots.OPPONENT) for seat in wanted]
        else:
            seats = {str(seat): seat for seat in range(players)}
            pairs = [(seats.get(key, key), name) for key, name in wanted.items()]
        for seat, name in pairs:
            read_seat(seat, players, SetupError)
            self.bot(name)
        return dict(pairs)

    def _add(self, game: Game[Any]) -> None:
        source = renderer_source(game)
        self.entries[game.name] = {
            "name": game.name,
            "title": title_of(game),
            "summary": summary_of(game),
            "players": list(game.players),
            "options": options_data(game),
            "choices": option_choices(game),
            "how_to_play": rules_data(game),
            "renderer": source is not None,
            "shape": view_shape(game),
        }
        self.games[game.name] = game
        self.renderers[game.name] = source
