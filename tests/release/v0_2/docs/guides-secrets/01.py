from turnfold import Hand, Hidden

hand = Hand(["ace", Hidden(), Hidden()])
hand.remove("king")
assert hand == Hand(["ace", Hidden()])
hand.remove(Hidden())  # It may have been the ace.
assert hand == Hand([Hidden()])
