import turnfold

match = turnfold.new("kuhn-poker", ["Ann", "Bo"], seed=1)
match.play(0, {"type": "bet"})
last_frame = bytes.fromhex(
    "c4 22"  # A bin of 34 bytes.
    "94 95 a3 626574 91 1a a5 6d6f766564 a4 6d6f7665 93 1c 14 1d 17 91 1b 93 1e 17 1a"
    "62 4c 1b 4a"  # The checksum.
)
assert turnfold.dumps(match).endswith(last_frame)
