import turnfold

match = turnfold.new("kuhn-poker", 2, outcomes={"deck": ["Q", "K"]})
assert match.state.cards == ["Q", "K"]
