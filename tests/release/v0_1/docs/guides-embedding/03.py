try:
    change("friday", lambda match: match.play(0, {"type": "pass"}, revision=0))
except turnfold.TurnfoldError as error:
    reply = {"code": error.code, "message": str(error)}
assert reply["code"] == "conflict"
