"""A form that an agent is filling in, one blank after another."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from attrs import frozen

from turnfold.core.choices.forms import blanks_in, filled, fit
from turnfold.core.codec.shapes import record_of
from turnfold.core.records import Action
from turnfold.core.rng import Rng
from turnfold.rl.entries import Entry, Part, entry_for
from turnfold.rl.features import Feature, features_of_field

_PLACE = "(form)"  # No field of a state can have this name.


@frozen
class Draft:
    form: Action
    entries: Mapping[str, Entry]
    """By field, for each blank."""

    @classmethod
    def of(cls, form: Action) -> Self:
        return cls(form, {name: entry_for(blank) for name, blank in blanks_in(form).items()})

    @property
    def filling(self) -> str | None:
        """The field that the next part is for, or None once the form is full."""
        return next((name for name, entry in self.entries.items() if not entry.is_done), None)

    def following(self) -> dict[Part, "Draft"]:
        if (name := self.filling) is None:
            return {}
        return {
            part: Draft(self.form, {**self.entries, name: entry})
            for part, entry in self.entries[name].following().items()
        }

    def parts(self) -> list[Part]:
        """All that it may come to offer."""
        return [part for entry in self.entries.values() for part in entry.parts()]

    def actions(self) -> Iterator[Action]:
        """Every action that it can still become."""
        for row in _rows([*self.entries.values()]):
            yield filled(self.form, dict(zip(self.entries, row, strict=True)))

    def random(self, rng: Rng) -> Action:
        return filled(self.form, {name: entry.random(rng) for name, entry in self.entries.items()})

    def leads_to(self, action: Action) -> bool:
        return isinstance(fit(action, [self.form]), Action) and all(
            entry.leads_to(getattr(action, name)) for name, entry in self.entries.items()
        )

    def features(self) -> dict[Feature, float]:
        place = _PLACE, self.form.tag
        found: dict[Feature, float] = {((_PLACE,), "is a", self.form.tag): 1}
        for field in record_of(type(self.form)).fields:
            if field.name in self.entries:
                found[place, "filling", field.name] = field.name == self.filling
                found |= self.entries[field.name].features((*place, field.name))
            else:
                found |= features_of_field(self.form, field, place)
        return found


def _rows(entries: Sequence[Entry]) -> Iterator[tuple[Any, ...]]:
    """Like `product` of their values, which would list every value of each before it began."""
    if not entries:
        yield ()
        return
    for value in entries[0].values():
        yield from ((value, *rest) for rest in _rows(entries[1:]))
