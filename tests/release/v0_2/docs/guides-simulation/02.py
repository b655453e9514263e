from turnfold.simulation import simulate

report = simulate("kuhn-poker", 1000, seed=1, workers=1)
low, high = report.seats[0].interval
assert low > 0.5  # Between random players, the first seat has the edge.
print(report)
