import msgspec
import pytest

from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.plays import Stage
from backroom.games.backgammon.terms import Terms
from backroom.study.backgammon.formats.files import read_match
from backroom.study.backgammon.learn.decision import MONEY_TERMS, Decision
from backroom.study.backgammon.learn.decision_exercises import exercise_on, warning_against
from backroom.study.backgammon.review.decisions import decisions_in
from backroom.study.backgammon.review.judge import review_game
from tests.study.backgammon.samples import TRANSCRIPT

START = "24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5"


def test_a_blunder_cut_from_its_game_is_judged_as_the_review_judged_it():
    match = read_match(TRANSCRIPT.encode())
    review = review_game(match.games[0], match.length, 0)
    hers = [Decision.made_in(each) for each in decisions_in(review) if each.action.player == 0]
    found = {decision.matter: decision for decision in reversed(hers)}
    assert found["play"].judge("24/23 6/3", 0).loss == review.judgements[0].loss
    assert found["take"].judge("drop", 0).loss == review.judgements[-1].loss
    assert found["take"].position.startswith("24 23 13x4")  # the one who decides comes first


def test_the_cube_and_the_score_are_the_deciders():
    decision = Decision("take", START, MONEY_TERMS, cube=Cube(2, 1), away=(7, 5))
    stakes = decision.judge("take", 0).stakes
    assert (stakes.owner, stakes.away) == ("mover", (5, 7))
    assert exercise_on(decision).question.ask == "You are redoubled. Take or pass?"


def test_a_stored_decision_still_opens():
    stored = (
        '{"matter":"play","position":"24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5","terms":{"cube":true},'
        '"stage":{"high":3,"low":1,"steps":2},"away":[3,3]}'
    )
    assert msgspec.json.decode(stored, type=Decision) == Decision(
        "play", START, MONEY_TERMS, Stage.thrown(3, 1), away=(3, 3)
    )


@pytest.mark.parametrize(
    ("decision", "sound", "blunder"),
    [
        (Decision("play", START, MONEY_TERMS, Stage.thrown(3, 1)), "8/5 6/5", "6/2"),
        (Decision("cube", START, MONEY_TERMS), "roll", "double"),
        (Decision("take", START, MONEY_TERMS), "take", "drop"),
        (Decision("name", "6x4 | 2x2", Terms("acey-deucey")), "6-6", "1-1"),
    ],
)
def test_the_tutor_warns_of_a_blunder_and_of_nothing_else(decision, sound, blunder):
    assert warning_against(decision, sound) is None
    assert warning_against(decision, blunder).headline.startswith("A blunder")


def test_where_the_stake_grows_the_column_gives_up_what_the_headline_says():
    decision = Decision("play", START, Terms("european"), Stage.thrown(3, 1))
    verdict = exercise_on(decision).mark("6/2")
    [chosen] = [line for line in verdict.lines if line.chosen]
    assert float(chosen.loss) == pytest.approx(float(verdict.headline.split()[-1]), abs=0.006)
