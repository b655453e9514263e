import turnfold

match = turnfold.new("kuhn-poker", ["Ann", "Bo"], outcomes={"deck": ["Q", "K"]})
match.play(0, {"type": "bet"})
match.play(1, {"type": "pass"})

study = turnfold.Study(match)
study.main.notes[2] = "Why fold a King?"
line = study.main.branch(1)  # A new line, whose last step is step 1.
line.match.play(1, {"type": "bet"})
turnfold.save(study, "hand.turnfold")
assert turnfold.load_study("hand.turnfold").lines[1].match.result.winners == (1,)
