import hypothesis

from turnfold.testing import check_match
from turnfold.testing.strategies import matches


@hypothesis.settings(deadline=None, max_examples=20)
@hypothesis.given(matches("kuhn-poker", finished=True))
def test_one_wins_what_the_other_loses(match):
    assert sum(match.result.scores) == 0
    check_match(match)  # All the laws, at every step.


test_one_wins_what_the_other_loses()
