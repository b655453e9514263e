"""Unicorn Frenzy, the mini-expansion. It knows the base game, which knows nothing of it."""

from turnfold.games.twisted_cryptids.unicorn_frenzy import rules, words
from turnfold.games.twisted_cryptids.unicorn_frenzy.cards import CHAOS_DECK
from turnfold.games.twisted_cryptids.unicorn_frenzy.rules import Unicorn

__all__ = ["CHAOS_DECK", "Unicorn", "rules", "words"]
