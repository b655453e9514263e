"""A deck builder: effects within effects, a reaction, open choices and table talk.

On your turn, play one action card, spend the coins in your hand on one new card, and draw a new
hand. The most points win, after twelve rounds or once the last Castle is bought.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum, auto

from attrs import Factory, define, frozen

from turnfold import (
    EVERYONE,
    FINISH,
    NOBODY,
    Action,
    Agenda,
    Card,
    Event,
    Flow,
    FlowGame,
    Hand,
    Open,
    Pile,
    Place,
    Result,
    Rng,
    Seat,
    Task,
    Viewer,
    choose,
    is_hidden,
    other_seats,
    question,
    seen_by,
    some_of,
    task,
    text,
    together,
)
from turnfold.decks import apply_draw, next_draw

ROUNDS, HAND_SIZE, KEPT_IN_A_RAID = 12, 5, 3


class Kind(Card, StrEnum):
    COPPER = auto()
    SILVER = auto()
    GOLD = auto()
    FARM = auto()
    CASTLE = auto()
    CAMP = auto()
    SIEVE = auto()
    SHIELD = auto()
    RAID = auto()
    ECHO = auto()


COINS = {Kind.COPPER: 1, Kind.SILVER: 2, Kind.GOLD: 3}
POINTS = {Kind.FARM: 1, Kind.CASTLE: 5}
PRICES = {Kind.SILVER: 3, Kind.GOLD: 6, Kind.FARM: 2, Kind.CASTLE: 7}
PRICES |= {Kind.CAMP: 3, Kind.SIEVE: 2, Kind.SHIELD: 2, Kind.RAID: 4, Kind.ECHO: 4}
STARTING_CARDS = (Kind.COPPER,) * 7 + (Kind.FARM,) * 3


@define
class Player:
    owned: Hand[Kind] = Factory(lambda: Hand(STARTING_CARDS))
    """Everyone can keep count of these, wherever they lie."""
    discards: Hand[Kind] = Factory(lambda: Hand(STARTING_CARDS))
    deck: Pile[Kind] = Factory(Pile)
    hand: Hand[Kind] = Factory(Hand)
    played: Hand[Kind] = Factory(Hand)


@define
class Table:
    players: list[Player]
    supply: dict[Kind, int]
    round: int = 0
    plays: int = 0
    coins: int = 0
    agenda: Agenda = ()

    def others(self, seat: Seat) -> tuple[Seat, ...]:
        return other_seats(seat, len(self.players))


# What a player can ask for


@frozen
class Play(Action):
    card: Kind


@frozen
class Buy(Action):
    card: Kind


@frozen
class Discard(Action):
    cards: Open[tuple[Kind, ...]]


@frozen
class ShowShield(Action):
    pass


@frozen
class Pass(Action):
    pass


@frozen
class Say(Action):
    words: Open[str]


# What can happen


@frozen
class TurnBegan(Event):
    seat: Seat
    round: int

    def apply(self, table: Table) -> None:
        table.round, table.plays, table.coins = self.round, 1, 0


@frozen
class Drew(Event):
    seat: Seat
    cards: tuple[Kind, ...] = seen_by("seat")
    reshuffled: tuple[Kind, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        player = table.players[self.seat]
        apply_draw(player.deck, player.discards, len(self.cards), self.reshuffled)
        for card in self.cards:
            player.hand.add(card)


@frozen
class Played(Event):
    seat: Seat
    card: Kind = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.players[self.seat].hand.remove(self.card)
        table.players[self.seat].played.add(self.card)


@frozen
class Gained(Event):
    plays: int = 0
    coins: int = 0

    def apply(self, table: Table) -> None:
        table.plays += self.plays
        table.coins += self.coins


@frozen
class Discarded(Event):
    seat: Seat
    cards: tuple[Kind, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        for card in self.cards:
            table.players[self.seat].hand.remove(card)
            table.players[self.seat].discards.add(card)


@frozen
class Shown(Event):
    seat: Seat
    cards: tuple[Kind, ...] = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.players[self.seat].hand.show(*self.cards)


@frozen
class Bought(Event):
    seat: Seat
    card: Kind = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.supply[self.card] -= 1
        table.players[self.seat].owned.add(self.card)
        table.players[self.seat].discards.add(self.card)


@frozen
class TurnEnded(Event):
    seat: Seat

    def apply(self, table: Table) -> None:
        player = table.players[self.seat]
        player.discards = Hand([*player.discards, *player.hand, *player.played])
        player.hand, player.played = Hand(), Hand()


@frozen
class Said(Event):
    seat: Seat
    words: str


# A turn


@task
def play_round(table: Table, number: int) -> Flow:
    for seat in range(len(table.players)):
        yield turn(seat, number)
    if number < ROUNDS:
        yield play_round(number + 1)


@task
def turn(table: Table, seat: Seat, round: int) -> Flow:
    yield TurnBegan(seat, round)
    yield play_a_card(seat)
    yield count_coins(seat)
    yield buy_a_card(seat)
    yield end_turn(seat)


@question(asked_if=lambda table: table.plays > 0)
def play_a_card(table: Table, seat: Seat) -> Flow:
    action = yield from choose([Pass(), *playable(table, seat)])
    if isinstance(action, Play):
        yield Played(seat, action.card)
        yield Gained(plays=-1)
        yield EFFECTS[action.card](seat)
        yield play_a_card(seat)


@task
def count_coins(table: Table, seat: Seat) -> Flow:
    hand = tuple(table.players[seat].hand)
    yield Shown(seat, hand)
    yield Gained(coins=sum(COINS.get(card, 0) for card in hand))


@question
def buy_a_card(table: Table, seat: Seat) -> Flow:
    on_sale = [card for card, left in table.supply.items() if left and PRICES[card] <= table.coins]
    action = yield from choose([Pass(), *map(Buy, on_sale)])
    if isinstance(action, Buy):
        yield Bought(seat, action.card)
    if not table.supply[Kind.CASTLE]:
        yield FINISH


@task
def end_turn(table: Table, seat: Seat) -> Flow:
    yield TurnEnded(seat)
    yield draw(seat, HAND_SIZE)


@task
def draw(table: Table, rng: Rng, seat: Seat, count: int) -> Flow:
    player = table.players[seat]
    cards, reshuffled = next_draw(player.deck, player.discards, count, rng)
    counted = sorted([*player.hand, *player.deck])
    yield Drew(seat, cards, reshuffled)
    if reshuffled and counted:  # Everyone can tell what was not among the discards.
        yield Shown(seat, tuple(counted))


def playable(table: Table, seat: Seat) -> list[Action]:
    return [Play(card) for card in table.players[seat].hand.distinct() if card in EFFECTS]


# The action cards


@task
def camp(table: Table, seat: Seat) -> Flow:
    """Draw a card, and play two more."""
    yield Gained(plays=2)
    yield draw(seat, 1)


@question
def sieve(table: Table, seat: Seat) -> Flow:
    """Discard any cards, draw as many, and play one more."""
    action = yield from choose([Discard(some_of(table.players[seat].hand))])
    yield Discarded(seat, action.cards)
    yield Gained(plays=1)
    yield draw(seat, len(action.cards))


@task
def shield(table: Table, seat: Seat) -> Flow:
    """Draw two cards. Or show it from your hand, to stop a Raid."""
    yield draw(seat, 2)


@task
def raid(table: Table, seat: Seat) -> Flow:
    """Gain two coins. The others discard down to three cards."""
    yield Gained(coins=2)
    yield together(defend(other, discard_down(other)) for other in table.others(seat))


@question
def echo(table: Table, seat: Seat) -> Flow:
    """Play another action card twice."""
    action = yield from choose([Pass(), *playable(table, seat)])
    if isinstance(action, Play):
        yield Played(seat, action.card)
        yield EFFECTS[action.card](seat)
        yield EFFECTS[action.card](seat)


EFFECTS: dict[Kind, Callable[[Seat], Task]] = {
    Kind.CAMP: camp,
    Kind.SIEVE: sieve,
    Kind.SHIELD: shield,
    Kind.RAID: raid,
    Kind.ECHO: echo,
}


@question
def defend(table: Table, seat: Seat, effect: Task) -> Flow:
    has_shield = Kind.SHIELD in table.players[seat].hand
    action = yield from choose([ShowShield(), Pass()] if has_shield else [Pass()])
    yield Shown(seat, (Kind.SHIELD,)) if action == ShowShield() else effect


@question(asked_if=lambda table, seat: len(table.players[seat].hand) > KEPT_IN_A_RAID)
def discard_down(table: Table, seat: Seat) -> Flow:
    hand = table.players[seat].hand
    excess = len(hand) - KEPT_IN_A_RAID
    action = yield from choose([Discard(some_of(hand, excess, excess))] if excess > 0 else [])
    yield Discarded(seat, action.cards)


class DeckBuilder(FlowGame[Table]):
    """Buy better cards, raid the others, and end with the most points."""

    name = "deck-builder"
    players = range(2, 5)

    def empty(self, players: int) -> Table:
        return Table([Player() for _ in range(players)], dict.fromkeys(PRICES, 3 * players))

    def begin(self, table: Table, rng: Rng) -> Flow:
        for seat in range(len(table.players)):
            yield draw(seat, HAND_SIZE)
        yield play_round(1)

    def result(self, table: Table) -> Result:
        return Result.highest(map(points, table.players))

    def optional_actions(self, table: Table, seat: Seat) -> Iterable[Action]:
        return [Say(text(40, ["Good luck!", "Well played."]))]

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        if isinstance(action, Say):
            return [Said(seat, action.words)]
        return super().decide(table, seat, action, rng)

    def unseen(self, view: Table) -> Mapping[Place, Iterable[Kind]]:
        """A player's hidden cards are those that they own, less those in sight."""
        pools: dict[Place, Iterable[Kind]] = {}
        for seat, player in enumerate(view.players):
            in_sight = Counter([*player.hand, *player.discards, *player.played])
            pools["players", seat] = (Counter(player.owned) - in_sight).elements()
        return pools

    # The words

    def label(self, view: Table, action: Action, names: Sequence[str]) -> str:
        match action:
            case Play(card):
                return f"Play {card.title()}"
            case Buy(card):
                return f"Buy {card.title()} for {PRICES[card]}"
            case Discard(cards):
                return f"Discard {listed(cards) if isinstance(cards, tuple) else cards}"
            case Say(words):
                return f"Say {words}"
            case ShowShield():
                return "Show a Shield"
        asked = {each.tag for each in self.questions(view).values()}
        return next((words for tag, words in PASSES.items() if tag in asked), "Pass")

    def narrate(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case TurnBegan(seat, round):
                return f"Round {round}: {names[seat]}'s turn."
            case Drew(seat, cards, reshuffled) if cards:
                return f"{names[seat]} {'shuffles, and ' * bool(reshuffled)}draws {listed(cards)}."
            case Played(seat, card):
                return f"{names[seat]} plays {card.title()}."
            case Gained(_, coins) if coins:
                return f"That gives {counted(coins, 'coin')}."
            case Gained(plays, _) if plays > 0:
                return f"That gives {counted(plays, 'more play')}."
            case Discarded(seat, cards):
                return f"{names[seat]} discards {listed(cards)}."
            case Shown(seat, cards):
                return f"{names[seat]} shows {listed(cards)}."
            case Bought(seat, card):
                return f"{names[seat]} buys {card.title()}."
            case Said(seat, words):
                return f'{names[seat]} says "{words}"'
        return None

    def draw(self, view: Table, viewer: Viewer, names: Sequence[str]) -> Iterable[str]:
        yield "Card    Price  Left"
        for card in Kind:
            price, left = PRICES.get(card, "-"), view.supply.get(card, "-")
            yield f"{card.title():8}{price:>5}{left:>6}  {TEXTS[card]}"
        yield ""
        for name, player in zip(names, view.players, strict=True):
            piles = f"deck {len(player.deck)}, discards {len(player.discards)}"
            yield f"{name} ({counted(points(player), 'point')}, {piles}): {listed(player.hand)}"
            if player.played:
                yield f"  Played: {listed(player.played)}"
        for seat, asked in self.questions(view).items():
            plays, coins = counted(view.plays, "play"), counted(view.coins, "coin")
            request = REQUESTS[asked.tag].format(plays=plays, coins=coins)
            yield f"Round {view.round} of {ROUNDS}. {names[seat]} {request}."


def points(player: Player) -> int:
    return sum(POINTS.get(card, 0) for card in player.owned)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def listed(cards: Iterable[Kind]) -> str:
    words = [card.title() for card in cards if not is_hidden(card)]
    if hidden := sum(map(is_hidden, cards)):
        words.append(counted(hidden, "other card" if words else "card"))
    return ", ".join(words) or "nothing"


TEXTS = {card: f"Gives {counted(coins, 'coin')}." for card, coins in COINS.items()}
TEXTS |= {card: f"Scores {counted(score, 'point')}." for card, score in POINTS.items()}
TEXTS |= {
    Kind.CAMP: "Action: draw a card, and play two more.",
    Kind.SIEVE: "Action: discard any cards, draw as many, play one more.",
    Kind.SHIELD: "Action: draw two cards. Or show it, to stop a Raid.",
    Kind.RAID: "Action: gain 2 coins. The others discard down to three.",
    Kind.ECHO: "Action: play another action card twice.",
}
REQUESTS = {
    "play_a_card": "may play an action card ({plays} left), and then buys",
    "buy_a_card": "has {coins}, and may buy one card",
    "sieve": "may discard any cards for Sieve, and draws as many",
    "echo": "may pick an action card for Echo to play twice",
    "defend": "is raided, and may show a Shield",
    "discard_down": "is raided, and must discard down to three cards",
}
PASSES = {
    "play_a_card": "Go on to buying",
    "buy_a_card": "Buy nothing",
    "echo": "Echo nothing",
    "defend": "Show no Shield",
}
