import turnfold

match = turnfold.new("kuhn-poker", ["Ann", "Bo"], seed=1)
match.play(0, {"type": "bet"})
last_frame = bytes.fromhex(
    "c422"  # A bin of 34 bytes.
    "94 95a3626574911aa56d6f766564a46d6f7665931c141d 17 911b 931e171a"
    "624c1b4a"  # The checksum.
)
assert turnfold.dumps(match).endswith(last_frame)
