"""From the data of a step to its current form. Upgrades may split or drop its events."""

from typing import Any

from attrs import frozen

from turnfold.core.codec.decoding import Decoder, decoder
from turnfold.core.codec.plain import DataError, expected
from turnfold.core.codec.shapes import record_of
from turnfold.core.errors import brief
from turnfold.core.game import Game
from turnfold.core.header import MatchConfig
from turnfold.core.records import Step, make_step
from turnfold.core.seats import HOST, Seat
from turnfold.core.spec import spec_of
from turnfold.saves.validation import check_fit
from turnfold.saves.versions import check_version, needs_upgrade, upgraded


@frozen
class _Head:
    seat: Seat | None
    version: int = 1
    stacked: tuple[str, ...] = ()


def decode_step(data: dict[str, Any], game: Game[Any], config: MatchConfig | None = None) -> Step:
    """With a config, the step must also fit that match. Its index is left to the caller."""
    rest = dict(data)
    index, action = rest.pop("index", None), rest.pop("action", None)
    if type(stored := rest.pop("events", None)) is not list:
        raise expected("a list", stored).under("events")
    head: _Head = decoder(record_of(_Head))(rest)
    check_version(head.version, game, "version")
    if config:
        _check_head(head, action is not None, config)

    def read(decode: Decoder, item: Any, *path: str | int) -> list[Any]:
        try:
            records = [decode(each) for each in upgraded(game, item, head.version)]
            if config:
                for record in records:
                    check_fit(record, len(config.players), config.viewer)
        except DataError as error:
            raise error.under(*path) from None
        return records

    spec = spec_of(type(game))
    is_older = config and config.rules_version != game.version  # Its validators were others.
    whole, seen = (spec.unchecked, spec.unchecked_seen) if is_older else (spec.stored, spec.seen)
    actions = [None] if action is None else read(whole.action, action, "action")
    if len(actions) != 1:
        raise DataError("its upgrade must give exactly one action", "action")
    decode = whole.event if config and config.viewer is HOST else seen.event
    events = [event for at, item in enumerate(stored) for event in read(decode, item, "events", at)]
    version = game.version if config or needs_upgrade(game, head.version) else head.version
    return make_step(index, head.seat, actions[0], tuple(events), version, head.stacked)


def _check_head(head: _Head, has_action: bool, config: MatchConfig) -> None:
    seat, players = head.seat, len(config.players)
    if seat is not None and seat >= players:
        raise expected(f"a seat from 0 to {players - 1}", seat).under("seat")
    if unknown := [name for name in head.stacked if name not in config.outcomes]:
        raise DataError(f"{brief(unknown[0])} is not among the outcomes", "stacked")
    if has_action != (seat is not None and config.viewer in (HOST, seat)):
        raise DataError("there should be none here" if has_action else "missing", "action")
