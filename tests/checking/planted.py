"""Sound games with a line or two changed, and what the check must say of each."""

import sys
from importlib import util
from pathlib import Path
from typing import NamedTuple

from tests.checking.sound.gallery import Gallery
from tests.checking.sound.heist import Heist
from tests.checking.sound.skirmish import Skirmish
from turnfold.examples.auction import Auction
from turnfold.examples.knockout import Knockout
from turnfold.examples.pig import Pig
from turnfold.games.kuhn_poker import KuhnPoker


class Fault(NamedTuple):
    game: type
    changes: dict[str, str]
    report: str | None
    """Part of the failure. In it, {line} stands for the file and line of the first change."""


def plant(fault, name, folder, monkeypatch):
    """The changed game, in a module of its own, and where its first change is."""
    source, places = Path(sys.modules[fault.game.__module__].__file__).read_text("utf-8"), []
    for old, new in fault.changes.items():
        assert source.count(old) == 1, old
        places.append(f"{name}.py:{source[: source.index(old)].count(chr(10)) + 1}")
        source = source.replace(old, new)
    (path := folder / f"{name}.py").write_text(source, "utf-8")
    module = util.module_from_spec(util.spec_from_file_location(name, path))
    monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.syspath_prepend(folder)
    module.__spec__.loader.exec_module(module)
    return getattr(module, fault.game.__name__), places[0]


LISTED = "the order tells whose"
"""It is no failure, but a mark in the table."""

ATTACKED = "yield Attacked(action.force)"
FOLLOWING = "following = (field.turn + 1) % 3"
GUARD = "yield guard(action.victim, effect)"
OPENED = "yield Opened(rng.shuffled(wall.sealed))"
ASKED = "who is asked depends on a secret"
SKIPPED = f"a choice is skipped because of a secret|{ASKED}"
AGENDA = "the agenda depends on a secret"

