"""Day: turns, Action cards and Powers."""

from tests.games.twisted_cryptids.wilds import (
    CARD,
    CHASM,
    CRYPTIDS,
    HIKER,
    HUNTER,
    LAKE,
    PARK,
    RESEARCHER,
    REST,
    RIDGE,
    RIVER,
    SWAMP,
    crowds,
    events_of,
    holding,
    laid,
    new,
    play_until,
    run,
)
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import ChooseSite, MoveHuman, Pass, Play, UsePower
from turnfold.games.twisted_cryptids.rules.day import turn
from turnfold.games.twisted_cryptids.rules.rounds import day
from turnfold.games.twisted_cryptids.table import Phase

POWER = UsePower("local-legend")


def power_of(cryptid, humans, own):
    others = [other for other in CRYPTIDS if other != cryptid]
    return laid(humans, [own, [], []], cryptids=[cryptid, *others])


def test_the_game_is_five_rounds_of_dawn_day_dusk_and_night():
    match = play_until(new(), lambda table: not table.agenda)
    began = events_of(match, (e.RoundBegan, e.PhaseBegan))
    phases = [e.PhaseBegan(phase) for phase in (Phase.DAY, Phase.DUSK, Phase.NIGHT)]
    rounds = [event for number in range(1, 6) for event in (e.RoundBegan(number), *phases)]
    assert began == [*rounds, e.PhaseBegan(Phase.END)]


def test_each_player_has_three_turns_in_rotation_from_the_first_player():
    game, turns = run(laid({}, [[PARK]] * 3, first=2), day()), []
    while game.to_act:
        turns += game.to_act
        game.when(turns[-1], Pass())
    assert turns == [2, 0, 1] * 3


def test_a_turn_is_to_play_a_card_or_use_the_power_or_pass():
    game = laid({CHASM: "K"}, [[PARK], []])
    assert game.legal(0) == (Play("local-legend"), POWER, Pass())


def test_a_played_card_is_discarded_and_not_replaced():
    game = holding(laid({}, [[PARK], []]), CARD["grant-money"], CARD["blisters"])
    table = game.when(0, Play("grant-money")).state
    assert (list(table.hands[0]), table.discards) == ([CARD["blisters"]], [CARD["grant-money"]])


def test_an_or_card_does_one_of_its_two_effects():
    for effect, after in enumerate([{PARK: "KKN"}, {CHASM: "KK"}]):
        game = holding(laid({CHASM: "KK", PARK: "N"}, [[PARK], []]), CARD["campfire-smoke"])
        assert crowds(game.when(0, Play("campfire-smoke", effect))) == after


def test_passing_changes_nothing():
    game = laid({CHASM: "K"}, [[PARK], []])
    before = game.state
    assert game.when(0, Pass()).where(agenda=before.agenda).state == before


def test_the_power_costs_a_card_whose_own_effect_does_not_happen():
    game = laid({CHASM: "K"}, [[PARK], []]).when(0, POWER)
    assert crowds(game) == {PARK: "K"}
    assert (len(game.state.hands[0]), game.state.discards) == (0, [CARD["local-legend"]])


def test_the_power_is_used_once_a_round():
    game = laid({CHASM: "KKKK"}, [[PARK], []], agenda=(turn(0, 1), turn(0, 2)))
    holding(game, CARD["local-legend"], CARD["local-legend"]).when(0, POWER)
    assert game.legal(0) == (Play("local-legend"), Pass())


def test_the_power_is_ready_again_in_the_next_round():
    match = play_until(new(unicorn_frenzy=False), lambda table: table.phase is Phase.DAY)
    match.play(0, next(action for action in match.legal(0) if isinstance(action, UsePower)))
    assert play_until(match, lambda table: table.phase is Phase.NIGHT).state.power_used[0]
    assert not play_until(match, lambda table: table.round == 2).state.power_used[0]


def test_bigfoot_lures_two_of_any_flavor():
    game = power_of("bigfoot", {CHASM: "KN", RIVER: "R"}, [PARK]).when(0, POWER)
    game.when(0, MoveHuman(HUNTER, CHASM, PARK)).when(0, MoveHuman(RESEARCHER, RIVER, PARK))
    assert (crowds(game), game.to_act) == ({CHASM: "K", PARK: "NR"}, ())


def test_jackalope_attracts_two():
    game = power_of("jackalope", {}, [PARK]).when(0, POWER)
    game.when(0, MoveHuman(HIKER, REST, PARK)).when(0, MoveHuman(HUNTER, REST, PARK))
    assert (crowds(game), game.to_act) == ({PARK: "KN"}, ())


def test_mothman_attracts_one_and_then_scares_two_perhaps_at_another_site():
    game = power_of("mothman", {LAKE: "NN"}, [PARK, LAKE]).when(0, POWER)
    game.when(0, ChooseSite(PARK)).when(0, MoveHuman(HIKER, REST, PARK))
    game.when(0, MoveHuman(HUNTER, LAKE, RIDGE)).when(0, MoveHuman(HUNTER, LAKE, SWAMP))
    assert (crowds(game), game.to_act) == ({PARK: "K", RIDGE: "N", SWAMP: "N"}, ())


def test_the_loveland_frog_lures_one_and_then_extracts_two():
    game = power_of("loveland-frog", {CHASM: "KKKK"}, [PARK]).when(0, POWER)
    game.then(e.HumansMoved(HIKER, 1, CHASM, PARK))
    game.when(0, MoveHuman(HIKER, PARK, REST)).then(e.HumansMoved(HIKER, 1, CHASM, REST))
    assert (crowds(game), game.to_act) == ({CHASM: "KK"}, ())


def test_a_power_is_offered_if_either_half_would_move_somebody():
    assert crowds(power_of("loveland-frog", {PARK: "K"}, [PARK]).when(0, POWER)) == {}
    power_of("loveland-frog", {LAKE: "K"}, [PARK]).refuses(0, POWER)


def test_a_player_with_no_playable_card_is_still_asked_since_the_hand_is_secret():
    game = run(holding(laid({}, [[PARK], []]), CARD["blisters"]), turn(0, 2))
    assert game.legal(0) == (Pass(),)


def test_a_turn_passes_by_itself_when_all_can_see_that_no_card_could_be_played():
    game = laid({LAKE: "KNR" * 10}, [[LAKE], [PARK]])
    assert run(game, turn(1, 1), turn(0, 2)).then(e.Passed(1)).to_act == (0,)
