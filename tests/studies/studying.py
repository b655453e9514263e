"""Matches and studies to test with."""

import random

import turnfold


def play_on(match, moves=None, seed=0):
    chance = random.Random(seed)
    while match.to_act and moves != 0:
        seat = chance.choice(match.to_act)
        match.play(seat, chance.choice(match.legal(seat)))
        moves = moves and moves - 1
    return match


def played(game="crispy-critters", players=2, moves=None, seed=1):
    return play_on(turnfold.new(game, players, seed=seed), moves, seed)


def copy_for(match, seat):
    return turnfold.loads(turnfold.dumps(match, seat=seat), game=match.game)


def tree(match=None):
    """Three lines, of which one is nested and one has a step to redo, and three notes."""
    study = turnfold.Study(match or played())
    first = study.main.branch(4, seed=1)
    play_on(first.match, 5, seed=2)
    nested = first.branch(6)
    play_on(nested.match, 3, seed=3)
    undone = study.main.branch(10, seed=2)
    play_on(undone.match, 3, seed=4)
    undone.notes[13] = "On a step that is undone."
    undone.match.undo()
    study.main.notes[5] = '<b>"Why?"</b>\n=1+1 \N{GRINNING FACE}'
    nested.notes[2] = "On a step that is shared."
    return study


def outline(study):
    """All that a study holds, as data."""
    return [
        {
            "parent": line.parent and study.lines.index(line.parent),
            "start": line.start,
            "sampled": line.sampled,
            "seed": line.match.seed,
            "notes": dict(line.notes),
            "steps": turnfold.to_data(line.match.steps),
            "redo": turnfold.to_data(line.match.redo_steps),
            "state": turnfold.to_data(line.match.state),
        }
        for line in study.lines
    ]
