"""Chips at a table with a stake."""

import pytest

from backroom.core.stakes import CashedOut, Raked
from backroom.games.backgammon.series.purse import ChipsPaid
from tests.games.backgammon.chouette.scenes import B, C, P, Q, bears_off, boxs_turn, teams_turn
from tests.games.backgammon.scene import Scene


def first_resigns_a_backgammon(buy_ins, **options):
    return Scene(buy_ins=buy_ins, **options).throw(6, 5).act("resign:3", by=0)


def cashed_out(scene):
    return [(event.participant, event.amount) for event in scene.all_of(CashedOut)]


def test_the_winner_pays_five_per_cent_of_his_gain():
    scene = first_resigns_a_backgammon([2000, 2000], rounds=1, stake=100)
    assert scene.scores == (-300, 285)
    assert scene.all_of(Raked) == [Raked(15)]
    assert cashed_out(scene) == [(0, 1700), (1, 2285)]


def test_the_rake_is_rounded_down_and_capped():
    assert first_resigns_a_backgammon([999, 999], rounds=1, stake=13).scores == (-39, 38)
    assert first_resigns_a_backgammon([90_000, 90_000], rounds=1, stake=10_000).scores == (-30_000, 29_000)


def test_nobody_loses_more_than_he_put_up_and_the_table_then_ends():
    scene = first_resigns_a_backgammon([200, 5000], length=0, stake=100)
    assert scene.over
    assert cashed_out(scene) == [(1, 5190)]


def test_nobody_wins_more_than_he_put_up():
    scene = first_resigns_a_backgammon([5000, 200], length=0, stake=100)
    assert not scene.over
    assert scene.view().stacks == (4800, 390)


@pytest.mark.parametrize("ending", ["resign:3", "leave"])
def test_a_match_is_for_one_stake_and_its_result_stays_in_points(ending):
    scene = Scene(buy_ins=[500, 500], length=3, stake=500).throw(6, 5).act(ending, by=0)
    assert scene.scores == (0, 3)
    assert cashed_out(scene) == [(1, 975)]


def test_a_match_that_is_closed_costs_nobody_anything():
    scene = first_resigns_a_backgammon([500, 500], length=5, stake=500)
    assert cashed_out(scene.apply(scene.game.close(scene.state))) == [(0, 500), (1, 500)]


def test_partners_settle_across_their_own_boards():
    scene = Scene("partnership", 4, buy_ins=[100, 60, 100, 500], stake=100, rounds=1).throw(6, 5).act("resign:1", by=0)
    assert scene.scores == (-60, 57, -100, 95)


def test_a_box_who_cannot_pay_in_full_pays_in_proportion_and_leaves():
    scene = bears_off(teams_turn(buy_ins=[301, 1000, 100, 1000], stake=100), "team", gammon=True)
    (paid,) = scene.all_of(ChipsPaid)
    before_rake = [gain + rake for gain, rake in zip(paid.gains, paid.rakes, strict=True)]
    assert before_rake == [-301, 121, 60, 120]  # they are owed 200, 100 and 200
    assert paid.rakes == (0, 6, 3, 6)
    assert B not in scene.view().order


def test_a_box_wins_from_each_no_more_than_he_put_up_and_pays_one_rake():
    scene = bears_off(boxs_turn(buy_ins=[150, 1000, 100, 1000], stake=100), "box", gammon=True)
    assert scene.all_of(ChipsPaid) == [ChipsPaid((380, -150, -100, -150), (20, 0, 0, 0))]
    assert set(scene.view().order) == {B, C, Q}


def test_one_who_walks_out_of_a_chouette_is_paid_when_the_game_ends():
    scene = teams_turn(buy_ins=[1000] * 4, stake=100).act("leave", by=P)
    assert cashed_out(scene) == []
    assert cashed_out(bears_off(scene, "team")) == [(P, 700)]


def cost(scene, participant, choice):
    prompts = [*(each for each in scene.prompts if each.participant == participant)]
    prompts.append(scene.game.extras(scene.state, participant))
    return next(each.cost for prompt in prompts for each in prompt.choices if each.id == choice)


@pytest.mark.parametrize("choice", ["resign:3", "leave"])
@pytest.mark.parametrize("buy_ins", [[3000, 1200], [1200, 3000]])
def test_a_loser_is_told_the_sum_that_the_stacks_allow(buy_ins, choice):
    scene = Scene(buy_ins=buy_ins, length=0, stake=500).throw(6, 5)
    assert cost(scene, 0, choice) == "You lose 3 points, which costs you 12.00 chips."
    assert scene.act(choice, by=0).all_of(ChipsPaid)[0].gains[0] == -1200


@pytest.mark.parametrize(("length", "told"), [(0, "You lose 1 point, which costs you 5.00 chips."), (5, None)])
def test_a_drop_has_a_cost_where_it_moves_chips(length, told):
    scene = Scene(buy_ins=[500, 500], length=length, stake=500).throw(6, 5).play_any().act("double")
    assert cost(scene, 0, "drop") == told


def test_partners_and_a_chouettes_players_are_each_told_their_own_sum():
    scene = Scene("partnership", 4, buy_ins=[100, 60, 100, 500], stake=100).throw(6, 5)
    assert [cost(scene, each, "resign:1")[-11:] for each in (0, 2)] == ["0.60 chips.", "1.00 chips."]
    scene = teams_turn(buy_ins=[1000, 1000, 100, 1000], stake=100)
    assert cost(scene, B, "leave") == "You lose 9 points, which costs you 7.00 chips."
    assert cost(scene, P, "leave") == "You lose 3 points, which costs you 1.00 chips."
    assert cost(scene.act("double"), P, "decline") == "You lose 1 point, which costs you 1.00 chips."


def test_a_resignation_names_the_chips_that_accepting_it_brings():
    scene = teams_turn(buy_ins=[301, 1000, 100, 1000], stake=100).act("resign:2", by=B)
    assert scene.prompt.choices[0].label == "Accept a gammon and win 2 points (1.15 chips)"
    (paid,) = scene.act("accept").all_of(ChipsPaid)
    assert paid.gains[C] == 115
