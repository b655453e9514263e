"""Judging moves and positions by what one viewer knew at the time, and by nothing else."""

from turnfold.analysis.annotating import annotate
from turnfold.analysis.chances import win_chances
from turnfold.analysis.decisions import review
from turnfold.analysis.judging import Decision

__all__ = ["Decision", "annotate", "review", "win_chances"]
