"""How often `ismcts` beats random bots.

Each row is a run of `simulate` on every core. The seats rotate, and the seed is fixed, so a figure
changes only when the bot or the game does. The interval is Wilson's. A shared win counts as a win,
and the row says how many there were.

The bot gets a fraction of its default budget, so that enough matches fit in a few minutes. For the
default bot, run `turnfold simulate GAME --players N --bots ismcts,random --games 200`.
"""

from benchmarks.harness import Row
from turnfold.bots.ismcts import BUDGET
from turnfold.simulation import simulate

SMALL_BUDGET = 2000
BOT = f"ismcts@{SMALL_BUDGET}"

# The game, its players, the matches to play and the percentage to win.
CONTESTS = (
    ("crispy-critters", 2, 120, 70),
    ("twisted-cryptids", 2, 60, 70),
    ("ill-tempered-squirrel", 3, 180, 50),
)


def contest(game, players, matches, target, workers=None):
    report = simulate(
        game, matches, players=players, bots=[BOT, "random"], seed="strength", workers=workers
    )
    if report.finished < matches:
        raise SystemExit(str(report))
    standing = report.bots[BOT]
    low, high = standing.interval
    return Row(
        f"`ismcts` against random bots, {game} for {players}",
        100 * standing.rate,
        "% won",
        at_least=target,
        note=f"budget {SMALL_BUDGET:,}, where the default is {BUDGET:,}; {standing.wins} of "
        f"{matches} won, {standing.shared} shared; 95% interval {low:.0%} to {high:.0%}",
    )


def run():
    return (contest(*terms) for terms in CONTESTS)
