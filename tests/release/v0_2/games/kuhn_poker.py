from collections.abc import Iterable, Sequence
from enum import StrEnum

from attrs import define, frozen

from turnfold import EVERYONE, Action, Card, Event, Game, Result, Rng, Seat, Secret, seen_by


class Rank(Card, StrEnum):
    JACK, QUEEN, KING = "J", "Q", "K"


@define
class Table:
    cards: list[Secret[Rank]]
    moves: list[str]

    def move(self, action: Action) -> str:
        passing, betting = ("fold", "call") if "bet" in self.moves else ("check", "bet")
        return betting if isinstance(action, Bet) else passing


@frozen
class Pass(Action): ...


@frozen
class Bet(Action): ...


@frozen
class Dealt(Event):
    seat: Seat
    card: Rank = seen_by("seat")

    def apply(self, table: Table) -> None:
        table.cards.append(self.card)


@frozen
class Moved(Event):
    seat: Seat
    move: str

    def apply(self, table: Table) -> None:
        table.moves.append(self.move)


@frozen
class Shown(Event):
    cards: tuple[Rank, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.cards = list(self.cards)


class KuhnPoker(Game[Table]):
    """Poker with three cards, one for each player, and one round of betting.
    Each stakes a chip, then checks or bets another. Unless one folds, K beats Q, which beats J."""

    name = "kuhn-poker"
    players = (2,)
    draws = ("deck",)
    deck, actions = tuple(Rank), (Pass(), Bet())

    def empty(self, players: int) -> Table:
        return Table(cards=[], moves=[])

    def setup(self, table: Table, rng: Rng) -> Iterable[Event]:
        return map(Dealt, (0, 1), rng.shuffled(self.deck, "deck"))

    def to_act(self, table: Table) -> Iterable[Seat]:
        return (len(table.moves) % 2,) if len(table.moves) < 2 or table.moves[-1] == "bet" else ()

    def legal(self, table: Table, seat: Seat) -> Iterable[Action]:
        return self.actions

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        yield Moved(seat, table.move(action))
        if table.moves[-2:] in (["check", "check"], ["bet", "call"]):
            yield Shown(tuple(table.cards))

    def result(self, table: Table) -> Result:
        first, second = map(self.deck.index, table.cards)
        first_wins = table.moves[0] == "bet" if "fold" in table.moves else first > second
        chips = 2 if "call" in table.moves else 1
        return Result((chips, -chips), [0]) if first_wins else Result((-chips, chips), [1])

    def unseen(self, view: Table) -> Iterable[Rank]:
        return [card for card in self.deck if card not in view.cards]

    def label(self, view: Table, action: Action, names: Sequence[str]) -> str:
        return view.move(action).capitalize()

    def narrate(self, event: Event, names: Sequence[str]) -> str | None:
        if isinstance(event, Dealt) and isinstance(event.card, Rank):
            return f"{names[event.seat]} is dealt {event.card}."
        if isinstance(event, Shown):
            return f"{names[0]} shows {event.cards[0]}, and {names[1]} shows {event.cards[1]}."
        return f"{names[event.seat]} {event.move}s." if isinstance(event, Moved) else None
