from pathlib import Path

match = turnfold.new(Course, 2, options={"cards": Path("mine.toml")}, outcomes={"die": [1]})
saved = turnfold.dumps(match)
Path("mine.toml").unlink()
match = turnfold.loads(saved, game=Course)
match.play(0, Roll())
assert match.state.places == [11, 0]

pit = {"name": "Pit", "place": 2, "steps": -9}
try:
    turnfold.new(Course, 2, options={"cards": {"hazards": [pit]}})
except SetupError as error:
    refusal = str(error)
assert "'Pit' leads off the track" in refusal
