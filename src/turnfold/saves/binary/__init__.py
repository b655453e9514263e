"""The binary save: its frames, its packed values and its fast decoder."""
