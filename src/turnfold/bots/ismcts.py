"""Information-set Monte Carlo tree search, with a tree for each seat.

An iteration deals the unseen cards, follows the trees, and then plays at random, to the end or
until the game offers an estimate of the result.

A seat's node stands for what that seat has seen since the search began, so no seat in the search
answers a sealed move or a card that it could not have seen.

A node with forms starts with their examples, and gains other values as it is visited, which is
known as progressive widening.
"""

import warnings
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, TypeAlias, cast

from turnfold.bots.nodes import Node
from turnfold.bots.outcome import DRAW, is_contested, lead, success
from turnfold.bots.rollouts import horizon_for, roll_out, roll_out_to_estimate
from turnfold.bots.uniform import stream_for
from turnfold.bots.widening import has_several_values, new_action
from turnfold.core.engine import Engine
from turnfold.core.errors import IllegalAction, SetupError
from turnfold.core.memo import lazy_property
from turnfold.core.observation import Observation
from turnfold.core.records import Action, Event, Result
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat
from turnfold.core.secrecy.redaction import Purpose, redact

BUDGET = 10_000
"""Simulated decisions for one move. Work is counted, not time, so a seeded bot is repeatable."""

_SAMPLE_COST, _ITERATION_COST = 7, 3
_KEPT_DEALS = 500

_Move: TypeAlias = tuple[Seat, Action, tuple[Event, ...]]


class IsmctsBot:
    """Searches until its budget is spent."""

    def __init__(self, seed: str, budget: int = BUDGET) -> None:
        self._seed = seed
        self._budget = budget

    def choose(self, observation: Observation[Any]) -> Action:
        rng = stream_for(self._seed, observation.seat, len(observation.log), observation.legal)
        if len(observation.legal) == 1 and not has_several_values(observation.forms):
            return observation.legal[0]
        try:
            observation.sample(0)
        except (NotImplementedError, SetupError) as error:
            warnings.warn(f"ismcts plays at random, since {error}", RuntimeWarning, stacklevel=1)
            return rng.choice(observation.legal)
        search = Search(observation, rng, horizon_for(self._budget))
        while search.work < self._budget:
            search.iterate()
        return search.best()


