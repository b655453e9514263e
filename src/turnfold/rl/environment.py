"""The environment. An episode is an ordinary match, and an agent is a seat."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from turnfold.bots.outcome import success
from turnfold.catalog import find_game
from turnfold.core.codec.plain import as_int
from turnfold.core.errors import IllegalAction, NotFound, SetupError, brief, listing
from turnfold.core.game import Game
from turnfold.core.header import read_players
from turnfold.core.match import Match
from turnfold.core.options import configure, read_count
from turnfold.core.records import Action
from turnfold.core.rng import seed_text
from turnfold.core.seats import SPECTATOR, Seat
from turnfold.rl.decision import Decision
from turnfold.rl.drafts import Draft
from turnfold.rl.features import features
from turnfold.rl.layout import layout_of
from turnfold.start import new

_RENDER_MODES = ("ansi", "human")
_NO_EPISODE = "there is no episode yet: call reset() first"
_LARGEST = 2**24  # Beyond this, a float32 skips whole numbers.


class Environment(AECEnv):  # type: ignore[misc]
    """A PettingZoo AEC environment, in which seat N is the agent `player_N`.

    - `game`: a name, a class or an instance.
    - `players`: the player count. By default, the fewest that the game allows.
    - `options`: the game's options, which are fixed for every episode.
    - `reward`: the only reward comes at the end. With `"win"`, the winners share 1, each loser gets
      -1, and all get 0 if nobody wins. With `"score"`, each seat gets its score, which suits poker,
      but not a game that the lowest score wins.
    - `max_steps`: an episode that is not over after this many steps of its match is truncated, with
      no reward.
    - `render_mode`: with `"ansi"`, `render` returns the table as a spectator sees it. With
      `"human"`, the table is printed after each move.
    """

    def __init__(
        self,
        game: str | Game[Any] | type[Game[Any]],
        players: int | None = None,
        *,
        options: Mapping[str, Any] | None = None,
        reward: Literal["win", "score"] = "win",
        max_steps: int = 10_000,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        super().__init__()
        if reward not in ("win", "score"):
            raise SetupError(f"unknown reward {brief(reward)} (choices: win, score)")
        if render_mode not in (*_RENDER_MODES, None):
            raise SetupError(f"unknown render_mode {brief(render_mode)} (choices: ansi, human)")
        max_steps = read_count("max_steps", max_steps)
        self._game = rules = configure(find_game(game), {} if options is None else options)
        self._names = read_players(rules, min(rules.players) if players is None else players)
        self._numbering, self._columns = layout_of(rules, len(self._names))
        self._reward = reward
        self._max_steps = max_steps
        self._match: Match[Any] | None = None
        self._seed: str | None = None
        self._episode = self._page = 0
        self._decisions: dict[Seat, Decision] = {}
        self.render_mode = render_mode
        self.metadata = {
            "name": rules.name,
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.action_names = self._numbering.names
        """A name for each action's number."""
        self.observation_names = self._columns.names
        """A name for each column of an observation."""
        self.possible_agents = [f"player_{seat}" for seat in range(len(self._names))]
        self.action_spaces = {
            agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}

    @property
    def match(self) -> Match[Any]:
        """This episode's match. It holds every secret, so keep it from the agents."""
        if self._match is None:
            raise SetupError(_NO_EPISODE)
        return self._match

    def observation_space(self, agent: str) -> Any:
        """The space of the agent's observations, which `observe` describes."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """A `Discrete` space, with a number for each of `action_names`."""
        return self.action_spaces[agent]

    def reset(self, seed: Any = None, options: object = None) -> None:
        """Start a match. A `seed` also fixes the later episodes, and `options` is ignored."""
        if seed is not None:
            self._seed = seed = seed_text(seed)
            self._episode = 0
        elif self._seed is not None:
            self._episode += 1
            seed = f"{self._seed}#{self._episode}"
        self._match = new(self._game, self._names, seed=seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on(after=-1)

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's `"observation"`, of `float32`, and `"action_mask"`, of `int8`, in a dict.

        Seats keep their numbers, and the first columns say which is the agent's own. The values in
        its view become columns as follows.

        - A number or a `bool`: its value, unscaled.
        - A card, enum, text, `Seat`, `None` or hidden marker: a column of 1 or 0 for each value.
        - A `Hand`: its length, and the count of each card.
        - A `Pile`: the same, and each of its top eight cards.
        - A list of cards: the length and counts, and the eight cards at each end.
        - Any other list, dict or record: the columns of each item.
        """
        seat = self._seat(agent)
        found = features(self.match.view(seat))
        if draft := self._decision(seat).draft:
            found |= draft.features()
        columns, amounts = zip(*self._columns.numbers(found, seat), strict=True)
        sums = np.bincount(columns, np.array(amounts, float), len(self.observation_names))
        observation = sums.clip(-_LARGEST, _LARGEST).astype(np.float32)
        mask = np.zeros(len(self.action_names), np.int8)
        mask[list(self._offered(agent))] = 1
        return {"observation": observation, "action_mask": mask}

    def legal(self, agent: str) -> dict[int, Action | None]:
        """The action that each number in the agent's mask plays, or None if it plays none yet."""
        offered = self._offered(agent).items()
        return {number: it if isinstance(it, Action) else None for number, it in offered}

    def step(self, action: Any) -> None:
        """Play the selected agent's action, given as its number, or `None` once the agent is done.

        A number outside the mask raises `IllegalAction` and changes nothing.
        """
        agent = self._selected()
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        offered, number = self._offered(agent), as_int(action)
        if type(number) is not int or number not in offered:
            raise IllegalAction(
                f"{agent} cannot play {brief(action)} now (choices: {listing(sorted(offered))})"
            )
        if (chosen := offered[number]) is None:
            self._page += 1
            self._end_if(is_cut_short=self._page >= self._max_steps)
        elif isinstance(chosen, Draft):
            self._decision(self._seat(agent)).continue_with(chosen)
            self._page = 0
        else:
            self.play(chosen)

    def play(self, action: Action | Mapping[str, Any]) -> None:
        """Make the selected agent's whole move from an action or its data, in place of `step`."""
        agent = self._selected()
        if self.terminations[agent] or self.truncations[agent]:
            raise IllegalAction(f"the episode is over for {agent}: call step(None)")
        self.match.play(self._seat(agent), action)
        self._move_on(after=self._seat(agent))

    def render(self) -> str | None:
        """The table as a spectator sees it: returned for "ansi", and printed for "human"."""
        if self.render_mode is None:
            return None
        lines = self._game.draw(self.match.view(SPECTATOR), SPECTATOR, self.match.names)
        text = "\n".join(lines)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release. PettingZoo asks for this wherever there is a `render`."""

    def _selected(self) -> str:
        if self._match is None:
            raise SetupError(_NO_EPISODE)
        if not self.agents:
            raise IllegalAction("the episode is over: call reset()")
        return self.agent_selection

    def _decision(self, seat: Seat) -> Decision:
        match, decision = self.match, self._decisions.get(seat)
        if decision is None or decision.revision != match.revision:
            decision = self._decisions[seat] = Decision(match, seat)
        return decision

    def _offered(self, agent: str) -> dict[int, Action | Draft | None]:
        """What comes of each number in the agent's mask. None turns the page."""
        choices = self._decision(self._seat(agent)).choices
        page = self._page if agent == self.agent_selection else 0
        numbered = self._numbering.offer(choices, page)
        return {number: None if it is None else choices[it] for number, it in numbered.items()}

    def _move_on(self, after: Seat) -> None:
        """Where several seats are to act, they take turns round the table."""
        seats, result = self.match.to_act, self.match.result
        following = min(seats, key=lambda seat: (seat <= after, seat), default=0)
        self.agent_selection = self.possible_agents[following]
        self._page, self._decisions = 0, {}
        self._end_if(is_cut_short=result is None and len(self.match.steps) > self._max_steps)
        if result is not None:
            for seat, agent in enumerate(self.possible_agents):
                win = 2 * success(result, seat) - 1
                self.rewards[agent] = win if self._reward == "win" else float(result.scores[seat])
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _end_if(self, is_cut_short: bool) -> None:
        self.terminations = dict.fromkeys(self.agents, self.match.result is not None)
        self.truncations = dict.fromkeys(self.agents, is_cut_short)

    def _seat(self, agent: str) -> Seat:
        if agent not in self.possible_agents:
            choices = listing(self.possible_agents)
            raise NotFound(f"there is no agent {brief(agent)} (choices: {choices})")
        return self.possible_agents.index(agent)

    def _new_space(self) -> Any:
        observation = spaces.Box(-_LARGEST, _LARGEST, (len(self.observation_names),), np.float32)
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})
