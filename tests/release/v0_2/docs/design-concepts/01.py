from functools import reduce

import turnfold

match = turnfold.new("kuhn-poker", ["Ann", "Bo"], outcomes={"deck": ["K", "J"]})
match.play(0, {"type": "bet"})

events = [event for step in match.steps for event in step.events]
assert reduce(turnfold.reduce, events, match.initial_state) == match.state
assert match.at(0).state.moves == []
