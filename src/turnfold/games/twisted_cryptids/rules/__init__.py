"""The rules, in the rulebook's order: `setup`, `moving`, `rounds` with its phases, `scoring`.

A question with nothing to decide is not asked, wherever everyone can tell that.
"""

from turnfold.games.twisted_cryptids.rules.scoring import result
from turnfold.games.twisted_cryptids.rules.setup import empty, set_up

__all__ = ["empty", "result", "set_up"]