FAULTS = {
    # Who is asked, in a plain game.
    "reaction_only_with_a_shield": Fault(
        Skirmish,
        {
            f"{ATTACKED}\n            return": f"{ATTACKED}\n"
            "            if Arm.SHIELD in field.hands[(seat + 1) % 3]: return"
        },
        SKIPPED,
    ),
    "skipped_reaction_leaves_another_state": Fault(
        Skirmish,
        {
            f"{ATTACKED}\n            return": f"{ATTACKED}\n"
            "            if Arm.SHIELD in field.hands[(seat + 1) % 3]: return",
            "elif field.force:": "elif field.force and isinstance(action, Pass):",
        },
        ASKED,
    ),
    "unarmed_seat_loses_its_turn": Fault(
        Skirmish,
        {
            FOLLOWING: f"{FOLLOWING}\n"
            "        following = (following + (set(field.hands[following]) <= {Arm.SHIELD})) % 3"
        },
        ASKED,
    ),
    "to_act_reads_a_hand": Fault(
        Skirmish,
        {"bool(field.force)": "bool(field.force and Arm.SHIELD in field.hands[field.turn - 2])"},
        "who is to act depends on a secret",
    ),
    # Who is asked, in a flow game.
    "asked_if_looks_for_a_card": Fault(
        Heist,
        {
            "@question\ndef guard": "@question(asked_if=lambda den, seat: Tool.DOG in "
            "den.hands[seat])\ndef guard"
        },
        SKIPPED,
    ),
    "asked_if_counts_kinds_of_card": Fault(
        Heist,
        {"seat: len(den.hands[seat]) > 1": "seat: len(den.hands[seat].distinct()) > 1"},
        f"{ASKED}: the asked_if of drop",
    ),
    "asked_if_compares_a_secret": Fault(
        Heist,
        {"@question\ndef wait": "@question(asked_if=lambda den: den.stake > 9)\ndef wait"},
        "the asked_if of wait, on a spectator's view, reads a value that is hidden",
    ),
    "question_only_with_a_dog": Fault(
        Heist,
        {GUARD: f"{GUARD} if Tool.DOG in den.hands[action.victim] else effect"},
        f"{SKIPPED}|{AGENDA}",
    ),
    "only_those_with_a_rope_drop": Fault(
        Heist,
        {"(seat, action.victim))": "(seat, action.victim) if Tool.ROPE in den.hands[each])"},
        AGENDA,
    ),
    "first_player_holds_a_key": Fault(
        Heist,
        {"rng.choice(range(3))": "int(Tool.KEY in den.hands[1])"},
        f"{AGENDA}: in the setup",
    ),
    # Secrets in a task's arguments.
    "secret_text_from_the_state": Fault(
        Heist, {"yield stake((seat + 1) % 3)": "yield stake((seat + 1) % 3, den.word)"}, "secret"
    ),
    "secret_text_from_the_action": Fault(
        Heist,
        {"yield stake((seat + 1) % 3)": "yield stake((seat + 1) % 3, action.word)"},
        "the task stake shows everyone a secret: its hint holds",
    ),
    "secret_text_in_no_event": Fault(
        Heist,
        {"yield Whispered(seat, action.word)": "yield stake(seat, action.word)"},
        "from Whisper.word, which no event shows",
    ),
    "secret_number_from_the_action": Fault(
        Heist,
        {"yield wait((seat + 1) % 3)": "yield wait((seat + 1) % 3, action.coins)"},
        "the task wait shows everyone a secret: its number holds",
    ),
    "secret_number_from_a_die": Fault(
        Heist, {"yield rob(seat)": "yield wait(seat, lock)"}, "from Locked.lock"
    ),
    "count_of_cards_in_an_argument": Fault(
        Heist, {"yield rob(seat)": "yield wait(seat, den.hands[seat].count(Tool.KEY))"}, AGENDA
    ),
    "sum_with_a_sealed_number_in_an_argument": Fault(
        Heist,
        {"yield wait((seat + 1) % 3)": "yield wait((seat + 1) % 3, action.coins + 1)"},
        None,
    ),
    # Sealed cards.
    "opened_by_seat": Fault(Gallery, {OPENED: "yield Opened(tuple(wall.sealed))"}, LISTED),
    "opened_from_the_last_to_seal": Fault(
        Gallery, {OPENED: "yield Opened((*wall.sealed[seat:], *wall.sealed[:seat]))"}, LISTED
    ),
    "shuffle_is_thrown_away": Fault(
        Gallery,
        {OPENED: "rng.shuffled(wall.sealed); yield Opened(tuple(reversed(wall.sealed)))"},
        LISTED,
    ),
    # Tasks that are not yielded.
    "task_is_not_yielded": Fault(
        Heist, {"yield rob(seat)": "rob(seat)"}, "is made and never yielded, at {line}"
    ),
    "together_is_not_yielded": Fault(
        Heist, {"yield together(": "together("}, "is made and never yielded, at {line}"
    ),
    "task_goes_to_an_unused_variable": Fault(
        Heist, {"yield whisper(seat)": "first = whisper(seat)"}, "never yielded, at {line}"
    ),
    "event_is_not_yielded_in_a_flow": Fault(
        Heist, {"yield Locked(lock)": "Locked(lock)"}, "is made and never yielded, at {line}"
    ),
    "helper_lacks_yield_from": Fault(
        Skirmish,
        {"yield Wounded(seat)": "(Wounded(each) for each in [seat])"},
        None,
    ),
    # Loops.
    "loop_never_yields": Fault(
        Skirmish,
        {FOLLOWING: f"while len(field.deck) < 4:\n            {FOLLOWING}\n        {FOLLOWING}"},
        "of processor time, at {line}",
    ),
    "loop_in_a_task": Fault(
        Heist,
        {"lock = rng.roll(6)": "while (lock := rng.roll(6)) < 7: pass"},
        "of processor time, at {line}",
    ),
    "loop_yields_events_for_ever": Fault(
        Heist,
        {"yield Gained(seat, coins)": "while coins: yield Gained(seat, coins)"},
        "events in one step and goes on, with .*, at {line}",
    ),
    # Forms and optional actions.
    "form_is_bounded_by_a_secret": Fault(
        Skirmish,
        {"between(1, 100)": "between(1, 100 + (Arm.BOW in field.hands[seat - 1]), [1, 2])"},
        "legal actions depend on something that it has not seen: Attack.*most=101",
    ),
    "value_is_refused_for_a_secret": Fault(
        Skirmish,
        {"action.force == 13": "50 < action.force < 100 and Arm.BOW in view.hands[seat - 1]"},
        "why_not gives 'that is unlucky' in truth",
    ),
    "value_that_is_no_example_crashes": Fault(
        Skirmish,
        {ATTACKED: "yield Attacked(action.force + 0 // (action.force // 10 - 8))"},
        "raised ZeroDivisionError.*, at {line}",
    ),
    "one_value_in_a_million_crashes": Fault(
        Skirmish,
        {
            "between(1, 100)": "between(1, 10**6)",
            ATTACKED: "yield Attacked(action.force + 0 // (action.force - 4321))",
        },
        None,
    ),
    "text_is_used_as_a_template": Fault(
        Skirmish,
        {"f'\"{event.words}\"'": "event.words.format(*names)"},
        "narrate, for Taunted .* raised",
    ),
    "optional_action_depends_on_a_secret": Fault(
        Skirmish,
        {'["Ha!"]))]': '["Ha!"]))] * (Arm.SHIELD not in field.hands[seat - 1])'},
        "optional actions depend on something that it has not seen",
    ),
    "optional_action_changes_the_state": Fault(
        Skirmish,
        {"yield Taunted(action.words)": "field.yields += 1"},
        "decide changed the state itself",
    ),
    "optional_actions_come_from_a_set": Fault(
        Skirmish,
        {'["Ha!"]': '{"Ha!", "Boo!", "Fie!", "Pah!"}'},
        "differs from one process to the next: optional",
    ),
    # The other laws.
    "narration_reads_a_hidden_card": Fault(
        Skirmish, {" and not is_hidden(event.card)": ""}, "reads a value that is hidden there"
    ),
    "apply_rolls_a_die": Fault(
        Skirmish,
        {"field.yields += 1": "field.yields += __import__('random').randint(1, 2)"},
        "Yielded.apply uses Python's own randomness, at {line}",
    ),
    "no_pass_without_a_shield": Fault(
        Skirmish, {"else [Pass()]": "else []"}, "is to act, but has no legal action"
    ),
    "match_never_ends": Fault(
        Heist, {"left - 1)": "left)"}, "has not ended the match after 5000 steps"
    ),
    "event_holds_a_list": Fault(
        Gallery, {OPENED: "yield Opened([*rng.shuffled(wall.sealed)])"}, "does not survive a save"
    ),
    "card_stays_in_the_hand": Fault(
        Knockout,
        {"        table.hands[self.seat].remove(self.card)\n": ""},
        "the unseen cards hold too few of it",
    ),
    "guess_is_constant": Fault(
        Auction, {"rng.choice(range(view.coins[seat] + 1))": "0"}, "samples are all alike"
    ),
    "secret_is_declared_public": Fault(KuhnPoker, {'seen_by("seat")': "seen_by(EVERYONE)"}, None),
    "lowest_score_wins": Fault(Pig, {"Result.highest": "Result.lowest"}, None),
}
