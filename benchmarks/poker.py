"""Hands of Kuhn poker a second, against OpenSpiel. A hand has two or three decisions.

Each side picks legal moves with `random.choice`, and reads the payoffs at the end. OpenSpiel's
cards are dealt with `random.choice` too, which is right since all deals are equally likely. Ours
come from a new seed for each hand.

A `Position` is got from a match, so with its setup included it pays for a `Match` and for a copy.
A search copies one that has been dealt, and so the peer then clones a state that has been dealt.

The rules alone are the game's six methods, called with no engine: no check, log or copy.
"""

import open_spiel.python.games.kuhn_poker  # noqa: F401  Registers the game.
import pyspiel

import turnfold
from benchmarks.harness import Row, hundred, rates
from benchmarks.playing import choose, seeds

PYTHON, NATIVE = "OpenSpiel `python_kuhn_poker`", "OpenSpiel C++ `kuhn_poker`"


def run():
    dealt = start().position()
    jobs = [
        through_match,
        lambda: through_position(start().position()),
        lambda: through_position(dealt.copy()),
        rules_alone(start().game),
        *open_spiel_jobs("python_kuhn_poker"),
        *open_spiel_jobs("kuhn_poker"),
    ]
    match, position, copied, bare, python, python_cloned, native, native_cloned = rates(
        *map(hundred, jobs)
    )
    for work, ours, peer, name, target in [
        ("logged `Match`, setup included", match, python, PYTHON, 1.8),
        ("`Position`, setup included", position, python, PYTHON, 2),
        ("`Position`, setup included", position, native, NATIVE, None),
        ("`Position`, copied after the deal", copied, python_cloned, PYTHON, 2),
        ("`Position`, copied after the deal", copied, native_cloned, NATIVE, None),
        ("the rules alone", bare, python, PYTHON, None),
    ]:
        yield Row(f"Kuhn poker: {work}", ours, "hands/s", peer, name, target)


def start():
    return turnfold.new("kuhn-poker", 2, seed=next(seeds))


def through_match():
    match = start()
    while to_act := match.to_act:
        match.play(to_act[0], choose(match.legal(to_act[0])))
    return match.result


def through_position(position):
    while to_act := position.to_act:
        position.play(to_act[0], choose(position.legal(to_act[0])))
    return position.result


def rules_alone(game):
    def hand():
        table, rng = game.empty(2), turnfold.Rng(str(next(seeds)))
        for event in game.setup(table, rng):
            event.apply(table)
        while to_act := game.to_act(table):
            for event in game.decide(table, to_act[0], choose(game.legal(table, to_act[0])), rng):
                event.apply(table)
        return game.result(table)

    return hand


def open_spiel_jobs(name):
    """A hand from the start, and one from a clone of a state that has been dealt."""
    game = pyspiel.load_game(name)
    dealt = game.new_initial_state().child(0).child(1)
    return lambda: through_open_spiel(game.new_initial_state()), lambda: through_open_spiel(
        dealt.clone()
    )


def through_open_spiel(state):
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(choose(state.chance_outcomes())[0])
        else:
            state.apply_action(choose(state.legal_actions()))
    return state.returns()
