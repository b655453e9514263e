position = match.observe(1).sample(seed=1)
assert position.state.cards in (["Q", "J"], ["K", "J"])
position.play(1, {"type": "bet"})
assert position.result.scores == (2, -2) and match.result is None
