mine = turnfold.loads_study(turnfold.dumps(study, seat=1))
guess = mine.main.branch(0)
assert guess.sampled and guess.match.view(1) == match.at(0).view(1)
