# file: timid.py
from turnfold.games.kuhn_poker import KuhnPoker, Pass


class Timid(KuhnPoker):
    def legal(self, table, seat):
        return [Pass()] if table.cards[1 - seat] == "K" else super().legal(table, seat)
