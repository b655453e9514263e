# file: poker.py
from turnfold.games.kuhn_poker import KuhnPoker


class Poker(KuhnPoker):
    name = "poker"
    renderer = "poker.js"
