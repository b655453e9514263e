assert turnfold.to_data(match.log(1)[0].events) == [
    {"type": "dealt", "seat": 0, "card": {"type": "hidden"}},
    {"type": "dealt", "seat": 1, "card": "J"},
]
assert match.view(1).cards == [turnfold.Hidden(), "J"]
