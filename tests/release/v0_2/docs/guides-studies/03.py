from turnfold.analysis import annotate, review, win_chances

(fold,) = review(match, 1)
assert fold.is_mistake and fold.chance[fold.best] == 1 and fold.chance[fold.played] == 0
annotate(study.main, [fold])  # A note and a line for each mistake.
print(win_chances(match.at(1), viewer=1).by_seat)  # As Bo knew it, with random play from there.
