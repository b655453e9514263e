"""The routes for studies. Each request brings its own file, and nothing is kept between two.

So an upload never enters a store, and a study of a live match holds just what `save` gave its
caller.
"""

from turnfold.api.studies.operations import OPERATIONS, answer

__all__ = ["OPERATIONS", "answer"]
