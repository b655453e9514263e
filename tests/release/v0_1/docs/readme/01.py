import turnfold

match = turnfold.new("crispy-critters", players=["Ann", "Bo", "Cy"], seed=42)
while match.to_act:
    seat = match.to_act[0]
    match.play(seat, match.legal(seat)[0])
turnfold.save(match, "friday.turnfold")
replay = turnfold.load("friday.turnfold")
print(replay.at(10).view(1).hands)  # After step 10, as Bo saw it: the other hands are hidden.
print(replay.result)
