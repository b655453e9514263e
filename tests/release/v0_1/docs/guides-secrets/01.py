from attrs import frozen

from turnfold import Card


@frozen(order=True)
class PlayingCard(Card):
    suit: str
    rank: int

    def __str__(self):
        return f"{self.rank} of {self.suit}"
