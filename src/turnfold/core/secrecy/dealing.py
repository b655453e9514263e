"""Dealing one pool to groups of slots, each of which takes only some cards. A card is an index.

A deal is always lawful, and fails only if none is. Dealing to the group with the fewest candidates
first makes all deals equally likely if any two sets of candidates are nested or disjoint. Where two
cross it does not, and swaps afterwards even out the odds.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, combinations, filterfalse, islice

from attrs import define

from turnfold.core.game import Place
from turnfold.core.rng import Rng, pick

_SWAPS_PER_CARD = 8
_FEWEST_SWAPS = 120
_LONGEST_CHAIN_PER_CARD = 10


@define(eq=False)
class Group:
    """Slots that take the same cards."""

    place: Place
    size: int
    candidates: list[int]


class NoDeal(Exception):
    """Too few cards are left for the group at this place, however the others are dealt."""

    def __init__(self, place: Place) -> None:
        self.place = place


class Dealer:
    def __init__(self, groups: Iterable[Group]) -> None:
        self._groups = sorted(groups, key=lambda group: len(group.candidates))
        self._swaps = _Swaps(self._groups) if _any_cross(self._groups) else None

    def deal(self, rng: Rng) -> dict[Group, Sequence[int]]:
        """The cards that each group gets, in order."""
        shares = self._deal_in_order(rng) or self._deal_by_matching(rng)
        if self._swaps is None:
            return shares
        cards = iter(self._swaps.mixed([*chain(*shares.values())], rng))
        return {group: [*islice(cards, group.size)] for group in shares}

    def _deal_in_order(self, rng: Rng) -> dict[Group, Sequence[int]] | None:
        shares: dict[Group, Sequence[int]] = {}
        taken: set[int] = set()
        for group in self._groups:
            free = [*filterfalse(taken.__contains__, group.candidates)]
            if len(free) < group.size:
                return None
            shares[group] = share = pick(rng, free, group.size)
            taken.update(share)
        return shares

    def _deal_by_matching(self, rng: Rng) -> dict[Group, Sequence[int]]:
        """The slow way, for when candidates overlap and one group has taken a card of another."""
        holders: dict[int, Group] = {}
        for group in self._groups:
            if not all(_augment(group, holders, rng, [group]) for _ in range(group.size)):
                raise NoDeal(group.place)
        return {
            group: rng.shuffled(index for index, holder in holders.items() if holder is group)
            for group in self._groups
        }


def _augment(group: Group, holders: dict[int, Group], rng: Rng, visited: list[Group]) -> bool:
    """Give a group one more card: a free one, or one from a group that can find another.

    This is an augmenting path, so a deal fails only if none is possible.
    """
    for index in rng.shuffled(group.candidates):
        holder = holders.get(index)
        if holder in visited:
            continue
        if holder is not None:
            visited.append(holder)
        if holder is None or _augment(holder, holders, rng, visited):
            holders[index] = group
            return True
    return False


def _any_cross(groups: list[Group]) -> bool:
    sets = {frozenset(group.candidates) for group in groups}
    return any(not (a <= b or b <= a or a.isdisjoint(b)) for a, b in combinations(sets, 2))


class _Swaps:
    """A Markov chain over the lawful deals, in which all are equally likely in the long run.

    A random slot swaps its card for a random candidate. If the card may not lie where it lands, it
    is swapped on in the same way until it may. Without that, three slots that take AB, BC and CA
    could never get from one of their two deals to the other.
    """

    def __init__(self, groups: list[Group]) -> None:
        self._cards = sorted({card for group in groups for card in group.candidates})
        spare = Group((), len(self._cards) - sum(group.size for group in groups), self._cards)
        self._candidates: list[list[int]] = []
        self._allowed: list[frozenset[int]] = []
        for group in (*groups, spare):
            self._candidates += [group.candidates] * group.size
            self._allowed += [frozenset(group.candidates)] * group.size

    def mixed(self, dealt: list[int], rng: Rng) -> list[int]:
        """The card in each slot, and then those that are left over."""
        cards = [*dealt, *filterfalse(set(dealt).__contains__, self._cards)]
        slot_of = {card: slot for slot, card in enumerate(cards)}
        candidates, allowed, choice = self._candidates, self._allowed, rng.choice
        slots, longest = range(len(cards)), _LONGEST_CHAIN_PER_CARD * len(cards)
        for _ in range(max(_FEWEST_SWAPS, _SWAPS_PER_CARD * len(cards))):
            start = slot = choice(slots)
            card = cards[start]
            moves: list[tuple[int, int]] = []
            while len(moves) < longest:
                other = choice(candidates[slot])
                source = slot_of[other]
                moves.append((other, source))
                cards[slot], slot_of[other], slot = other, slot, source
                if card in allowed[slot]:
                    break
            # A single swap is as likely as its reverse. A longer chain is reversed from its other
            # end, so Metropolis's rule weighs the number of candidates at the two.
            if card not in allowed[slot] or (
                len(moves) > 1 and choice(range(len(candidates[slot]))) >= len(candidates[start])
            ):
                for other, source in reversed(moves):
                    cards[source], slot_of[other] = other, source
                slot = start
            cards[slot], slot_of[card] = card, slot
        return cards
