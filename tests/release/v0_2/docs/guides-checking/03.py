import turnfold
from turnfold.testing import check_match, check_moves, play_out

moves = [(0, {"type": "pass"}), (1, {"type": "bet"}), (0, {"type": "bet"})]
check_moves("kuhn-poker", 2, seed=0, moves=moves, outcomes={"deck": ["J", "K"]})

check_match(play_out(turnfold.new("kuhn-poker", 2, seed=1)))
