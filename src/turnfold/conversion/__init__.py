"""A game's values in an app's own data: `from_data`, and hooks for cattrs."""
