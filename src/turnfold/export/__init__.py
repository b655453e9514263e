"""Matches as three tables, for `turnfold export`."""
