"""Speed, size and strength, each beside its peer. Run `python -m benchmarks`."""
