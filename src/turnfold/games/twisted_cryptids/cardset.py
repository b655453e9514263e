"""The map and the cards as an option, which an owner of the box may replace."""

from attrs import frozen

from turnfold.games.twisted_cryptids import checks
from turnfold.games.twisted_cryptids.entries import Entries


@frozen
class Cards(Entries):
    def check(self) -> None:
        checks.check(self)

    def check_enough_for(self, players: int) -> None:
        checks.check_enough(self, players)
