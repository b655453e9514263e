"""The engine. It does no I/O, reads no clock and knows no game."""
