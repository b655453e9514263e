"""A sample agrees with what its seat knows, could be the truth, varies, and can be played on."""

from typing import Any, cast

from turnfold.core.codec.decoding import decoder
from turnfold.core.codec.encoding import to_data
from turnfold.core.engine import Engine
from turnfold.core.seats import Seat, Viewer
from turnfold.core.spec import spec_of
from turnfold.testing.comparing import place_text, untruth
from turnfold.testing.lines import wander
from turnfold.testing.moment import Moment
from turnfold.testing.twins import Twins, can_guess
from turnfold.testing.verdicts import Blame, Broken, Law, who

_STEPS_ON = 12
_TRIES_TO_VARY = 200


def can_sample(moment: Moment, twins: Twins) -> bool:
    if not twins.guessed or can_guess(moment.game):
        return True
    field = twins.guessed[0].place[0]
    moment.notes.append(
        f"Bots that search cannot sample this game: {field} hides something other than a card. "
        "Give the game a guess(view, place, rng) if you want them to."
    )
    return False


def check_samples(moment: Moment, seat: Seat, is_certain: bool) -> None:
    observation = moment.match.observe(seat)
    with Blame(Law.SAMPLES, f"sampling for seat {seat}"):
        sample = observation.sample(len(observation.log))
        state = sample.state
        decoder(spec_of(type(moment.game)).state)(to_data(state))
        if found := untruth(moment.memories[seat], state):
            raise Broken(Law.SAMPLES, found.told(f"as seat {seat} knows it", "in its sample"))
        if sample.to_act != moment.position.to_act or sample.legal(seat) != observation.legal:
            raise Broken(
                Law.SAMPLES,
                f"in seat {seat}'s sample, other seats are to act or it has other legal actions",
                "Make guess and fits allow only what could really be there.",
            )
        seeds = range(_TRIES_TO_VARY)
        if not is_certain and all(observation.sample(seed).state == state for seed in seeds):
            raise Broken(
                Law.SAMPLES,
                f"seat {seat}'s samples are all alike, though it cannot know the truth",
                "Draw from the rng that guess is given.",
            )
    remedy = "Use fits, unseen and guess to rule out what the rules could never bring about."
    with Blame(Law.SAMPLES, f"playing on from seat {seat}'s sample", remedy):
        wander(cast(Engine[Any], sample), _STEPS_ON)


def check_truth_is_possible(moment: Moment, viewer: Viewer, twins: Twins) -> None:
    missing = twins.hidden - twins.unseen
    for gap, cards in zip(twins.dealt, twins.cards, strict=True):
        for card in cards:
            truth = f"{card!r} lies hidden from {who(viewer)} in {place_text(gap.place)}"
            if card in missing:
                raise Broken(
                    Law.SAMPLES,
                    f"{truth}, but the unseen cards hold too few of it",
                    "See that each apply takes a card from its old place. If cards do enter after "
                    "setup, give the game an unseen(view) that lists all that could be hidden.",
                )
            with Blame(Law.SAMPLES, "fits"):
                if not moment.game.fits(gap.place, card):
                    raise Broken(Law.SAMPLES, f"{truth}, but fits says that it cannot be there")
