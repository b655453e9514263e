"""Round trip, and that a match is the same after a save as without one."""

import json
from typing import Any

import msgpack

from turnfold.core.codec.decoding import Decoder
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import DataError
from turnfold.core.match import Match
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.hidden import Hidden
from turnfold.core.secrecy.places import hidden_places
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.saves import dumps, loads
from turnfold.testing.comparing import difference, place_text
from turnfold.testing.context import Context
from turnfold.testing.move_lists import play_unrelated_match
from turnfold.testing.positions import offer_at, open_offers
from turnfold.testing.violations import Law, Violation, name_of

_AS_DECLARED = "Give each field a value of exactly the type that it declares."


def check_records(context: Context, passed: set[str]) -> None:
    """The step's events and the actions on offer. `passed` spares those that were tried before."""
    spec, position, events = context.position.spec, context.position, context.step.events
    offers = [offer_at(position, *each) for each in open_offers(position, position.to_act)]
    actions = [action for offer in offers for action in offer.actions]
    actions += filter(None, [context.step.action])
    for form in (form for offer in offers for form in offer.forms):
        with Law.ROUND_TRIP.on_error(f"making data of the form {form!r}", _AS_DECLARED):
            json.dumps(to_data(form))
    for records, decode in ((events, spec.stored.event), (actions, spec.stored.action)):
        for record in records:
            if (key := repr(record)) not in passed:
                _check_value(type(record).__name__, record, decode)
                passed.add(key)


def check_states(context: Context, viewer: Viewer) -> None:
    spec = context.position.spec
    _check_value("the state", context.state, spec.stored.of(spec.state))
    for event in redact(context.step.events, viewer, Purpose.LOG):
        _check_value(type(event).__name__, event, spec.seen.event)
    view = context.match.view(viewer)
    try:
        _check_value(f"{name_of(viewer)}'s view", view, spec.seen.of(spec.state))
    except Violation as violation:
        # The state itself has passed, so a marker is at fault.
        path = getattr(violation.__cause__, "path", ())
        lone = [gap.place for gap in hidden_places(view) if isinstance(gap.content, Hidden)]
        place = next((place for place in lone if place[:1] == path[:1]), path)
        raise Law.ROUND_TRIP.violation(
            f"{name_of(viewer)}'s view holds a hidden marker at {place_text(place)}, "
            "where the state's class does not allow one",
            "Wrap that type in Secret[...], as in `bids: list[Secret[int]]`.",
        ) from None


def check_saves(context: Context) -> None:
    """Save half-way and at the end, in both formats, and play on from the first."""
    match, game = context.match, context.game
    half = match.at(len(match.steps) // 2)
    with Law.ROUND_TRIP.on_error("saving and loading the match"):
        saved = dumps(match)
        _check_same(match.state, loads(saved, game=game).state, "a save")
        resumed: Match[Any] = loads(dumps(half, "json"), game=game)
        _check_same(half.state, resumed.position().state, "a JSON save")
        viewer = context.rng("export").choice(list(context.memories))
        own = loads(dumps(match, seat=viewer), game=game)
        _check_same(match.view(viewer), own.state, f"{name_of(viewer)}'s own save")
    play_unrelated_match(resumed.game, context.rng("decoy"))
    remedy = "Keep nothing about a match on the game or in a global."
    with Law.DETERMINISM.on_error("playing the same actions on from a save", remedy):
        for move in context.move_list.moves[len(half.steps) - 1 :]:
            resumed.play(*move)
        if dumps(resumed) != saved:
            found = difference(list(match.steps), list(resumed.steps), ("steps",))
            how = found.describe("without the save", "with it") if found else "the bytes differ"
            raise Law.DETERMINISM.violation(f"play goes another way after a save: {how}", remedy)


def _check_same(state: Any, loaded: Any, what: str) -> None:
    if found := difference(state, loaded):
        raise Law.REPLAY.violation(
            f"{what} folds to another state: {found.describe('in play', 'once loaded')}",
            "An apply may read only its event and the state.",
        )


def _check_value(what: str, value: Any, decode: Decoder) -> None:
    with Law.ROUND_TRIP.on_error(f"saving {what}", _AS_DECLARED):
        data = to_data(value)
        try:
            forms = [json.loads(json.dumps(data)), msgpack.unpackb(msgpack.packb(data))]
            copies = list(map(decode, forms[:1] if forms[0] == forms[1] else forms))
        except DataError as error:
            problem = f"{what} does not survive a save: {error}"
            raise Law.ROUND_TRIP.violation(problem, _AS_DECLARED) from error
    for copy in copies:
        if found := difference(value, copy):
            problem = f"{what} does not survive a save: {found.describe('before', 'after')}"
            raise Law.ROUND_TRIP.violation(problem, _AS_DECLARED)
