from turnfold.testing import check_golden, playthrough

match = play_out(turnfold.new("kuhn-poker", ["Ann", "Bo"], seed=1))
print(playthrough(match))
