import turnfold
from kuhn_poker import Bet, KuhnPoker, Pass

match = turnfold.new(KuhnPoker, ["Ann", "Bo"], outcomes={"deck": ["K", "J"]})
assert match.state.cards == ["K", "J"]
assert match.view(1).cards == [turnfold.Hidden(), "J"]

match.play(0, Pass())
match.take_back(0)  # Allowed, since passing revealed nothing to Ann.
match.play(0, Bet())
assert [match.label(action) for action in match.legal(1)] == ["Fold", "Call"]

step = match.play(1, Bet())
assert match.narrate(step)[:2] == ["Bo calls.", "Ann shows K, and Bo shows J."]
assert match.result.scores == (2, -2)
