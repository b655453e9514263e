"""One blank, filled in a part at a time. Every part on offer leads to some value that fits."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from attrs import evolve, frozen

from turnfold.core.choices.blanks import Between, Blank, OrderOf, SomeOf
from turnfold.core.game import Place
from turnfold.core.rng import Rng
from turnfold.rl.features import Feature


class Part(NamedTuple):
    """A digit, an item, or the end of a selection."""

    kind: str
    value: Any = ""


DONE = Part("done")


@frozen
class Digits:
    """A number, from its highest digit that is not settled. It is counted from `origin`."""

    rest: Between
    origin: int

    @property
    def is_done(self) -> bool:
        return self.rest.least == self.rest.most

    def following(self) -> dict[Part, "Entry"]:
        unit = 10 ** (self._digits_left() - 1)
        least, most = self.rest.least, self.rest.most
        starts = range(least - (least - self.origin) % unit, most + 1, unit)
        return {
            Part("digit", (start - self.origin) // unit % 10): Digits(
                Between(max(least, start), min(most, start + unit - 1)), self.origin
            )
            for start in starts
        }

    def parts(self) -> list[Part]:
        return [Part("digit", digit) for digit in range(10)]

    def values(self) -> Iterator[Any]:
        return self.rest.values()

    def random(self, rng: Rng) -> Any:
        return self.rest.random(rng)

    def leads_to(self, value: Any) -> bool:
        return self.rest.fitted(value) is not None

    def features(self, place: Place) -> dict[Feature, float]:
        return {
            (place, "least", ""): self.rest.least,
            (place, "most", ""): self.rest.most,
            (place, "digits left", ""): self._digits_left(),
        }

    def _digits_left(self) -> int:
        low, high, count = self.rest.least - self.origin, self.rest.most - self.origin, 0
        while low != high:
            low, high, count = low // 10, high // 10, count + 1
        return count


@frozen
class Items:
    """A selection or an order, an item at a time. Text is a selection of one of its examples."""

    blank: Blank
    rest: SomeOf
    """The items that are left, and how many more are to be taken."""
    taken: tuple[Any, ...] = ()

    @property
    def is_done(self) -> bool:
        return self.rest.most == 0

    def following(self) -> dict[Part, "Entry"]:
        items, least, most = self.rest.items, self.rest.least, self.rest.most
        following: dict[Part, Entry] = {}
        for at, item in enumerate(items):
            rest = SomeOf(items[:at] + items[at + 1 :], max(least - 1, 0), most - 1)
            following.setdefault(Part("take", item), Items(self.blank, rest, (*self.taken, item)))
        if least == 0:
            following[DONE] = evolve(self, rest=SomeOf(items, 0, 0))
        return following

    def parts(self) -> list[Part]:
        return [*(Part("take", item) for item in self.rest.items), DONE]

    def values(self) -> Iterator[Any]:
        return map(self._value, self._endings().values())

    def random(self, rng: Rng) -> Any:
        return self._value(self._endings().random(rng))

    def leads_to(self, value: Any) -> bool:
        if isinstance(self.blank, OrderOf):
            return bool(value[: len(self.taken)] == self.taken)
        wanted = Counter(value if isinstance(self.blank, SomeOf) else [value])
        wanted.subtract(self.taken)
        return not -wanted and self.rest.fitted(tuple(wanted.elements())) is not None

    def features(self, place: Place) -> dict[Feature, float]:
        """Those that are 0 are listed too, so that a new entry names all that it will need."""
        left, taken = Counter(self.rest.items), Counter(self.taken)
        found: dict[Feature, float] = {
            (place, "least", ""): self.rest.least,
            (place, "most", ""): self.rest.most,
        }
        for item in left + taken:
            found[place, "left", item], found[place, "taken", item] = left[item], taken[item]
        if isinstance(self.blank, OrderOf):
            for at, item in enumerate(self.taken + self.rest.items):
                found[(*place, at), "is", item] = at < len(self.taken)
        return found

    def _endings(self) -> Blank:
        return OrderOf(self.rest.items) if isinstance(self.blank, OrderOf) else self.rest

    def _value(self, ending: tuple[Any, ...]) -> Any:
        items = self.taken + ending
        return self.blank.fitted(items if isinstance(self.blank, (SomeOf, OrderOf)) else items[0])


Entry: TypeAlias = Digits | Items


def entry_for(blank: Blank) -> Entry:
    if isinstance(blank, Between):
        return Digits(blank, min(blank.least, 0))
    if isinstance(blank, SomeOf):
        return Items(blank, blank)
    if isinstance(blank, OrderOf):
        return Items(blank, SomeOf(blank.items, len(blank.items), len(blank.items)))
    return Items(blank, SomeOf(tuple(blank.examples), 1, 1))
