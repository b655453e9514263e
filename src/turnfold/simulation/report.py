"""The results of a run, with the ways to show them. `turnfold.to_data` gives its JSON form."""

import os

from attrs import frozen

from turnfold.simulation.results import Results
from turnfold.simulation.tables import lines


@frozen(repr=False)
class Report(Results):
    """The results of `simulate`. Every statistic covers only the matches that finished.

    `print` shows it as tables, and `turnfold.to_data` gives its JSON, whose keys are its fields.

    A spread has a `mean`, a sample standard `deviation`, a `lowest` and a `highest`. A standing
    says how a seat, a bot or a group did:

    - `played`: how many seats it held. A bot in two seats of one match played twice.
    - `wins`, `shared`: its wins, and how many of them were shared with another seat.
    - `rate`: `wins / played`. With shared wins, the rates add up to more than 1.
    - `interval`: the rate's 95% Wilson interval. It counts each match once, since the seats in one
      match are not independent.
    - `scores`: the spread of its scores.

    A failure has the match's `index`, `seed` and `bots`, its `kind` (`"crashed"`, `"capped"`,
    `"looped"` or `"died"`), its `steps`, the `error`, and the `path` of its save, if it has one.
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
