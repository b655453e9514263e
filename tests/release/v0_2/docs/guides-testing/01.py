from turnfold.games.kuhn_poker import Bet, Moved, Pass, Shown
from turnfold.testing import given

table = given("kuhn-poker", 2, outcomes={"deck": ["K", "J"]})
table.when(0, Bet()).then(Moved(0, "bet")).refuses(0, Bet())
table.when(1, Bet()).then(Moved(1, "call"), Shown)
assert table.result.scores == (2, -2)

given("kuhn-poker", 2).where(moves=["bet"]).when(1, Pass()).then_no(Shown)
