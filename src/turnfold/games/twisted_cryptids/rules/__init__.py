"""The rules, in the rulebook's order: `setup`, `moving`, `rounds` with its phases, `scoring`.

Each rule that may have to wait for a player is a task on the table's `agenda`.
"""

from turnfold.games.twisted_cryptids.rules.agenda import decide, legal, to_act
from turnfold.games.twisted_cryptids.rules.scoring import result
from turnfold.games.twisted_cryptids.rules.setup import empty, set_up

__all__ = ["decide", "empty", "legal", "result", "set_up", "to_act"]
