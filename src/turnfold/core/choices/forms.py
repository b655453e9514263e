"""Forms: offered actions that hold blanks. Filling one in, and the examples that stand for it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import filterfalse, islice, product
from math import prod
from typing import Any, NamedTuple, TypeAlias

from turnfold.core.choices.blanks import FEW, Blank
from turnfold.core.codec.construction import construction_of
from turnfold.core.codec.encoding import exact_key
from turnfold.core.codec.shapes import record_of
from turnfold.core.game import Game
from turnfold.core.memo import LazyDict, memo
from turnfold.core.records import Action
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat

_WhyNot: TypeAlias = Callable[[Action], str | None]

_MAX_TRIES = 5000
"""How many other values are tried, where the game refuses every example."""


class Offer(NamedTuple):
    actions: tuple[Action, ...]
    """Those that are listed, with some examples in place of each form."""
    forms: tuple[Action, ...]

    def includes(self, action: Action) -> bool:
        """Whether it is listed, or fits a form."""
        return action in self.actions or isinstance(fit(action, self.forms), Action)


NO_OFFER = Offer((), ())
_new = tuple.__new__  # A named tuple's own takes three times as long.


def is_only_optional(action: Action, legal: Offer, optional: Offer) -> bool:
    """An action that is in both offers is a move."""
    return optional.includes(action) and not legal.includes(action)


def blanks_in(form: Action) -> dict[str, Blank]:
    """The blanks of a form, by field. An action that is filled in has none."""
    blanks = {}
    for name in _open_fields(type(form)):
        if isinstance(value := getattr(form, name), Blank):
            blanks[name] = value
    return blanks


def filled(form: Action, values: Mapping[str, Any]) -> Action:
    """The form with these values, unchecked, in place of its blanks."""
    return _filler(type(form), *values)(form, values.values())


def filled_at_random(form: Action, rng: Rng) -> Action:
    """An action that fits the form. The game may yet refuse it."""
    return filled(form, {name: blank.random(rng) for name, blank in blanks_in(form).items()})


def offer_to(game: Game[Any], state: Any, seat: Seat, *, optional: bool = False) -> Offer:
    """From the game's `legal`, or its `optional_actions`."""
    given = tuple((game.optional_actions if optional else game.legal)(state, seat))
    if not any(map(_MAY_HAVE_BLANKS.__getitem__, map(type, given))):
        return _new(Offer, (given, ()))
    return offer_of(given, partial(game.why_not, state, seat))


def offer_of(given: Iterable[Action], why_not: _WhyNot) -> Offer:
    """A form that nothing fits is left out."""
    actions, forms = [], []
    for action in given:
        if not _MAY_HAVE_BLANKS[type(action)] or not (blanks := blanks_in(action)):
            actions.append(action)
        elif all(examples := [blank.examples for blank in blanks.values()]):
            forms.append(action)
            actions += _examples(action, blanks, examples, why_not)
    return Offer(tuple(dict.fromkeys(actions) if forms else actions), tuple(forms))


def fit(wanted: Action, forms: Sequence[Action]) -> Action | str | None:
    """The action as a form makes it, or the bounds that it breaks. None if no form is like it."""
    problems = []
    for form in forms:
        if type(form) is not type(wanted):
            continue
        blanks = blanks_in(form)
        fixed = [field.name for field in record_of(type(form)).fields if field.name not in blanks]
        if any(exact_key(getattr(form, it)) != exact_key(getattr(wanted, it)) for it in fixed):
            continue
        values = {name: blank.fitted(getattr(wanted, name)) for name, blank in blanks.items()}
        if not (wrong := [name for name, value in values.items() if value is None]):
            return filled(form, values)
        problems.append(" and ".join(f"{name} must be {blanks[name].bounds}" for name in wrong))
    return ", or ".join(problems) or None


@memo
def _open_fields(cls: type) -> tuple[str, ...]:
    return tuple(field.name for field in record_of(cls).fields if field.is_open)


_MAY_HAVE_BLANKS = LazyDict[type, bool](
    lambda cls: issubclass(cls, Action) and bool(_open_fields(cls))
)


@memo
def _filler(cls: type, *names: str) -> Callable[[Action, Iterable[Any]], Action]:
    """From a form, and a row of values for the fields with these names, to the action."""
    variables = {name: f"value_{at}" for at, name in enumerate(names)}
    fields = [variables.get(field.name, f"form.{field.name}") for field in record_of(cls).fields]
    unpack = f"[{', '.join(variables.values())}] = row"
    return construction_of(cls).compile_rebuild("form, row", [unpack], fields, {})


def _examples(
    form: Action, blanks: dict[str, Blank], examples: list[Sequence[Any]], why_not: _WhyNot
) -> list[Action]:
    fill = partial(_filler(type(form), *blanks), form)
    rows: Iterable[Sequence[Any]] = product(*examples)
    if len(examples) > 1 and prod(map(len, examples)) > FEW:
        rows = (
            [some[at % len(some)] for some in examples] for at in range(max(map(len, examples)))
        )
    if found := list(filterfalse(why_not, map(fill, rows))):
        return found
    others = product(*(islice(blank.values(), _MAX_TRIES) for blank in blanks.values()))
    return list(islice(filterfalse(why_not, map(fill, islice(others, _MAX_TRIES))), 3))
