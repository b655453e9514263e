"""The limit on bots' moves in a row, so that a match that they never finish does not run on."""

from itertools import islice

from turnfold.stores import Room, Store

MAX_MOVES_IN_A_ROW = 10_000


def end_if_over_limit(store: Store, room: Room) -> bool:
    """Whether it has ended the match. Ask before each move of a bot."""
    steps, seats = room.match.steps, {seat for seat, each in enumerate(room.seats) if each.bot}
    is_over = len(steps) > MAX_MOVES_IN_A_ROW and all(
        step.seat in seats for step in islice(reversed(steps), MAX_MOVES_IN_A_ROW)
    )
    if is_over:
        reason = f"the bots made {MAX_MOVES_IN_A_ROW} moves in a row without finishing"
        store.end(room.id, reason, revision=room.match.revision)
    return is_over
