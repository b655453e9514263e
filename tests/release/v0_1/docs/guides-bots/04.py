def other_cards(truth):
    match = turnfold.new("kuhn-poker", 2, outcomes={"deck": ["Q", truth]})
    return [match.observe(0).sample(seed).state.cards[1] for seed in range(20)]


assert other_cards("J") == other_cards("K")
assert set(other_cards("J")) == {"J", "K"}
