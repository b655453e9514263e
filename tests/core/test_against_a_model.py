"""A match, under any mix of changes, is the match that its actions give when played afresh."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import turnfold
from tests.core.games import Tiles
from turnfold import HOST, SPECTATOR, to_data

picks = st.integers(0, 1000)
GAMES = [(Tiles, {"rounds": 40, "together": True}), ("crispy-critters", {})]


class MatchAndModel(RuleBasedStateMachine):
    """The model is two plain lists of moves: those played, and those that redo brings back."""

    @initialize(game=st.sampled_from(GAMES), seed=picks)
    def start(self, game, seed):
        self.fresh = lambda: turnfold.new(game[0], 3, seed=seed, options=game[1])
        self.played, self.undone = [], []
        self.adopt(self.fresh())

    def adopt(self, match):
        self.match, self.revision, self.heard = match, match.revision, list(match.log(1))
        match.subscribe(self.hear, 1)

    def hear(self, revision, keep, steps):
        assert revision > self.revision
        self.revision, self.heard[keep:] = revision, steps

    @rule(picks=st.lists(picks, min_size=1, max_size=3), times=st.sampled_from([1, 15]))
    def play(self, picks, times):
        for pick in picks * times:
            if to_act := self.match.to_act:
                seat = to_act[pick % len(to_act)]
                legal = self.match.legal(seat)
                self.played.append((seat, legal[pick % len(legal)]))
                self.undone.clear()
                self.match.play(*self.played[-1], revision=self.revision)

    @rule(times=st.sampled_from([1, 2, 35]))
    def undo(self, times):
        for _ in range(min(times, len(self.played))):
            self.match.undo()
            self.undone.append(self.played.pop())

    @precondition(lambda self: self.undone)
    @rule(times=st.sampled_from([1, 35]))
    def redo(self, times):
        for _ in range(min(times, len(self.undone))):
            self.match.redo()
            self.played.append(self.undone.pop())

    @precondition(lambda self: self.played and self.match.can_take_back(self.played[-1][0]))
    @rule()
    def take_back(self):
        self.match.take_back(self.played[-1][0])
        self.undone.append(self.played.pop())

    @rule(pick=picks)
    def branch(self, pick):
        index = pick % len(self.match.steps)
        self.played, self.undone = self.played[:index], []
        self.adopt(self.match.at(index))

    @rule(format=st.sampled_from(["binary", "json"]))
    def save_and_load(self, format):
        self.adopt(turnfold.loads(turnfold.dumps(self.match, format), game=self.match.game))

    @rule()
    def restore(self):
        header, steps = to_data(self.match.header), to_data(self.match.steps)
        self.undone.clear()
        self.adopt(turnfold.restore(header, steps, revision=self.revision, game=self.match.game))

    @invariant()
    def equals_an_uninterrupted_match(self):
        match, model = self.match, self.fresh()
        for move in self.played:
            model.play(*move)
        assert (match.steps, match.to_act, match.result) == (
            model.steps,
            model.to_act,
            model.result,
        )
        assert self.heard == list(model.log(1)) == list(match.log(1))
        for viewer in (HOST, SPECTATOR, 1):
            assert match.view(viewer) == model.view(viewer)
        assert [match.legal(seat) for seat in range(3)] == [model.legal(seat) for seat in range(3)]


TestMatchAndModel = MatchAndModel.TestCase
TestMatchAndModel.settings = settings(max_examples=25, stateful_step_count=15)
