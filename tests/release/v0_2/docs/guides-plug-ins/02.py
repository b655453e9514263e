import turnfold
from turnfold.games.kuhn_poker import KuhnPoker

turnfold.save(turnfold.new(KuhnPoker, 2), "hand.turnfold")
assert turnfold.load("hand.turnfold", game=KuhnPoker).to_act == (0,)
