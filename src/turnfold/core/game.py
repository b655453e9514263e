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
    """The rules of a game. Subclass `Game[S]`, where the state `S` is a mutable attrs class.

    A game must define `name`, `players`, `empty`, `setup`, `to_act`, `legal`, `decide` and
    `result`. The rest is optional. It keeps nothing about a match on itself, except the `options`
    that the engine puts there. Its declarations are checked on first use, and a mistake raises
    `SetupError`.

    A method named `could_be`, `describe_progress`, `estimate_result`, `fill_secrets`,
    `how_to_play`, `moves_compete`, `optional_actions` or `result_on_resigning` that cannot take the
    documented arguments is treated as the game's own helper, and turnfold does not call it.
    """

    name: ClassVar[str]
    """How saves and commands refer to the game, in lower case, such as "kuhn-poker"."""

    title: ClassVar[str] = ""
    """Its display name, if that is more than `name` with capitals."""

    players: ClassVar[Sequence[int]]
    """The player counts that it allows."""

    options: Any = NoOptions()
    """An instance of a frozen record with the defaults. In a match, it has that match's options.

    A lobby lists the values of an option that is a card set, an enum, a `Literal`, or a tuple of
    enums or literals. Any other option can list its values with a function of the default options:
    `attrs.field(default=(), metadata={"turnfold_choices": lambda options: ["red", "blue"]})`. That
    list is only a suggestion, so the game must still check what it is given.
    """

    parts: ClassVar[Sequence[ModuleType | type[Action] | type[Event]]] = ()
    """Its actions and events, or the modules that hold them. By default, the game's own module."""

    version: ClassVar[int] = 1
    """Starts at 1. Raise it whenever the rules or the form of an event change."""

    upgrades: ClassVar[Mapping[int, Upgrade]] = {}
    """`upgrades[n]` turns the data of an action or event of version n into a list for n + 1."""

    draws: ClassVar[Sequence[str]] = ()
    """The names of its random draws. If they are listed, `outcomes` may use no others."""

    renderer: ClassVar[str | None] = None
    """A JavaScript file beside the game's module, which draws it on the web table."""

    # The rules. Every game has these six.

    def empty(self, players: int) -> S:
        """The state before setup, which everyone sees. Raise `SetupError` if it cannot be made."""
        raise NotImplementedError

    def setup(self, state: S, rng: Rng, /) -> Iterable[Event]:
        """The events of step 0."""
        raise NotImplementedError

    def to_act(self, state: S, /) -> Iterable[Seat]:
        """The seats that may act now. The match is over when there are none."""
        raise NotImplementedError

    def legal(self, state: S, seat: Seat, /) -> Iterable[Action]:
        """The actions and forms of a seat that is to act."""
        raise NotImplementedError

    def decide(self, state: S, seat: Seat, action: Action, rng: Rng, /) -> Iterable[Event]:
        """Yield the events of a legal action. Each is applied to the state before this resumes."""
        raise NotImplementedError

    def result(self, state: S, /) -> Result:
        """The `Result`, once nobody is to act."""
        raise NotImplementedError

    # The words. These are given views and redacted events, so they have no secret to tell.

    def label(self, view: S, action: Action, names: Sequence[str], /) -> str:
        """The text of an action's button. The view is a spectator's."""
        return wording.describe(action, names)

    def narrate(self, event: Event, names: Sequence[str], /) -> str | None:
        """A sentence for a redacted event, or `None` to skip it."""
        return wording.describe(event, names) + "."

    def draw(self, view: S, viewer: Viewer, names: Sequence[str], /) -> Iterable[str]:
        """The table as lines of text."""
        return wording.outline(view, names)

    def how_to_play(self) -> Mapping[str, Sequence[str]]:
        """The rules for a newcomer: a dict from each heading to a list of plain-text paragraphs.

        It may read `options`. By default it gives the paragraphs of the class's docstring. The
        terminal and the web table show it, and `turnfold check` notes a fault in it.
        """
        paragraphs = wording.paragraphs_of(self)
        return {"About the game": paragraphs} if paragraphs else {}

    def describe_progress(self, view: S, names: Sequence[str], /) -> str | None:
        """A short text for how far the match has gone, such as "Round 2 of 5", or `None`.

        Once the rules have ended the match, give a sentence for what decided it, such as the
        tie-break.
        """
        return None

    def why_not(self, view: S, seat: Seat, action: Action, /) -> str | None:
        """The rule that an illegal action breaks, or `None`. The view is that seat's.

        It is also called for each action that fits a form, and a reason refuses that action. There
        it may get the true state, as `legal` does, and must read only what the seat has seen.
        """
        return None

    # Finer points, which most games leave alone.

    def optional_actions(self, state: S, seat: Seat, /) -> Iterable[Action]:
        """The actions and forms that a seat may take though nobody waits for it.

        They are passed to `decide` like any others.
        """
        return ()

    def allows_take_back(self, view: S, step: Step, /) -> bool:
        """Return `False` to forbid a take-back that turnfold would allow.

        The view is the seat's, from before the step.
        """
        return True

    def moves_compete(self, view: S, /) -> bool:
        """Whether the seats that are to act race for the same things. The view is a spectator's.

        If they do, a move that was chosen before another seat's is a `Conflict`. The class
        attribute `moves_compete = True` means always.
        """
        return False

    def result_on_resigning(self, state: S, seat: Seat, /) -> Result | None:
        """The `Result` when this seat's resignation ends the match.

        By default, or with `None`, every score is 0 and the other seats win.
        """
        return None

    def unseen(self, view: S, /) -> Iterable[Any] | Mapping[Place, Iterable[Any]] | None:
        """The cards that may lie in this view's hidden places.

        `None` means every card that setup shuffles or leaves in the state, less those in sight. A
        mapping gives a pool for each place, such as `("players", 0)`, which the hidden places
        within it share. The innermost pool counts, and the place `()` covers all the rest.
        """
        return None

    def fits(self, place: Place, card: Any, /) -> bool:
        """Whether a card of the right type and back could be in a hidden place."""
        return True

    def could_be(self, view: S, place: Place, card: Any, /) -> bool:
        """Like `fits`, but given what the view says, such as a clue or a suit not followed.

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

    def estimate_result(self, state: S, /) -> Result | None:
        """The result that an unfinished match is heading for, so that a search can stop early.

        The state is a sample, which must not be changed. `None` means that it is too soon to say,
        and the search plays on.
        """
        return None

    def groups(self, state: S, /) -> Mapping[str, Sequence[str]]:
        """Ways for a simulation to tally wins besides by seat.

        Each name maps to every seat's group at the end of the match.
        """
        return {}


def empty_state(game: Game[S], players: int) -> S:
    """Copied, so that `[Hand()] * players` or a shared default cannot tie two things together."""
    return copy_value(game.empty(players))
