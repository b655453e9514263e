import turnfold
from turnfold.testing import play_out

match = play_out(turnfold.new("crispy-critters", ["Ann", "Bo", "Cy"], metadata={"table": 4}))
turnfold.save(match, "friday.turnfold")
turnfold.save(match, "friday.json")
assert turnfold.load("friday.turnfold").state == turnfold.load("friday.json").state == match.state
