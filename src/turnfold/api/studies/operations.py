"""What can be done with a study. Each operation's work has a cap that no request can raise."""

import base64
import binascii
import logging
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from turnfold.analysis.annotating import finding
from turnfold.analysis.chances import win_chances
from turnfold.analysis.decisions import BUDGET, decisions_of, review_step
from turnfold.api.choices import choices_data
from turnfold.api.problems import BadRequest, TooLarge, new_problem, problem_of, to_json
from turnfold.api.requests import Form, viewer_named
from turnfold.api.responses import steps_json
from turnfold.api.studies.paths import line_at, path_of
from turnfold.api.studies.playing import line_after, play_bots
from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import NotFound, SaveError, TurnfoldError, brief
from turnfold.core.game import Game
from turnfold.core.header import viewer_data
from turnfold.core.match import Match
from turnfold.core.seats import HOST, Viewer, read_seat, viewer_within
from turnfold.saves.files import dumps, loads_study
from turnfold.studies import Line, Study
from turnfold.studies.study import line_numbered
from turnfold.web.lines import lines_data
from turnfold.web.wire import steps_data

MAX_FILE_BYTES = 700 << 10
"""As base64, it leaves a request room for a note."""
MAX_POINTS = 8
"""Of a graph, in one request."""


class _Call(NamedTuple):
    study: Study[Any]
    line: Line[Any]
    fields: dict[str, Any]

    @property
    def viewer(self) -> Viewer:
        main, named = self.study.main.match, self.fields["viewer"]
        wanted = HOST if named is None else viewer_named(str(named))
        return viewer_within(main.viewer, wanted, len(main.players))


def answer(operation: str, body: bytes, games: Sequence[Game[Any]]) -> tuple[int, str]:
    """The status and the JSON. The file may be of one of these games, and of no other."""
    try:
        form, work = OPERATIONS[operation]
        fields = form.read(body)
        study = loads_study(_bytes_of(fields["file"]), game=games)
        return 200, work(_Call(study, line_numbered(study, fields["line"]), fields))
    except SaveError as error:
        problem = new_problem(422, error.code, str(error))
    except TurnfoldError as error:
        problem = problem_of(error)
    except Exception as error:  # The file may hold a state that the rules could never bring about.
        logging.getLogger("turnfold").warning("a study's %s failed: %s", operation, brief(error))
        problem = new_problem(422, SaveError.code, "the game's code fails on this file")
    return problem["status"], to_json(problem)


def _bytes_of(text: str) -> bytes:
    try:
        return _within_limit(base64.b64decode(text, validate=True))
    except (binascii.Error, ValueError):
        raise BadRequest("file must be base64") from None


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge(f"a study may take {MAX_FILE_BYTES >> 10} KiB at most here")
    return data


def _shown(call: _Call, line: Line[Any], **more: Any) -> str:
    """The study as it now is, with the steps of one line after the `keep` that the caller has."""
    study, match, viewer = call.study, line.match, call.viewer
    keep = min(max(call.fields["keep"] or 0, 0), len(match.steps))
    data = {
        "file": base64.b64encode(_within_limit(dumps(study))).decode(),
        "game": match.game.name,
        "names": match.names,
        "owner": viewer_data(study.main.match.viewer),
        "lines": lines_data(study),
        "line": study.lines.index(line),
        "path": path_of(study, line),
        "keep": keep,
        **more,
    }
    log, drawing = match.log(viewer, keep), bool(call.fields["drawing"])
    steps = steps_data(match, viewer, log, views="patch", drawing=drawing, captions=True)
    return f'{to_json(data)[:-1]},"steps":{steps_json(steps, has_views=True)}}}'


def _open(call: _Call) -> str:
    path = call.fields["path"]
    return _shown(call, line_at(call.study, path) if path else call.line)


def _choices(call: _Call) -> str:
    line = call.line.branch(call.fields["step"], seed=call.fields["seed"])
    return to_json({"asked": _asked(line.match)})


def _asked(match: Match[Any]) -> list[dict[str, Any]]:
    return [{"seat": seat, **choices_data(match, seat)} for seat in match.to_act]


def _play(call: _Call) -> str:
    fields, players = call.fields, len(call.line.match.players)
    bots = {read_seat(seat, players) for seat in fields["bots"] or ()}
    move = fields["action"] and (fields["seat"], fields["action"])
    line, step = line_after(call.study, call.line, fields["step"], move, fields["seed"])
    if step == len(line.match.steps) - 1:
        play_bots(line.match, bots)
        step = len(line.match.steps) - 1
    return _shown(call, line, step=step, asked=_asked(line.match.at(step)))


def _note(call: _Call) -> str:
    step, text = call.fields["step"], call.fields["text"]
    call.line.notes[step] = text
    if not text.strip():
        del call.line.notes[step]
    return _shown(call, call.line)


def _remove(call: _Call) -> str:
    call.study.remove(call.line)
    return _shown(call, call.line.parent or call.line)


def _chances(call: _Call) -> str:
    steps, seed = call.fields["steps"], call.fields["seed"] or "0"
    if len(steps) > MAX_POINTS:
        raise BadRequest(f"steps may name {MAX_POINTS} steps at most")
    points = [win_chances(call.line.match.at(step), call.viewer, seed=seed) for step in steps]
    return to_json({"points": to_data(points)})


def _review(call: _Call) -> str:
    match, step = call.line.match, call.fields["step"]
    seat = match.at(step).steps[-1].seat
    if seat is None or step not in decisions_of(match, seat):
        raise NotFound(f"step {step} has no decision that this copy saw")
    decision = review_step(match, step, BUDGET, "0")
    return to_json({"decision": to_data(decision), "words": finding(match, decision)})


_TEXT, _NUMBER = (str,), (int,)
_FILE, _STEP = {"file": _TEXT}, {"file": _TEXT, "step": _NUMBER}
_SEEN: dict[str, tuple[type, ...]] = {"line": _NUMBER, "viewer": (int, str)}
_SHOWN = {**_SEEN, "keep": _NUMBER, "drawing": (bool,)}
_MOVE: dict[str, tuple[type, ...]] = {"seat": _NUMBER, "action": (dict,), "bots": (list,)}

OPERATIONS: dict[str, tuple[Form, Callable[[_Call], str]]] = {
    "open": (Form(_FILE, {**_SHOWN, "path": _TEXT}), _open),
    "choices": (Form(_STEP, {"line": _NUMBER, "seed": _TEXT}), _choices),
    "play": (Form(_STEP, {**_SHOWN, **_MOVE, "seed": _TEXT}), _play),
    "note": (Form({**_STEP, "text": _TEXT}, _SHOWN), _note),
    "remove": (Form(_FILE, _SHOWN), _remove),
    "chances": (Form({**_FILE, "steps": (list,)}, {**_SEEN, "seed": _TEXT}), _chances),
    "review": (Form(_STEP, {"line": _NUMBER}), _review),
}
