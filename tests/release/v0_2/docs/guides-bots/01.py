import turnfold
from turnfold import bots

match = turnfold.new("kuhn-poker", 2, seed=1)
seated = [bots.get("ismcts", seed=1), bots.get("random", seed=2)]
while match.to_act:
    seat = match.to_act[0]
    match.play(seat, seated[seat].choose(match.observe(seat)))
