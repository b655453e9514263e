"""The package's examples. Each has a feature that the shipped games lack."""

from turnfold.catalog import find_example, list_examples

_SMALL = ("auction", "hideout", "higher-lower", "knockout", "ladder", "pig", "tic-tac-toe")

EVERY_EXAMPLE = tuple(type(find_example(name)) for name in list_examples())

EXAMPLES = tuple(game for game in EVERY_EXAMPLE if game.name in _SMALL)
"""The small ones, whose matches are short enough for any test to play."""

BIG_EXAMPLES = tuple(game for game in EVERY_EXAMPLE if game not in EXAMPLES)
