"""What format 2 adds after the main line's steps: a list of entries, the same in either form.

A `line` entry opens a line. Each `step` and `note` belongs to the line that was opened last.
"""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from turnfold.core.codec.decoding import decoder
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import DataError, expected
from turnfold.core.codec.shapes import record_of
from turnfold.core.errors import SaveError, TurnfoldError, brief
from turnfold.core.match import Match, config_of, fork
from turnfold.core.seats import HOST, Viewer, viewer_within
from turnfold.core.spec import spec_of
from turnfold.saves.limits import measure
from turnfold.saves.reading import LineReader
from turnfold.saves.writing import Writer
from turnfold.studies.samples import sampled_match
from turnfold.studies.study import Line, Study, add_line


@frozen
class _LineEntry:
    parent: int
    start: int
    played: int
    seed: str | None = None


@frozen
class _NoteEntry:
    index: int
    text: str


def entries_of(study: Study[Any], seat: Viewer) -> Iterator[dict[str, Any]]:
    """An export has no notes, and only the lines that were sampled from that very viewer's copy."""
    main = study.main.match
    if viewer_within(main.viewer, seat, len(main.players)) != main.viewer:
        return
    numbers = {line: number for number, line in enumerate(study.lines)}
    writer = Writer(main.game, HOST, len(main.players))
    for line in study.lines:
        if line.parent is not None:
            steps = line.match.steps
            yield _line_entry(line, numbers[line.parent], line.parent.sampled)
            for step in steps.between(line.start + 1, steps.total):
                yield {"type": "step", **writer.step(step)}
        for index, text in line.notes.items() if seat is HOST else ():
            yield {"type": "note", "index": index, "text": text}


def _line_entry(line: Line[Any], parent: int, shares_sample: bool) -> dict[str, Any]:
    entry = {"type": "line", "parent": parent, "start": line.start, "played": len(line.match.steps)}
    if (sample := config_of(line.match).sample) and not shares_sample:
        entry.update(seed=line.match.seed, state=to_data(sample.state))
        try:
            measure(entry)
        except DataError as error:
            raise SaveError(f"the sample of {line} would not survive a save: {error}") from None
    return entry


class StudyReader:
    """Takes entries one at a time. After a `SaveError`, `finish` gives all that was sound."""

    def __init__(self, main: Match[Any]) -> None:
        self._study = Study(main)
        self._lines = [self._study.main]
        self._open: tuple[_LineEntry, Match[Any], LineReader] | None = None
        """The line whose steps are being read, with its match up to its start."""
        self._count = 0

    def read(self, data: Any) -> None:
        try:
            if type(data) is not dict:
                raise expected("an object", data)
            fields = dict(data)
            match fields.pop("type", None):
                case "line":
                    self._open_line(fields)
                case "step" if self._open:
                    self._open[2].read(fields)
                case "step":
                    raise DataError("a step must follow its line, or another step")
                case "note":
                    self._add_note(decoder(record_of(_NoteEntry))(fields))
                case other:
                    raise expected("line, step or note", other).under("type")
        except (DataError, TurnfoldError) as error:
            raise self.fault(error) from None
        self._count += 1

    def check_end(self) -> None:
        try:
            self._close_line()
        except DataError as error:
            raise self.fault(error) from None

    def finish(self) -> Study[Any]:
        self._close_line(is_strict=False)
        return self._study

    def fault(self, error: object) -> SaveError:
        return SaveError(f"study[{self._count}]: {error}")

    def _open_line(self, fields: dict[str, Any]) -> None:
        self._close_line()
        measure(fields)
        state = fields.pop("state", None)
        entry: _LineEntry = decoder(record_of(_LineEntry))(fields)
        if not 0 <= entry.parent < len(self._lines):
            raise expected("the number of an earlier line", entry.parent).under("parent")
        parent = self._lines[entry.parent].match
        is_copy = parent.at(entry.start).viewer is not HOST
        if entry.played <= entry.start:
            raise expected(f"more than {entry.start}", entry.played).under("played")
        if is_copy and entry.parent == 0 and entry.seed is not None and state is not None:
            first = _sampled(parent, entry.start, entry.seed, state)
        elif is_copy or entry.seed is not None or state is not None:
            raise DataError("just the lines from one viewer's main line have a seed and a state")
        else:
            first = fork(parent, entry.start + 1)
        self._open = entry, first, LineReader(first)

    def _close_line(self, is_strict: bool = True) -> None:
        if self._open is None:
            return
        entry, first, reader = self._open
        if is_strict and entry.played > len(reader.steps):
            raise DataError(f"step {len(reader.steps)} of line {len(self._lines)} is missing")
        self._open = None
        own = reader.steps[entry.start + 1 :]
        match = fork(first, entry.start + 1, own, min(entry.played, len(reader.steps)))
        self._lines.append(add_line(self._lines[entry.parent], entry.start, match))

    def _add_note(self, note: _NoteEntry) -> None:
        self._close_line()
        if note.index in (notes := self._lines[-1].notes):
            raise DataError(f"step {note.index} has a note already")
        notes[note.index] = note.text


def _sampled(copy: Match[Any], index: int, seed: str, data: Any) -> Match[Any]:
    """A game may change its state's class with no new version. Then the seed deals it again."""
    spec, problem = spec_of(type(copy.game)), "the game cannot go on from it"
    try:
        state = spec.unchecked.of(spec.state)(data)
    except DataError as error:
        state, problem = None, str(error)
    try:
        return sampled_match(copy, index, seed, state)
    except Exception as error:  # The game's code runs on data from a file.
        raise DataError(f"{problem} ({brief(error)})", "state") from error
