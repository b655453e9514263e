import turnfold

match = turnfold.new("ill-tempered-squirrel", ["Ann", "Bob", "Cy"], outcomes={"deck": ["actor-2"]})
play = {"type": "play", "card": "actor-2"}
assert match.label(play) == "Play Actor: A mannequin, dubbed (1 star)"
match.play(0, play)
step = match.play(0, {"type": "put", "movie": 0})

# Ann may no longer look at it, but a bot in her seat remembers.
assert match.narrate(step, 0)[0] == "Ann puts an Actor face down on their own movie."
assert turnfold.to_data(match.view(0).movies[0].cards) == [{"type": "hidden", "back": "actor"}]
assert match.observe(0).sample(1).state.movies[0].cards.top.id == "actor-2"
