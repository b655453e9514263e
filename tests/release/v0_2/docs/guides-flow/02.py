import turnfold
from turnfold.examples.deck_builder import DeckBuilder, Say

match = turnfold.new(DeckBuilder, 2, seed=1)
assert match.to_act == (0,)
step = match.play(1, Say("Take your time."))
assert match.is_optional(step) and match.last_decision(1) is None
