"""A sample agrees with what its seat knows, could be the truth, varies, and can be played on."""

from turnfold.core.codec.encoding import to_data
from turnfold.core.seats import Seat, Viewer
from turnfold.testing.comparing import place_text, view_mismatch
from turnfold.testing.context import Context
from turnfold.testing.move_lists import play_randomly
from turnfold.testing.positions import position_of
from turnfold.testing.secrecy_pairs import Alternatives, can_guess
from turnfold.testing.violations import Law, name_of

_STEPS_ON = 12
_TRIES_TO_VARY = 200


def can_sample(context: Context, alternatives: Alternatives) -> bool:
    if not alternatives.guessed or can_guess(context.game):
        return True
    field = alternatives.guessed[0].place[0]
    context.notes.append(
        f"Bots that search cannot sample this game: {field} hides something other than a card. "
        "Give the game a guess(view, place, rng) if you want them to."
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
                "Make guess and fits allow only what could really be there.",
            )
        seeds = range(_TRIES_TO_VARY)
        if not is_certain and all(observation.sample(seed).state == state for seed in seeds):
            raise Law.SAMPLES.violation(
                f"seat {seat}'s samples are all alike, though it cannot know the truth",
                "Draw from the rng that guess is given.",
            )
    remedy = "Use fits, unseen and guess to rule out what the rules could never bring about."
    with Law.SAMPLES.on_error(f"playing on from seat {seat}'s sample", remedy):
        play_randomly(position_of(sample), _STEPS_ON)


def check_truth_is_possible(context: Context, viewer: Viewer, alternatives: Alternatives) -> None:
    missing = alternatives.hidden - alternatives.unseen
    for gap, cards in zip(alternatives.dealt, alternatives.cards, strict=True):
        for card in cards:
            truth = f"{card!r} lies hidden from {name_of(viewer)} in {place_text(gap.place)}"
            if card in missing:
                raise Law.SAMPLES.violation(
                    f"{truth}, but the unseen cards hold too few of it",
                    "See that each apply takes a card from its old place. If cards do enter after "
                    "setup, give the game an unseen(view) that lists all that could be hidden.",
                )
            with Law.SAMPLES.on_error("fits"):
                if not context.game.fits(gap.place, card):
                    raise Law.SAMPLES.violation(f"{truth}, but fits says that it cannot be there")
