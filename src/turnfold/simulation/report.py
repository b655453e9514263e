"""The results of a run, with the ways to show them. `turnfold.to_data` gives its JSON form."""

import os

from attrs import frozen

from turnfold.simulation.results import Results
from turnfold.simulation.tables import lines


@frozen(repr=False)
class Report(Results):
    """The results of `simulate`. Every statistic covers only the matches that finished.

    `print` shows it as tables, and `turnfold.to_data` gives its JSON, whose keys are its fields.
    """

    def plot(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Draw the report as a PNG, SVG or PDF file. This needs the extra `sim`.

        A file that exists is replaced only with `overwrite`.
        """
        from turnfold.simulation.plot import write_plot

        write_plot(self, path, overwrite)

    def __str__(self) -> str:
        return "\n".join(lines(self))

    def __repr__(self) -> str:
        return f"<Report of {self.game}: {self.finished} finished, {self.failed} failed>"
