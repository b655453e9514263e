import json
import pathlib

data = json.loads(turnfold.dumps(match, "json"))
data["steps"][5]["events"][0]["seat"] = 7
pathlib.Path("edited.json").write_text(json.dumps(data))
try:
    turnfold.load("edited.json")
except turnfold.SaveError as error:
    assert str(error) == "edited.json: step 5: events[0].seat: expected a seat from 0 to 2, not 7"
