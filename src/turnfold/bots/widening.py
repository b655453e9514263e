"""Which value of a form a search tries next: any at all, or one that is near the best so far."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from turnfold.core.choices.blanks import Between, Blank, OrderOf, SomeOf
from turnfold.core.choices.forms import blanks_in, filled, filled_at_random, fit
from turnfold.core.records import Action
from turnfold.core.rng import Rng

_MAX_TRIES = 30


def has_several_values(forms: Iterable[Action]) -> bool:
    """Whether the forms may hold a choice that a single example does not show."""
    blanks = (blank for form in forms for blank in blanks_in(form).values())
    return any(len([*islice(blank.values(), 2)]) > 1 for blank in blanks)


def new_action(
    forms: Sequence[Action],
    means: Mapping[Action, float],
    is_refused: Callable[[Action], bool],
    rng: Rng,
) -> Action | None:
    """One that fits a form and is not among those with a mean payoff, if one is soon found."""
    ranked = sorted(means, key=means.__getitem__, reverse=True)
    fitting = ((it, form) for it in ranked for form in forms if isinstance(fit(it, [form]), Action))
    best = next(fitting, None)
    for _ in range(_MAX_TRIES):
        if best is None or rng.roll(3) == 1:
            action: object = filled_at_random(rng.choice(forms), rng)
        else:
            action = _varied(*best, rng)
        if isinstance(action, Action) and action not in means and not is_refused(action):
            return action
    return None


def _varied(action: Action, form: Action, rng: Rng) -> Action | None:
    """The action with a small change to one of its values, unless that no longer fits."""
    name, blank = rng.choice(blanks_in(form).items())
    value = blank.fitted(_near(getattr(action, name), blank, rng))
    return None if value is None else filled(action, {name: value})


def _near(value: Any, blank: Blank, rng: Rng) -> Any:
    if isinstance(blank, Between):
        reach = max((blank.most - blank.least) >> rng.roll(8), 1)
        return Between(value - reach, value + reach).random(rng)
    if not isinstance(blank, (SomeOf, OrderOf)) or not blank.items:
        return blank.random(rng)
    items = list(value)
    if isinstance(blank, OrderOf):
        moved = items.pop(rng.choice(range(len(items))))
        items.insert(rng.choice(range(len(items) + 1)), moved)
        return tuple(items)
    drops, adds = rng.choice([(True, False), (False, True), (True, True)])
    if drops and items:
        items.remove(rng.choice(items))
    return (*items, rng.choice(blank.items)) if adds else tuple(items)
