"""A sample agrees with what its seat knows, could be the truth, varies, and can be played on."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import listing
from turnfold.core.game import Place
from turnfold.core.piles import Hand
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.core.secrecy.places import HiddenPlace, under_markers, value_at
from turnfold.core.secrecy.sampling import can_guess
from turnfold.testing.comparing import pairs_of, place_text, view_mismatch
from turnfold.testing.context import Context
from turnfold.testing.move_lists import play_randomly
from turnfold.testing.positions import position_of
from turnfold.testing.secrecy_pairs import Alternatives
from turnfold.testing.violations import Law, name_of

_STEPS_ON = 12
_TRIES_TO_VARY = 200
_FILLS, _FEW_VALUES, _OFTEN = 1500, 16, 15


def can_sample(context: Context, alternatives: Alternatives) -> bool:
    if not alternatives.guessed or alternatives.is_filled or can_guess(context.game):
        return True
    field = alternatives.guessed[0].place[0]
    context.notes.append(
        f"Bots that search cannot sample this game: {field} hides something other than a card. "
        "Give the game a guess(view, place, rng) if you want them to, or a fill_secrets(view, rng)."
    )
    return False


def check_samples(context: Context, seat: Seat, is_certain: bool) -> None:
    observation = context.match.observe(seat)
    with Law.SAMPLES.on_error(f"sampling for seat {seat}"):
        sample = observation.sample(len(observation.log))
        state = sample.state
        spec = context.position.spec
        spec.stored.of(spec.state)(to_data(state))
        if found := view_mismatch(context.memories[seat], state):
            raise Law.SAMPLES.violation(found.describe(f"as seat {seat} knows it", "in its sample"))
        if sample.to_act != context.position.to_act or sample.legal(seat) != observation.legal:
            raise Law.SAMPLES.violation(
                f"in seat {seat}'s sample, other seats are to act or it has other legal actions",
                "Make guess, fits, could_be and fill_secrets allow only what could be there.",
            )
        seeds = range(_TRIES_TO_VARY)
        if not is_certain and all(observation.sample(seed).state == state for seed in seeds):
            raise Law.SAMPLES.violation(
                f"seat {seat}'s samples are all alike, though it cannot know the truth",
                "Draw from the rng that guess or fill_secrets is given.",
            )
    remedy = (
        "Use unseen, fits, could_be, guess or fill_secrets to rule out what the rules could never "
        "bring about."
    )
    with Law.SAMPLES.on_error(f"playing on from seat {seat}'s sample", remedy):
        play_randomly(position_of(sample), _STEPS_ON)


def check_truth_is_possible(context: Context, viewer: Viewer, alternatives: Alternatives) -> None:
    if alternatives.is_filled:
        _check_truth_is_filled_in(context, viewer, alternatives)
        return
    missing = alternatives.hidden - alternatives.unseen
    rows = alternatives.dealt, alternatives.places, alternatives.pools, alternatives.cards
    for gap, *columns in zip(*rows, strict=True):
        for place, pool, card in zip(*columns, strict=False):
            truth = f"{card!r} lies hidden from {name_of(viewer)} in {place_text(gap.place)}"
            if (pool, card) in missing:
                which = f" for {place_text(pool)}" if pool else ""
                raise Law.SAMPLES.violation(
                    f"{truth}, but the unseen cards{which} hold too few of it",
                    "See that each apply takes a card from its old place. If cards enter after "
                    "setup, or a field only names a card, as a claim does, give the game an "
                    "unseen(view) that lists all that could be hidden.",
                )
            with Law.SAMPLES.on_error("fits"):
                if not context.game.fits(gap.place, card):
                    raise Law.SAMPLES.violation(f"{truth}, but fits says that it cannot be there")
            if not alternatives.could_be(place, card):
                raise Law.SAMPLES.violation(
                    f"{truth}, but could_be says that it cannot be at {place}",
                    "Rule out only what is certain. See that a fact moves with its card, and is "
                    "dropped when new cards come in.",
                )


def check_facts(context: Context) -> None:
    """A stale fact may last for one step, so `could_be` is tested at each, for some viewers."""
    if "could_be" in context.position.spec.hooks:
        viewers: list[Viewer] = [SPECTATOR, context.step.index % context.position.players]
        for viewer in viewers:
            if not (alternatives := Alternatives(context, viewer)).is_filled:
                check_truth_is_possible(context, viewer, alternatives)


def _check_truth_is_filled_in(context: Context, viewer: Viewer, alternatives: Alternatives) -> None:
    """Nothing lists what `fill_secrets` can give, so this draws until each true value has come up.

    A value counts as ruled out only if it never does, while all that do come up often.
    """
    gaps = [*alternatives.dealt, *alternatives.guessed]
    truth, rng = dict(_secrets(context.state, gaps)), context.rng("fill_secrets")
    drawn = {place: Counter[str]() for place in truth}
    for count in range(1, _FILLS + 1):
        for place, value in _secrets(alternatives.filled(rng), gaps):
            if place in drawn:
                drawn[place][value] += 1
                is_hopeless = count >= 2 * _FEW_VALUES and len(drawn[place]) > _FEW_VALUES
                if value == truth[place] or is_hopeless:
                    del drawn[place]
        if not drawn:
            return
    for place, values in drawn.items():
        if values.total() == _FILLS and min(values.values()) >= _OFTEN:
            raise Law.SAMPLES.violation(
                f"{place_text(place)} is {truth[place]}, hidden from {name_of(viewer)}, but never "
                f"in {_FILLS} samples, which have {listing(sorted(values))}",
                "Let fill_secrets give every state that the view allows.",
            )


def _secrets(state: Any, gaps: list[HiddenPlace]) -> Iterator[tuple[Place, str]]:
    """What lies under the markers, as text. A `Hand` has no positions to compare."""
    for gap in gaps:
        if not isinstance(gap.content, Hand):
            values = under_markers(gap.content, value_at(state, gap.place)) or []
            for place, value in zip(gap.marker_places, values, strict=False):
                yield from _parts(place, value)


def _parts(place: Place, value: Any) -> Iterator[tuple[Place, str]]:
    """A whole may have too many values to tell, while each of its parts has few."""
    yield place, repr(value)
    for key, part, _ in pairs_of(value, value) or ():
        yield from _parts((*place, key), part)
