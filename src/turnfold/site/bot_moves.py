"""The moves that no person makes: a bot's own, and those for a seat that has run out of time."""

import logging
from datetime import UTC, datetime
from typing import Any

from turnfold import bots
from turnfold.api.bot_limit import end_if_over_limit
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.seats import Seat
from turnfold.stores import Room, Store


def seconds_until_due(room: Room) -> float | None:
    """None if only a person can move the match on."""
    if any(room.seats[seat].bot for seat in room.match.to_act):
        return 0
    deadlines = [each.deadline for each in room.seats if each.deadline]
    return max((min(deadlines) - datetime.now(UTC)).total_seconds(), 0) if deadlines else None


def make_due_move(store: Store, room: Room) -> None:
    """One at most, so that the table is drawn between two."""
    for seat in room.match.to_act:
        occupant = room.seats[seat]
        if occupant.bot:
            if not end_if_over_limit(store, room):
                store.submit(room.id, seat, _choose(occupant.bot, room.match, seat))
            return
        if occupant.deadline and occupant.deadline <= datetime.now(UTC):
            store.time_out(room.id, seat, _choose(bots.OPPONENT, room.match, seat))
            return


def _choose(name: str, match: Match[Any], seat: Seat) -> Action:
    observation = match.observe(seat)
    if name in bots.NAMES and (len(observation.legal) > 1 or observation.forms):
        try:
            return bots.get(name).choose(observation)
        except Exception:
            logging.getLogger("turnfold").exception("the bot %s failed: it moves at random", name)
    return bots.get("random").choose(observation)
