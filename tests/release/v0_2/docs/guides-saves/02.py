copy = turnfold.loads(turnfold.dumps(match.at(10), seat=1))
assert copy.state == match.at(10).view(1) and copy.seed is None
