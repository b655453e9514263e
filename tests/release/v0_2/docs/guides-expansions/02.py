@define
class Troll(Expansion):
    is_asleep: bool = True

    def after_move(self, track, seat):
        if self.is_asleep and track.places[seat] == 4:
            yield TrollWoke()
            yield Moved(seat, -3)


@frozen
class TrollWoke(Event):
    def apply(self, track):
        (troll,) = [each for each in track.expansions if isinstance(each, Troll)]
        troll.is_asleep = False
