"""Whole matches of the larger examples, by a player who reads only the screen."""

import io
import random
import re

import pytest

from tests.examples.catalog import BIG_EXAMPLES
from turnfold.examples.deck_builder import Kind

FORM_PROMPTS = {"deck-builder": "Cards>", "hearts": "Cards>", "holdem": "Amount>"}


class Reader(io.StringIO):
    """Types a number from the last list, or whatever the last instruction asks for."""

    def __init__(self, read_screen):
        super().__init__()
        self.read_screen, self.rng, self.seen = read_screen, random.Random(0), ""

    def readline(self):
        self.seen += (screen := self.read_screen())
        assert "not a choice" not in screen and len(self.seen) < 1_000_000
        last = max(map(int, re.findall(r"(?:^| ) (\d+)\. ", screen, re.MULTILINE)), default=0)
        if found := re.search(r"whole number from (\d+)", screen):
            return f"{found[1]}\n"
        if found := re.search(r"Type (\d+)( to \d+)? of these", screen):
            return " ".join(map(str, self.rng.sample(range(1, last + 1), int(found[1])))) + "\n"
        if "characters" in screen:
            return "Well played\n"
        keen = re.findall(r"(\d+)\. (?:Play|Buy Sieve|Buy Raid|Buy Echo)", screen)
        return f"{self.rng.choice(keen or range(1, last + 1))}\n"


@pytest.mark.parametrize("game", BIG_EXAMPLES, ids=lambda game: game.name)
def test_a_person_plays_to_the_end(cli, capsys, game):
    reader = Reader(lambda: capsys.readouterr().out)
    run = cli(f"play {game.name} --bot random --seed 1", stdin=reader)
    assert (run.status, run.err) == (0, "") and "Final scores" in run.out
    assert not re.search(r"Hidden|Kind\.|Paused", reader.seen)
    assert FORM_PROMPTS.get(game.name, "Seat 0>") in reader.seen


def test_the_deck_builder_says_what_each_card_does_and_what_is_asked(cli):
    first, second, *_ = cli("play deck-builder --bot random --seed 1", 1).out.split("Seat 0>")
    assert all(re.search(rf"^{card.title()} .* \w+\.$", first, re.MULTILINE) for card in Kind)
    assert "may play an action card" in first and "1. Go on to buying" in first
    assert "has 4 coins, and may buy one card" in second and "1. Buy nothing" in second
