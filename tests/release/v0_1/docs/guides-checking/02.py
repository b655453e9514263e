from turnfold.testing import check


def test_the_laws():
    check("kuhn-poker")  # Or the game's class.
