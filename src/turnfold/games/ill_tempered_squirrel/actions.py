"""What a player can ask for. A turn is a `Play`, and then whatever that card needs to know."""

from attrs import frozen

from turnfold import Action, Seat
from turnfold.games.ill_tempered_squirrel.cards import Kind


@frozen
class Play(Action):
    card: str
    """The id of a card in hand."""


@frozen
class Put(Action):
    """The movie that gets the card just played."""

    movie: Seat


@frozen
class Choose(Action):
    """The card on a movie that an Event acts on."""

    movie: Seat
    kind: Kind


@frozen
class Send(Action):
    """The movie that the chosen Element is swapped with, or moved to."""

    movie: Seat


@frozen
class Trade(Action):
    """The hand to trade a random card with."""

    target: Seat
