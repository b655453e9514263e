import turnfold
from turnfold.testing import play_out, random_play

for match in random_play(turnfold.new("kuhn-poker", 2, seed=1)):
    assert match.state.cards[0] != match.state.cards[1]
