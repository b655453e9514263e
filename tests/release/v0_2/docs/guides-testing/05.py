def test_a_whole_hand():
    check_golden(play_out(turnfold.new("kuhn-poker", 2, seed=1)), "golden/hand.txt")
