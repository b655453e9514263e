from turnfold.cli import main

turnfold.verify(turnfold.load("friday.turnfold"))
# The same as: turnfold verify friday.turnfold --commitment HASH
assert main(["verify", "friday.turnfold", "--commitment", match.commitment]) == 0
