"""A match on the screen. What is shown is what the given viewer may see."""

from collections.abc import Iterable
from typing import Any

from turnfold.cli.terminal import say, say_wrapped, wrapped
from turnfold.core.codec.encoding import to_data
from turnfold.core.explanations import how_to_play
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.records import Step
from turnfold.core.seats import HOST, SPECTATOR, Viewer
from turnfold.studies import Study


def show_steps(match: Match[Any], steps: Iterable[Step], viewer: Viewer) -> None:
    """Narrate steps, each under the number that `replay --at` knows it by."""
    for step in steps:
        lines = [line for sentence in match.narrate(step, viewer) for line in wrapped(sentence, 6)]
        for at, line in enumerate(lines):
            say(f"{'' if at else step.index:>4}  ", "dim", end="")
            say(line)


def show_table(match: Match[Any], viewer: Viewer) -> None:
    say()
    for line in match.game.draw(match.view(viewer), viewer, match.names):
        say(line)


def show_rules(game: Game[Any]) -> None:
    if not (sections := how_to_play(game)):
        say(f"{game.name} does not say how it is played.")
    for heading, paragraphs in sections.items():
        say()
        say_wrapped(heading, "bold")
        for paragraph in paragraphs:
            for at, line in enumerate(wrapped(paragraph, 4)):
                say(f"{'    ' if at else '  '}{line}")


def title(match: Match[Any]) -> str:
    return f"{match.game.name} for {', '.join(match.names)}"


def describe_viewer(match: Match[Any], viewer: Viewer) -> str:
    if isinstance(viewer, int):
        return f"what {match.names[viewer]} saw"
    return "what a spectator saw" if viewer is SPECTATOR else "everything"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def progress(content: Match[Any] | Study[Any]) -> str:
    if isinstance(content, Match):
        state = "finished" if content.result else "unfinished"
        return f"{counted(len(content.steps), 'step')}, {state}"
    lines = counted(len(content.lines) - 1, "what-if line")
    notes = counted(sum(len(line.notes) for line in content.lines), "note")
    return f"{progress(content.main.match)}, with {lines} and {notes}"


def summary(match: Match[Any], viewer: Viewer = HOST) -> dict[str, Any]:
    """A match as data. The seed reveals every card, so it is left out until the end."""
    return {
        "game": match.game.name,
        "players": list(match.players),
        "steps": len(match.steps),
        "result": to_data(match.result),
        "seed": match.seed if match.result and viewer is HOST else None,
    }
