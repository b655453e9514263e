"""Judging moves and positions by what one viewer knew at the time, and by nothing else."""

from turnfold.analysis.annotating import annotate
from turnfold.analysis.chances import win_chances
from turnfold.analysis.decisions import review
from turnfold.analysis.judging import Choice, Decision

__all__ = ["Choice", "Decision", "annotate", "review", "win_chances"]
