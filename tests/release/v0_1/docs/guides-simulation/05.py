import turnfold

failure = simulate("kuhn-poker", 10, seed=1, max_steps=2, workers=1).failures[0]
match = turnfold.load(failure.path)
assert (failure.kind, match.seed, match.result) == ("capped", failure.seed, None)
