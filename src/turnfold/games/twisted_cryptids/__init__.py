"""Twisted Cryptids, with its expansion Unicorn Frenzy. This module alone joins the two.

The game belongs to its publisher, Unstable Games, and this implementation is unofficial.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from attrs import field, frozen

from turnfold import Action, Card, Event, Flow, FlowGame, Rng, Seat, SetupError, Viewer
from turnfold.games.twisted_cryptids import actions, estimate, events, rules, unicorn_frenzy, words
from turnfold.games.twisted_cryptids.cards import Cryptid
from turnfold.games.twisted_cryptids.cardset import Cards
from turnfold.games.twisted_cryptids.table import Table

__all__ = ["TwistedCryptids"]


@frozen
class Options:
    cards: Cards
    cryptids: tuple[str, ...] = field(
        default=(),
        metadata={"turnfold_choices": lambda options: [it.name for it in options.cards.cryptids]},
    )
    """Each seat's Cryptid. If there are none, they are dealt at random."""
    unicorn_frenzy: bool = True

    def chosen_cryptids(self, players: int) -> list[Cryptid]:
        chosen = []
        for name in self.cryptids:
            if (entry := self.cards.cryptid_called(name)) is None:
                choices = ", ".join(entry.id for entry in self.cards.cryptids)
                raise SetupError(f"option cryptids: {name[:50]!r} is unknown (choices: {choices})")
            chosen.append(entry.cryptid)
        if chosen and not len(chosen) == len(set(chosen)) == players:
            raise SetupError(f"option cryptids: name {players} different ones, one for each seat")
        return chosen


class TwistedCryptids(FlowGame[Table]):
    """Herd Humans toward your Hiding Spots, and grow your Myth without being found out."""

    name = "twisted-cryptids"
    players = range(2, 5)
    options: Options = Options(Cards.shipped("standard-1"))
    parts = (actions, events, unicorn_frenzy.rules)
    draws = ("cryptids", "actions", "events", "traits", "chaos")
    renderer = "table.js"

    result = staticmethod(rules.result)
    estimate_result = staticmethod(estimate.estimate_result)
    describe_progress = staticmethod(words.describe_progress)

    def empty(self, players: int) -> Table:
        self.options.cards.check_enough_for(players)
        self.options.chosen_cryptids(players)  # Refuses a list that does not suit this many.
        table = rules.empty(self.options.cards, players)
        if self.options.unicorn_frenzy:
            table.expansions.append(unicorn_frenzy.Unicorn())
        return table

    def begin(self, table: Table, rng: Rng) -> Flow:
        cryptids = self.options.chosen_cryptids(len(table.myth))
        return rules.set_up(table, self.options.cards, cryptids, rng)

    def label(self, view: Table, action: Action, names: Sequence[str]) -> str:
        return words.label(action, self.options.cards, view)

    def narrate(self, event: Event, names: Sequence[str]) -> str | None:
        return words.narrate(event, self.options.cards, names)

    def draw(self, view: Table, viewer: Viewer, names: Sequence[str]) -> Iterable[str]:
        return words.draw(view, viewer, names, self.questions(view))

    def how_to_play(self) -> Mapping[str, Sequence[str]]:
        expansions = unicorn_frenzy.words.HOW_TO_PLAY if self.options.unicorn_frenzy else {}
        return words.how_to_play(self.options.cards, self.options.cryptids, expansions)

    def why_not(self, view: Table, seat: Seat, action: Action) -> str:
        asked = self.questions(view).get(seat)
        return words.why_not(view, asked, action) if asked else "they are not being asked"

    def unseen(self, view: Table) -> Iterable[Card]:
        """A Sighting's back names its Cryptid, so it is dealt to its owner alone."""
        cards = self.options.cards
        left = Counter[Card]([*cards.action_deck, *cards.event_deck, *cards.trait_deck])
        for cryptid in view.cryptids:
            left.update(cards.sightings[cryptid.id])
        if self.options.unicorn_frenzy:
            left.update(unicorn_frenzy.CHAOS_DECK)
        left.subtract(view.cards())
        return left.elements()

    def groups(self, table: Table) -> Mapping[str, Sequence[str]]:
        return {"cryptid": [cryptid.name for cryptid in table.cryptids]}
