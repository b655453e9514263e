from turnfold.games.kuhn_poker import KuhnPoker


class ByCard(KuhnPoker):
    def groups(self, table):
        return {"card": table.cards}


cards = simulate(ByCard, 300, seed=1, workers=1).groups["card"]
assert cards["K"].rate > cards["Q"].rate > cards["J"].rate
