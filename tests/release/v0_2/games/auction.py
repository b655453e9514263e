"""Sealed bids in every round.

All bid at once for each lot. Every bid is paid, and the highest takes the lot unless it is tied.
"""

from collections.abc import Iterable

from attrs import define, frozen

from turnfold import Action, Event, Game, Place, Result, Rng, Seat, Secret, seen_by


@define
class Room:
    lots: list[int]
    coins: list[int]
    points: list[int]
    bids: list[Secret[int] | None]
    """None until that seat has bid."""


@frozen
class Bid(Action):
    coins: int


@frozen
class BidSealed(Event):
    seat: Seat
    coins: int = seen_by("seat")

    def apply(self, room: Room) -> None:
        room.bids[self.seat] = self.coins


@frozen
class BidsOpened(Event):
    bids: tuple[int, ...]
    buyer: Seat | None

    def apply(self, room: Room) -> None:
        lot = room.lots.pop(0)
        if self.buyer is not None:
            room.points[self.buyer] += lot
        room.coins = [coins - bid for coins, bid in zip(room.coins, self.bids, strict=True)]
        room.bids = [None for _ in self.bids]


class Auction(Game[Room]):
    """Bid in secret for three lots. Every bid is paid."""

    name = "auction"
    players = range(2, 5)

    def empty(self, players: int) -> Room:
        return Room([2, 3, 4], coins=[5] * players, points=[0] * players, bids=[None] * players)

    def setup(self, room: Room, rng: Rng) -> Iterable[Event]:
        return ()

    def to_act(self, room: Room) -> Iterable[Seat]:
        return [seat for seat, bid in enumerate(room.bids) if room.lots and bid is None]

    def legal(self, room: Room, seat: Seat) -> Iterable[Action]:
        return map(Bid, range(room.coins[seat] + 1))

    def decide(self, room: Room, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        assert isinstance(action, Bid)
        yield BidSealed(seat, action.coins)
        bids = tuple(bid for bid in room.bids if bid is not None)
        if len(bids) == len(room.bids):
            best = max(bids)
            yield BidsOpened(bids, bids.index(best) if bids.count(best) == 1 else None)

    def result(self, room: Room) -> Result:
        return Result.highest(room.points)

    def guess(self, view: Room, place: Place, rng: Rng) -> int:
        _, seat = place  # Such as ("bids", 2).
        return rng.choice(range(view.coins[seat] + 1))
