@frozen
class Options:
    troll: bool = False


class Race(Game[Track]):
    name = "race"
    players = range(2, 5)
    options = Options()
    parts = (Roll, Moved, TrollWoke)

    decide = staticmethod(take_turn)

    def empty(self, players):
        return Track([0] * players, [Troll()] if self.options.troll else [])

    def setup(self, track, rng):
        return ()

    def to_act(self, track):
        return [track.turn] if max(track.places) < 20 else []

    def legal(self, track, seat):
        return [Roll()]

    def result(self, track):
        return Result.highest(track.places)


match = turnfold.new(Race, 2, options={"troll": True}, outcomes={"die": [4]})
assert match.play(0, Roll()).events == (Moved(0, 4), TrollWoke(), Moved(0, -3))
