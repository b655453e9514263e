"""What a check found, as data and as text."""

from collections.abc import Container, Iterator
from typing import Any

from attrs import frozen

from turnfold.catalog import find_game, list_games
from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import SetupError
from turnfold.core.game import Game
from turnfold.core.options import options_data
from turnfold.core.secrecy.audience import EVERYONE, NOBODY, AllBut, FixedAudience, Who, names_in
from turnfold.core.spec import spec_of
from turnfold.testing.lines import Line
from turnfold.testing.verdicts import Broken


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
class Sight:
    """Who sees one field of one event."""

    event: str
    field: str
    seen_by: str
    tells: bool
    """Whether it was seen to show a spectator something that had been hidden."""


@frozen
class Report:
    """What `check` did. Actions and events go by the names of their classes."""

    game: str
    players: tuple[int, ...]
    matches: int
    steps: int
    pairs: int
    """How many twins a match was compared with."""
    actions_never_played: tuple[str, ...]
    events_never_seen: tuple[str, ...]
    audiences: tuple[Sight, ...]
    notes: tuple[str, ...]
    """What could not be tested, and why."""
    failure: Failure | None


def failure_of(line: Line, broken: Broken, settings: dict[str, int]) -> Failure:
    law = broken.law
    return Failure(
        law.title,
        law.meaning,
        line.players,
        line.seed,
        broken.step,
        broken.problem,
        broken.remedy,
        _reproduction(line, law.name.lower(), settings),
    )


def audiences_of(game: Game[Any], telling: Container[tuple[type, str | None]]) -> Iterator[Sight]:
    spec = spec_of(type(game))
    for event in spec.events:
        cls: Any = event.cls
        if cls not in spec.event_types:
            continue
        everyone = _words(EVERYONE if cls.private_to is None else cls.private_to)
        if (tells := (cls, None) in telling) or cls.private_to is not None or not event.fields:
            yield Sight(cls.__name__, "(the event)", everyone, tells)
        for field in event.fields:
            face, *others = field.audience or (EVERYONE,)
            words = [everyone if face is EVERYONE else _words(face)]
            for how, group in zip(("back:", "remembered by", "glimpsed by"), others, strict=False):
                words += [] if group is NOBODY else [f"{how} {_words(group)}"]
            yield Sight(cls.__name__, field.name, "; ".join(words), (cls, field.name) in telling)


def _words(who: Who) -> str:
    if isinstance(who, FixedAudience):
        return who.value
    return f"every seat but `{who.name}`" if isinstance(who, AllBut) else _names(who)


def _names(who: Who) -> str:
    return " and ".join(f"`{name}`" for name in names_in(who))


def _reproduction(line: Line, law: str, settings: dict[str, int]) -> str:
    cls = type(line.game)
    imports = ["from turnfold.testing import check_moves"]
    if _is_installed(line.game):
        game = repr(cls.name)
    else:
        game = cls.__qualname__.rpartition("<locals>.")[2]
        if "<locals>" not in cls.__qualname__ and cls.__module__ != "__main__":
            imports.insert(0, f"from {cls.__module__} import {game.partition('.')[0]}")
    defaults = options_data(cls)  # type: ignore[arg-type]
    options = {k: value for k, value in options_data(line.game).items() if value != defaults[k]}
    given = {"options": options, "outcomes": line.outcomes, **settings}
    arguments = [game, f"players={line.players}", f"seed={line.seed!r}", "moves=moves"]
    arguments += [f"{name}={value!r}" for name, value in given.items() if value]
    moves = [f"        ({seat}, {to_data(action)!r})," for seat, action in line.moves]
    body = ["    moves = [", *moves, "    ]"] if moves else ["    moves = []"]
    call = f"    check_moves({', '.join(arguments)})"
    return "\n".join([*imports, "", "", f"def test_{law}():", *body, call, ""])


def _is_installed(game: Game[Any]) -> bool:
    try:
        return game.name in list_games() and type(find_game(game.name)) is type(game)
    except SetupError:
        return False
