"""Writers in processes of their own, forked so that each need not import everything again.

Each prints a line for every move that the store has acknowledged.
"""

import contextlib
import itertools
import os
import sys
import traceback

import turnfold
from tests.stores.tally import Add, Tally

RACERS = 8
MOVES = 12


def race(url, id):
    """All start when the input closes."""

    def racer(number):
        with turnfold.open_store(url, games=[Tally], timeout=60) as store:
            store.get(id)
            tell("ready")
            sys.stdin.read()
            tell(number, store.play(id, 1, Add(9), key="everyone sends this").index, "shared")
            for _ in range(MOVES):
                tell(number, store.play(id, 0, Add(number)).index, "blind")
                revision = store.get(id).revision
                with contextlib.suppress(turnfold.Conflict):
                    step = store.play(id, 0, Add(number), revision=revision)
                    tell(number, step.index, revision)

    children = [fork(racer, number) for number in range(RACERS)]
    sys.exit(any(os.waitpid(child, 0)[1] for child in children))


def toil(url, id):
    """For each line of input, a writer that plays from that move on until it is killed."""

    def writer(first):
        with turnfold.open_store(url, games=[Tally], timeout=60) as store:
            tell(os.getpid())
            for move in itertools.count(first):
                tell(store.play(id, 0, Add(move % 10), key=str(move)).index)

    for line in sys.stdin:
        os.waitpid(fork(writer, int(line)), 0)
        tell("dead")


def fork(work, number):
    if child := os.fork():
        return child
    try:
        work(number)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def tell(*words):
    os.write(1, f"{' '.join(map(str, words))}\n".encode())


if __name__ == "__main__":
    with turnfold.open_store(sys.argv[2], games=[Tally]) as first:
        first.get(sys.argv[3])  # Loads all that the writers will need.
    {"race": race, "toil": toil}[sys.argv[1]](*sys.argv[2:])
