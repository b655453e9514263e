"""What a check found, as data and as text."""

from collections.abc import Collection, Container, Iterator, Mapping
from typing import Any

from attrs import frozen

from turnfold.catalog import find_game, list_games
from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import SetupError
from turnfold.core.flow.records import Paused, Task
from turnfold.core.game import Game
from turnfold.core.options import options_data
from turnfold.core.records import MatchEnded
from turnfold.core.secrecy.audience import EVERYONE, NOBODY, AllBut, FixedAudience, Who, names_in
from turnfold.core.spec import spec_of
from turnfold.testing.move_lists import MoveList
from turnfold.testing.violations import Violation


@frozen
class Failure:
    law: str
    meaning: str
    players: int
    seed: str
    step: int
    problem: str
    remedy: str
    reproduction: str
    """A test, ready to paste."""

    def lines(self) -> list[str]:
        when = f"At step {self.step}" if self.step else "At the start"
        return [
            f'Broken law: {self.law}. "{self.meaning}"',
            "",
            f"{when} of a {self.players}-player match, {self.problem}.",
            *([self.remedy] if self.remedy else []),
            "",
            "To see it again, paste this into a test file:",
            "",
            *self.reproduction.splitlines(),
        ]


@frozen
class AudienceRow:
    """Who sees one field of one event."""

    event: str
    field: str
    seen_by: str
    tells: bool
    """Whether the field was found to reveal hidden information to a spectator."""
    tells_whose: bool = False
    """Whether it reveals several seats' secrets in an order that shows whose each one is."""


@frozen
class Report:
    """What `check` did. Actions and events go by the names of their classes."""

    game: str
    players: tuple[int, ...]
    matches: int
    steps: int
    pairs: int
    """How many pairs of states were compared for secrecy."""
    actions_never_played: tuple[str, ...]
    events_never_seen: tuple[str, ...]
    audiences: tuple[AudienceRow, ...]
    notes: tuple[str, ...]
    """What could not be tested, and advice that is no failure."""
    failure: Failure | None


def failure_of(move_list: MoveList, violation: Violation, settings: Mapping[str, float]) -> Failure:
    law = violation.law
    return Failure(
        law.title,
        law.meaning,
        move_list.players,
        move_list.seed,
        violation.step,
        violation.problem,
        violation.remedy,
        _reproduction(move_list, law.name.lower(), settings),
    )


def audiences_of(
    game: Game[Any], revealing: Collection[tuple[type, str | None]], in_order: Container[object]
) -> Iterator[AudienceRow]:
    for event in spec_of(type(game)).events:
        cls: Any = event.cls
        if cls in (MatchEnded, Paused):
            continue
        everyone = _words(EVERYONE if cls.private_to is None else cls.private_to)
        if (reveals := (cls, None) in revealing) or cls.private_to is not None or not event.fields:
            yield AudienceRow(cls.__name__, "(the event)", everyone, reveals)
        for field in event.fields:
            face, *others = field.audience or (EVERYONE,)
            words = [everyone if face is EVERYONE else _words(face)]
            for how, group in zip(("back:", "remembered by", "glimpsed by"), others, strict=False):
                words += [] if group is NOBODY else [f"{how} {_words(group)}"]
            marks = (cls, field.name) in revealing, (cls, field.name) in in_order
            yield AudienceRow(cls.__name__, field.name, "; ".join(words), *marks)
    tasks = [(cls.__qualname__, name) for cls, name in revealing if name and issubclass(cls, Task)]
    for task, name in sorted(tasks):
        yield AudienceRow(f"{task} (a task)", name, _words(EVERYONE), True)


def _words(who: Who) -> str:
    if isinstance(who, FixedAudience):
        return who.value
    names = " and ".join(f"`{name}`" for name in names_in(who))
    return f"every seat but {names}" if isinstance(who, AllBut) else names


def _reproduction(move_list: MoveList, law: str, settings: Mapping[str, float]) -> str:
    cls = type(move_list.game)
    imports = ["from turnfold.testing import check_moves"]
    if _is_installed(move_list.game):
        game = repr(cls.name)
    else:
        game = cls.__qualname__.rpartition("<locals>.")[2]
        if "<locals>" not in cls.__qualname__ and cls.__module__ != "__main__":
            imports.insert(0, f"from {cls.__module__} import {game.partition('.')[0]}")
    defaults = options_data(cls)  # type: ignore[arg-type]
    options = {k: v for k, v in options_data(move_list.game).items() if v != defaults[k]}
    given = {"options": options, "outcomes": move_list.outcomes, **settings}
    arguments = [game, f"players={move_list.players}", f"seed={move_list.seed!r}", "moves=moves"]
    arguments += [f"{name}={value!r}" for name, value in given.items() if value]
    moves = [f"        ({seat}, {to_data(action)!r})," for seat, action in move_list.moves]
    body = ["    moves = [", *moves, "    ]"] if moves else ["    moves = []"]
    call = f"    check_moves({', '.join(arguments)})"
    return "\n".join([*imports, "", "", f"def test_{law}():", *body, call, ""])


def _is_installed(game: Game[Any]) -> bool:
    try:
        return game.name in list_games() and type(find_game(game.name)) is type(game)
    except SetupError:
        return False