class Search:
    """The search for one move. A line that is not over after `horizon` decisions is a draw.

    Without `estimates`, every line is played out whatever the game's `estimate_result` says.
    """

    def __init__(
        self, observation: Observation[Any], rng: Rng, horizon: int, estimates: bool = True
    ) -> None:
        self.work = 0
        self._observation = observation
        self._rng = rng
        self._horizon = horizon
        self._key = rng.roll(1 << 32)
        self._root = Node(len(observation.legal))
        self._nodes: dict[object, Node] = {None: self._root}
        self._payoffs: dict[object, list[tuple[float, float]]] = {}
        self._deals: dict[int, Engine[Any]] = {}
        self._estimates = estimates
        self._is_contested = False
        self._lowest, self._highest = inf, -inf
        self._per_point = 0.0

    @lazy_property
    def _start(self) -> Engine[Any]:
        """The seat has the same choices in every sample."""
        return self._sample("start")

    def iterate(self) -> None:
        seat, root = self._observation.seat, self._root
        if self._observation.forms:
            self._widen(root, self._start, seat)
        self._play_out(root.select(self._rng, self._per_point))

    def play_out(self, action: Action, learners: Collection[Seat]) -> Result | None:
        """One iteration that starts with this action. None means that it was cut off.

        Only the `learners` learn from it. The other seats play as they have learnt to.
        """
        root, legal = self._root, self._observation.legal
        if action not in legal + root.added:
            root.add(action)
        return self._play_out((legal + root.added).index(action), learners)

    def teach(self, position: Engine[Any], action: Action, learners: Collection[Seat]) -> None:
        """An iteration from another position, where the action may not be on offer."""
        self.work += _SAMPLE_COST
        if action in position.legal(self._observation.seat) + self._root.added:
            with suppress(IllegalAction):
                self._finish(position, action, self._rng, [], learners)

    def _play_out(self, choice: int, learners: Collection[Seat] | None = None) -> Result | None:
        """The nth try of every action gets the same deal and the same chance, which cancel out."""
        seat, root = self._observation.seat, self._root
        if (deal := self._deals.get(nth := root.visits[choice])) is None:
            self._deals.pop(nth - _KEPT_DEALS, None)
            deal = self._deals[nth] = self._sample(f"{self._key}/{nth}")
            self.work += _SAMPLE_COST
        action = (deal.legal(seat) + root.added)[choice]
        chance = Rng(f"{self._key}/{nth}", 0, "rollout")
        return self._finish(deal.copy(), action, chance, [(root, seat, choice)], learners)

    def _finish(
        self,
        position: Engine[Any],
        action: Action,
        chance: Rng,
        path: list[tuple[Node, Seat, int]],
        learners: Collection[Seat] | None,
    ) -> Result | None:
        """Returns the result that is learnt from, which may be the game's estimate."""
        descended = self._descend(position, action, chance, path, learners)
        limit = self._horizon - descended
        if self._estimates and "estimate_result" in position.spec.hooks:
            rolled, result = roll_out_to_estimate(position, chance, limit)
        else:
            rolled, result = roll_out(position, chance, limit), position.result
        self.work += descended + rolled + _ITERATION_COST
        self._backpropagate(path, result)
        return result

    def best(self) -> Action:
        """The action that was tried most, or of several, the one that did best."""
        root = self._root
        ranks = {
            action: (root.visits[at], root.successes[at] + root.points[at] * self._per_point)
            for at, action in enumerate(self._observation.legal + root.added)
        }
        return max(self._rng.shuffled(ranks), key=ranks.__getitem__)

    def _sample(self, seed: str) -> Engine[Any]:
        return cast("Engine[Any]", self._observation.sample(seed))

    def _descend(
        self,
        position: Engine[Any],
        action: Action,
        chance: Rng,
        path: list[tuple[Node, Seat, int]],
        learners: Collection[Seat] | None,
    ) -> int:
        """Play the action, and on through the trees until a new node has been added."""
        node, seat = self._root, self._observation.seat
        moves: list[_Move] = [(seat, action, position.play(seat, action))]
        latest: dict[Seat, tuple[Node | None, int]] = {seat: (node, 0)}
        is_new, has_forms = False, position.spec.has_forms
        while not is_new and (seats := position.to_act) and len(moves) < self._horizon:
            seat = seats[0] if len(seats) == 1 else chance.choice(seats)
            legal, forms = position.legal(seat), position.forms(seat) if has_forms else ()
            action = legal[0]
            if len(legal) > 1 or (forms and has_several_values(forms)):
                parent, since = latest.get(seat, (None, 0))
                # Another seat's hand changes with the deal, and its legal actions reveal it.
                seen = [_as_seen(move, seat) for move in moves[since:]]
                key = (parent, seat, legal, forms, *seen)
                known = self._nodes.get(key)
                learns = learners is None or seat in learners
                is_new = known is None and (learns or not learners)
                node = known or self._nodes.setdefault(key, Node(len(legal)))
                if forms and learns:
                    self._widen(node, position, seat)
                choice = node.select(self._rng, self._per_point) if learns else node.usual(chance)
                action = (legal + node.added)[choice]
                if choice >= len(legal) and _is_refused(position, seat, action):
                    # It was added in another deal, where the seat held other cards.
                    choice = chance.choice(range(len(legal)))
                    action = legal[choice]
                if learns:
                    path.append((node, seat, choice))
                latest[seat] = node, len(moves)
            moves.append((seat, action, position.play(seat, action)))
        return len(moves)

    def _widen(self, node: Node, position: Engine[Any], seat: Seat) -> None:
        """Once all of its actions are tried, a node gains about the square root of its visits."""
        if node.untried or node.total < (node.widenings + 1) ** 2:
            return
        node.widenings += 1
        tried = position.legal(seat) + node.added
        means = {action: node.mean(at, self._per_point) for at, action in enumerate(tried)}
        is_refused = partial(_is_refused, position, seat)
        if (action := new_action(position.forms(seat), means, is_refused, self._rng)) is not None:
            node.add(action)

    def _backpropagate(self, path: list[tuple[Node, Seat, int]], result: Result | None) -> None:
        payoffs = None if result is None else self._payoffs_of(result)
        for node, seat, choice in path:
            successes, points = payoffs[seat] if payoffs else (DRAW, 0.0)
            node.total += 1
            node.visits[choice] += 1
            node.successes[choice] += successes
            node.points[choice] += points

    def _payoffs_of(self, result: Result) -> list[tuple[float, float]]:
        """Each seat's success and points."""
        key = result.scores, result.winners
        if (payoffs := self._payoffs.get(key)) is None:
            if not self._is_contested and is_contested(result):
                self._start_counting_leads()
            payoffs = self._payoffs[key] = [
                (success(result, seat), self._points(result, seat))
                for seat in range(len(result.scores))
            ]
        return payoffs

    def _points(self, result: Result, seat: Seat) -> float:
        """The seat's lead, or with nobody to beat, its score. Their whole range is worth a win."""
        points = lead(result, seat) if self._is_contested else result.scores[seat]
        if not self._lowest <= points <= self._highest:
            self._lowest, self._highest = min(self._lowest, points), max(self._highest, points)
            self._per_point = 1 / (self._highest - self._lowest or inf)
        return points

    def _start_counting_leads(self) -> None:
        """The results so far were ties, and their scores say nothing of who is ahead."""
        self._is_contested = True
        self._payoffs.clear()
        self._lowest, self._highest = inf, -inf
        for node in self._nodes.values():
            node.points = [0.0] * len(node.points)


def _is_refused(position: Engine[Any], seat: Seat, action: Action) -> bool:
    return bool(position.game.why_not(position.live_state, seat, action))


def _as_seen(move: _Move, viewer: Seat) -> object:
    seat, action, events = move
    return action if seat == viewer else seat, redact(events, viewer, Purpose.LOG)
