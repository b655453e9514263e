from attrs import define, frozen

from turnfold import Action, Event, Game, Result


@define
class Jar:
    coins: int = 0


@frozen
class Pay(Action): ...


@frozen
class Paid(Event):
    coins: int

    def apply(self, jar):
        jar.coins += self.coins


def count_the_coins(data):
    """In version 1 this event was called `tipped`, and was always of one coin."""
    return [{"type": "paid", "coins": 1} if data["type"] == "tipped" else data]


class Tips(Game[Jar]):
    name = "tips"
    players = (1,)
    version = 2
    upgrades = {1: count_the_coins}

    def empty(self, players):
        return Jar()

    def setup(self, jar, rng):
        return []

    def to_act(self, jar):
        return [0] if jar.coins < 10 else []

    def legal(self, jar, seat):
        return [Pay()]

    def decide(self, jar, seat, action, rng):
        yield Paid(2)

    def result(self, jar):
        return Result.highest([jar.coins])


old = """{
  "format": 1, "game": "tips", "rules_version": 1, "players": ["Ann"], "options": {},
  "seed": "1", "outcomes": {}, "metadata": {}, "viewer": "host",
  "steps": [
    {"index": 0, "seat": null, "action": null, "events": []},
    {"index": 1, "seat": 0, "action": {"type": "pay"}, "events": [{"type": "tipped"}]}
  ]
}"""
assert turnfold.loads(old, game=Tips).steps[1].events == (Paid(1),)
