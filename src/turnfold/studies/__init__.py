"""A match with what people have added to it: notes, and what-if lines."""

from turnfold.studies.study import Line, Study

__all__ = ["Line", "Study"]
