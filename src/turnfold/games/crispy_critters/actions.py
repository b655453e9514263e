"""What a player can ask for."""

from attrs import frozen

from turnfold import Action, Seat
from turnfold.games.crispy_critters.cards import Critter


@frozen
class Play(Action):
    critter: Critter
    count: int
    partners: int = 0
    """How many of the other raiding type come too. A later question would give the hand away."""


@frozen
class Reveal(Action):
    """Armourdillo: risk another card."""


@frozen
class Stop(Action):
    """Armourdillo: keep what has been revealed."""


@frozen
class Name(Action):
    """Bardger."""

    critter: Critter


@frozen
class Take(Action):
    """Chipmonk."""

    target: Seat


@frozen
class Charm(Action):
    """Sorcerhare."""

    target: Seat
    critter: Critter
