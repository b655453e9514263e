"""What a format has read of a file, as far as the file is sound."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from turnfold.core.codec.plain import DataError
from turnfold.core.errors import SaveError
from turnfold.core.match import Match
from turnfold.saves.reading import Reader
from turnfold.saves.study_entries import StudyReader
from turnfold.studies import Study


class ReadResult(NamedTuple):
    content: Match[Any] | Study[Any]
    fault: SaveError | None


def main_line(reader: Reader, played: int, fault: SaveError | None) -> Match[Any]:
    """The steps past the first `played` are left to redo. Raises if the setup is lost."""
    if fault and not reader.steps:
        raise fault
    return reader.match(min(played, len(reader.steps)))


def with_entries(main: Match[Any], entries: Iterable[Any], fault: SaveError | None) -> ReadResult:
    """A study, from its main line and the data of its entries. `fault` is any in the main line."""
    reader = StudyReader(main)
    try:
        for entry in entries:
            reader.read(entry)
        reader.check_end()
    except DataError as error:
        fault = fault or reader.fault(error)
    except SaveError as error:
        fault = fault or error
    return ReadResult(reader.finish(), fault)
