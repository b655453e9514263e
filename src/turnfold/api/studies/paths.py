"""A line as short text for an address, from which anyone who has the match can make it again.

The parts are joined by dots: the step at which it leaves the main line, any sample, and each move.
A move is its place among those on offer. Any other part is a letter, and then JSON in base64.
"""

import base64
import json
from typing import Any

from turnfold.api.problems import BadRequest
from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import IllegalAction, NotFound
from turnfold.core.header import viewer_data
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.seats import Seat
from turnfold.studies import Line, Study

MAX_MOVES = 1000


def path_of(study: Study[Any], line: Line[Any]) -> str | None:
    """None for the main line, and for one that today's rules would not play."""
    start, each = len(line.match.steps), line
    while each.parent:
        start, each = min(start, each.start), each.parent
    steps = line.match.steps.between(start + 1)
    if line.parent is None or len(steps) > MAX_MOVES:
        return None
    parts, again = [str(start)], line.match.at(start)
    if line.sampled:
        parts.append(_packed("s", [viewer_data(study.main.match.viewer), line.match.seed]))
    for step in steps:
        if step.seat is None or step.action is None:
            return None
        move, offered = (step.seat, step.action), _offered(again)
        parts.append(str(offered.index(move)) if move in offered else _packed("m", to_data(move)))
        try:
            again.play(*move)
        except IllegalAction:
            return None
    return ".".join(parts)


def line_at(study: Study[Any], path: str) -> Line[Any]:
    """The shortest what-if line that begins with this path. If there is none, it is made."""
    try:
        line = _played(study, path)
    except (ValueError, TypeError, IndexError, RecursionError, IllegalAction):
        raise BadRequest("this address names a line that cannot be played in this match") from None
    moves = _moves(line)
    longer = [each for each in study.lines[1:-1] if _moves(each)[: len(moves)] == moves]
    if not longer:
        return line
    study.remove(line)
    return min(longer, key=lambda each: len(each.match.steps))


def _played(study: Study[Any], path: str) -> Line[Any]:
    start, *parts = path.split(".")
    owner, seed = _unpacked(parts.pop(0)) if parts and parts[0][:1] == "s" else ("host", None)
    if owner != viewer_data(study.main.match.viewer):
        raise NotFound("that line was played with other cards than this copy of the match holds")
    if len(parts) > MAX_MOVES:
        raise ValueError
    line = study.main.branch(int(start), seed=seed)
    for part in parts:
        line.match.play(*(_offered(line.match)[int(part)] if part.isdecimal() else _unpacked(part)))
    return line


def _moves(line: Line[Any]) -> list[Any]:
    return [line.match.seed, *((step.seat, step.action) for step in line.match.steps)]


def _offered(match: Match[Any]) -> list[tuple[Seat, Action]]:
    return [(seat, action) for seat in match.to_act for action in match.legal(seat)]


def _packed(letter: str, data: Any) -> str:
    return letter + base64.urlsafe_b64encode(json.dumps(data).encode()).decode().rstrip("=")


def _unpacked(part: str) -> Any:
    return json.loads(base64.urlsafe_b64decode(part[1:] + "=="))
