"""What a player can ask for. A card is named by its `id`."""

from attrs import frozen

from turnfold import Action
from turnfold.games.twisted_cryptids.cards import Flavor


@frozen
class KeepTrait(Action):
    card: str


@frozen
class StackSighting(Action):
    """Under the last one placed: each Stack is filled in turn, from the top down."""

    card: str


@frozen
class PlaceSpot(Action):
    spot: int
    site: int


@frozen
class Play(Action):
    card: str
    effect: int = 0
    """Which effect of an OR card."""


@frozen
class UsePower(Action):
    card: str
    """The one to discard."""


@frozen
class Pass(Action):
    pass


@frozen
class ChooseSite(Action):
    site: int


@frozen
class MoveHuman(Action):
    """From one Site to another. None is the Flavor's Rest Area."""

    flavor: Flavor
    source: int | None
    target: int | None


@frozen
class MoveSpot(Action):
    spot: int
    site: int


@frozen
class LeaveSpots(Action):
    """At Night: move no Spot."""


@frozen
class Discard(Action):
    card: str


@frozen
class KeepHand(Action):
    """At Night: discard no more, and draw."""
