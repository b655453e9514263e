"""Small games to read and to play, each in one file."""
