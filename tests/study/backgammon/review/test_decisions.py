import re
from pathlib import Path

import pytest

from backroom.engine.backgammon.answers import Chances
from backroom.engine.backgammon.stakes import Stakes
from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.terms import Terms
from backroom.study.backgammon import coach
from backroom.study.backgammon.advice import Analysis, Candidate, CubeAdvice, Rolled
from backroom.study.backgammon.analysis.questions import Effort, analyse
from backroom.study.backgammon.analysis.rollouts import merged
from backroom.study.backgammon.coach.themes import theme_of
from backroom.study.backgammon.formats.files import read_match
from backroom.study.backgammon.match import MatchAction, MatchGame
from backroom.study.backgammon.review.decisions import decisions_in
from backroom.study.backgammon.review.deeper import question_on, with_answer
from backroom.study.backgammon.review.judge import review_game
from tests.study.backgammon.samples import TRANSCRIPT

EVEN = Chances(0.5, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("kind", "position", "error"),
    [
        ("hold", "5 2 | 1", "missed-double"),
        ("double", "5 2 | 1", None),
        ("double", "6 2 | 1", "early-double"),
        ("double", "6x3 5x3 4x3 3x2 2x2 1x2 | barx3 13x4 8x3 6x5", "too-good"),
        ("take", "3 1 | 1", "wrong-take"),
        ("drop", "5 2 | 1", "wrong-pass"),
        ("take", "6 2 | 1", "beaver"),
        ("beaver", "5 2 | 1", "beaver"),
    ],
)
def test_a_cube_error_has_its_kind_and_the_equities_that_give_its_loss(kind, position, error):
    side = int(kind not in ("hold", "double"))
    game = MatchGame(
        1, Terms(cube=True, beaver=True), position, (0, 1), (0, 0), (MatchAction(kind, side, side, position, Cube()),)
    )
    [decision] = decisions_in(review_game(game, 0, 0))
    assert decision.cube_error == error
    assert max(decision.choices.values()) - decision.choices[kind] == pytest.approx(decision.found.loss, abs=0.001)


def test_each_of_the_coachs_ideas_has_a_theme():
    source = "".join(path.read_text() for path in Path(coach.__file__).with_name("ideas").glob("*.py"))
    ideas = set(re.findall(r'Reason\(\s*"([a-z-]+)"', source))
    assert len(ideas) > 40
    assert [idea for idea in ideas if theme_of(idea) == "other"] == []


def test_a_deeper_look_at_a_double_judges_its_answer_too():
    match = read_match(TRANSCRIPT.encode())
    review = review_game(match.games[0], match.length, 0)
    double = len(review.judgements) - 2
    question = question_on(review, double, Effort(plies=1))
    deeper = with_answer(review, match.length, double, question, answer := analyse(question))
    assert deeper.judgements[:double] == review.judgements[:double]
    assert [(each.plies, each.cube) for each in deeper.judgements[double:]] == [(1, answer.cube)] * 2
    assert deeper.judgements[-1].loss == pytest.approx(1 - answer.cube.take, abs=1e-4)


def plays(trials, **equities):
    return Rolled(
        trials, Analysis(tuple(Candidate(play, (), "", each, EVEN, 2, 0.02) for play, each in equities.items()))
    )


def test_a_rollouts_batches_weigh_by_their_trials_and_a_tie_at_a_cash_keeps_its_order():
    both = merged(plays(216, a=0.1, b=0.08), plays(72, b=0.2, a=0.1), Stakes()).candidates
    assert [(each.play, each.equity) for each in both] == [("b", 0.11), ("a", 0.1)]
    assert both[0].error == pytest.approx((0.015**2 + 0.005**2) ** 0.5)
    assert [each.play for each in merged(*[plays(72, a=0.9998, b=1)] * 2, Stakes()).candidates] == ["a", "b"]


def test_a_beaver_is_judged_of_all_the_trials_together():
    def cube(take, verdict):
        return Rolled(72, Analysis(cube=CubeAdvice(0.1, take, verdict, EVEN, errors=(0.01, 0.01))))

    for taken, wanted in ((0.3, (0.1, "double, take")), (0.06, (-0.04, "no double, beaver"))):
        both = merged(cube(-0.2, "no double, beaver"), cube(taken, "no double, take"), Stakes(beaver=True)).cube
        assert (both.take, both.verdict) == wanted
