match = fetch("friday")
message = {
    "revision": match.revision,
    "view": turnfold.to_data(match.view(0)),
    "legal": [[turnfold.to_data(action), match.label(action)] for action in match.legal(0)],
    "story": [sentence for step in match.steps for sentence in match.narrate(step, 0)],
}
assert message["view"]["cards"][1] == {"type": "hidden"}
