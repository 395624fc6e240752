import pytest

from backroom.engine.backgammon.answers import Chances
from backroom.engine.backgammon.stakes import Stakes
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Rules
from backroom.study.backgammon.advice import CubeAdvice, TakePoint
from backroom.study.backgammon.coach import remark_on_cube

RACE = Position.parse("6x5 5x4 4x3 3x2 2 | 9 7 6x4 5x4 4x3 3x2")
ATTACK = Position.parse("13x2 10 8x2 6x2 5x2 4x2 3x2 1x2 | barx2 13x5 8x3 6x5")
HOLDING = Position.parse("13x3 8x3 6x4 4x3 3x2 | 20x2 13x2 8x3 6x2 5x2 4x2 3x2")
MONEY = Stakes()


def remark(position, did, no_double, take, wins, gammons=0.0, stakes=MONEY, needed=0.22, verdict=""):
    chances, point = Chances(wins, gammons, 0, 0, 0), TakePoint(live=needed, dead=0.25)
    advice = CubeAdvice(no_double, take, verdict, chances, take_point=point)
    return remark_on_cube(Rules(), position, stakes, advice, did)


def test_a_missed_double_in_a_race_gives_the_count():
    said = remark(RACE, "hold", 0.7, 0.85, 0.76)
    assert said.startswith("You win 76% of games: double while he still has a take")
    assert "cancelling the men on matching points: you lead by 8 pips, 70 to 78" in said


def test_a_wrong_pass_is_told_from_the_takers_side():
    said = remark(RACE, "drop", 0.7, 0.85, 0.74)
    assert said.startswith("You still win 26% of games, and a take needs only 22%")
    assert "you trail by 8 pips" in said


def test_a_wrong_take_names_the_gammons_and_the_threats():
    said = remark(ATTACK, "take", 1.2, 2.4, 0.9, gammons=0.6)
    assert "lose a gammon 60% of the time" in said
    assert "two men of yours on the bar against five points" in said


@pytest.mark.parametrize(("did", "no_double", "take"), [("take", 0.9, 2.4), ("hold", 0.7, 0.9), ("double", 0.7, 0.5)])
def test_gammons_are_named_only_if_they_count_after_the_take(did, no_double, take):
    said = {away: remark(ATTACK, did, no_double, take, 0.8, 0.6, Stakes(away=(away, 5))) for away in (2, 3)}
    assert {away: "gammon" in words for away, words in said.items()} == {2: False, 3: True}


def test_too_good():
    assert remark(ATTACK, "double", 1.2, 2.4, 0.9, gammons=0.6).startswith("You are too good to double")


def test_an_early_double_names_what_the_taker_has():
    assert "He has an anchor and four points closed" in remark(HOLDING, "double", 0.5, 0.3, 0.64)


def test_an_early_double_agrees_with_a_verdict_of_beaver():
    assert "he should beaver" in remark(HOLDING, "double", 0.1, -0.2, 0.52, verdict="no double, beaver")


def test_the_score_is_blamed_only_where_it_matters():
    assert "Trailing 4-away to 2-away" in remark(HOLDING, "hold", 0.4, 0.6, 0.55, stakes=Stakes(away=(4, 2)))
    assert "railing" not in remark(HOLDING, "hold", 0.6, 0.7, 0.65, stakes=Stakes(away=(10, 9)))
    assert "costs you nothing" in remark(HOLDING, "hold", 0.1, 0.4, 0.5, stakes=Stakes(away=(4, 1)))


def test_a_take_point_that_disagrees_with_the_verdict_is_left_out():
    assert "needs" not in remark(RACE, "drop", 0.7, 0.85, 0.8, needed=0.22)


def test_beavers():
    assert "beaver" in remark(HOLDING, "take", 0.0, -0.6, 0.45, verdict="no double, beaver")
    assert "needs you to be the favourite" in remark(HOLDING, "beaver", 0.5, 0.4, 0.65)


@pytest.mark.parametrize("did", ["double", "take"])
def test_a_right_decision_gets_no_reproach(did):
    assert remark(RACE, did, 0.7, 0.85, 0.76) == ""
