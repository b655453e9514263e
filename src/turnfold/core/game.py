"""What an author writes: the rules, and if they wish, the words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from attrs import frozen

from turnfold.core import wording
from turnfold.core.codec.copying import copy_value
from turnfold.core.records import Action, Event, Result, Step
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat, Viewer

S = TypeVar("S")

Place: TypeAlias = tuple[Any, ...]
"""A path into the state, such as `("hands", 2)`."""

Upgrade: TypeAlias = Callable[[dict[str, Any]], Iterable[dict[str, Any]]]


@frozen
class NoOptions:
    pass


class Game(Generic[S]):
    """The rules of a game whose state is an `S`. Subclass it as `Game[Table]`.

    A game keeps nothing about a match on itself, except the `options` that the engine puts there.
    """

    name: ClassVar[str]
    """How saves and commands refer to the game, such as "kuhn-poker"."""

    title: ClassVar[str] = ""
    """Its name for people, if that is more than `name` with capitals."""

    players: ClassVar[Sequence[int]]
    """The player counts that it allows."""

    options: Any = NoOptions()
    """In the class, a frozen record of the defaults. In a match, that match's options."""

    parts: ClassVar[Sequence[ModuleType | type[Action] | type[Event]]] = ()
    """Its actions and events, or the modules that hold them. By default, the game's own module."""

    version: ClassVar[int] = 1
    """Raise this whenever the rules or the form of an event change."""

    upgrades: ClassVar[Mapping[int, Upgrade]] = {}
    """`upgrades[n]` turns the data of one action or event of version n into that of n + 1."""

    draws: ClassVar[Sequence[str]] = ()
    """The names of its random draws. If they are listed, `outcomes` may use no others."""

    renderer: ClassVar[str | None] = None
    """A JavaScript file beside the game's module, which draws it on the web table."""

    # The rules. Every game has these six.

    def empty(self, players: int) -> S:
        """The table before setup. Everyone sees it. Raise `SetupError` if it cannot be laid."""
        raise NotImplementedError

    def setup(self, state: S, rng: Rng, /) -> Iterable[Event]:
        """The events of step 0."""
        raise NotImplementedError

    def to_act(self, state: S, /) -> Iterable[Seat]:
        """Who may act now. The match is over when nobody may."""
        raise NotImplementedError

    def legal(self, state: S, seat: Seat, /) -> Iterable[Action]:
        """What a seat that is to act may do."""
        raise NotImplementedError

    def decide(self, state: S, seat: Seat, action: Action, rng: Rng, /) -> Iterable[Event]:
        """Yield what comes of a legal action. Each event is folded before this resumes."""
        raise NotImplementedError

    def result(self, state: S, /) -> Result:
        """The scores and winners, once nobody is to act."""
        raise NotImplementedError

    # The words. These are given views and redacted events, so they have no secret to tell.

    def label(self, view: S, action: Action, names: Sequence[str], /) -> str:
        """Words for an action's button. The view is a spectator's."""
        return wording.describe(action, names)

    def narrate(self, event: Event, names: Sequence[str], /) -> str | None:
        """A sentence for an event, or None to pass over it."""
        return wording.describe(event, names) + "."

    def draw(self, view: S, viewer: Viewer, names: Sequence[str], /) -> Iterable[str]:
        """The table as lines of text."""
        return wording.outline(view, names)

    def how_to_play(self) -> Mapping[str, Sequence[str]]:
        """The rules for a newcomer, as paragraphs of plain text by heading.

        They may depend on `options`. By default they are the paragraphs of the class's docstring.
        """
        paragraphs = wording.paragraphs_of(self)
        return {"About the game": paragraphs} if paragraphs else {}

    def describe_progress(self, view: S, names: Sequence[str], /) -> str | None:
        """How far the match has gone, such as "Round 2 of 5". At its end, what decided it."""
        return None

    def why_not(self, view: S, seat: Seat, action: Action, /) -> str | None:
        """Which rule an illegal action breaks. The view is that seat's.

        It is also asked about each action that fits a form, and a reason refuses it. There it may
        get the true state, as `legal` does, and must read only what the seat has seen.
        """
        return None

    # Finer points, which most games leave alone.

    def optional_actions(self, state: S, seat: Seat, /) -> Iterable[Action]:
        """What a seat may do though nobody waits for it. `decide` gets these as it does others."""
        return ()

    def allows_take_back(self, view: S, step: Step, /) -> bool:
        """Forbid a take-back that leaks nothing. The view is the seat's, before the step."""
        return True

    def moves_compete(self, view: S, /) -> bool:
        """Whether the seats that are to act race for the same things. The view is a spectator's.

        If they do, a move that was chosen before another seat's is a `Conflict`.
        """
        return False

    def result_on_resigning(self, state: S, seat: Seat, /) -> Result | None:
        """How the match ends when this seat resigns. None means scores of 0, and the others win."""
        return None

    def unseen(self, view: S, /) -> Iterable[Any] | Mapping[Place, Iterable[Any]] | None:
        """The cards that may lie in this view's hidden places.

        None means every card that setup leaves in the state, less those in sight. A mapping gives
        a pool for each place, such as `("players", 0)`, which the hidden places within it share.
        The innermost pool counts, and the place `()` covers all the rest.
        """
        return None

    def fits(self, place: Place, card: Any, /) -> bool:
        """Whether a card could be in a hidden place, given that its type and its back suit."""
        return True

    def could_be(self, view: S, place: Place, card: Any, /) -> bool:
        """`fits`, given what the view says: a clue, or a suit that was not followed.

        The place is that of one card, so in a list or a `Pile` it ends with the position, as in
        `("deck", 0)`. A `Hand` has no positions, and the answer holds for all its hidden cards.
        """
        return True

    def fill_secrets(self, view: S, rng: Rng, /) -> S:
        """A whole state that fits the view, for secrets that cannot be guessed one at a time.

        The view, a seat's or a spectator's, is a copy: fill it in and return it. Any cards that
        are left hidden are dealt afterwards.
        """
        raise NotImplementedError

    def guess(self, view: S, place: Place, rng: Rng, /) -> Any:
        """A possible value for a hidden place that holds no card, such as a sealed bid."""
        raise NotImplementedError(
            f"{self.name} hides something other than a card at {place}: "
            "give the game a guess(view, place, rng) that returns a value it could have"
        )

    def groups(self, state: S, /) -> Mapping[str, Sequence[str]]:
        """Other ways to tally wins than by seat: for each, every seat's group at the end."""
        return {}


def empty_state(game: Game[S], players: int) -> S:
    """Copied, so that `[Hand()] * players` or a shared default cannot tie two things together."""
    return copy_value(game.empty(players))
