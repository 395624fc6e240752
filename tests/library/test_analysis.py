from dataclasses import asdict
from itertools import islice
from random import Random

import numpy as np
import pytest

import backroom
from backroom import BadInput, Position
from backroom.library.columns import text_of_rows
from backroom.study.backgammon.protocol import CubeField, Request, answer
from tests.library.test_position import MATCH, random_game

RACE = "6x3 5x3 4x2 | 6x4 5x3 4x2"


def test_the_library_answers_as_the_engines_protocol_does():
    position, stakes = Position(RACE, dice=(4, 1), **MATCH), {"cube": CubeField(2, "mover"), "away": (5, 3), "plies": 1}
    plays = answer(Request("hint", RACE, dice=(4, 1), **stakes))["plays"]
    assert [(str(each.play), round(each.equity, 5)) for each in backroom.hint(position, plies=1)] == [
        (each["play"], each["equity"]) for each in plays
    ]
    action, expected = backroom.cube_action(position, plies=1), answer(Request("cube", RACE, **stakes))
    assert (action.verdict, round(action.take, 5)) == (expected["verdict"], expected["take"])


def test_a_rollout_of_the_cube_finds_the_exact_answer():
    rolled = backroom.roll_out_cube("5 2 | 1", trials=288, seed=1)
    assert (rolled.double, rolled.accept) == (True, True)
    assert rolled.no_double == pytest.approx(2 / 36, abs=0.001 + 4 * rolled.errors[0])


def test_doublets_are_ranked_after_an_acey_deucey():
    position = Position("6x6 | 3x4", "acey-deucey", dice=(2, 1)).play("6/3")
    ranked = backroom.rank_doublets(position, plies=0)
    assert sorted(ranked) == [1, 2, 3, 4, 5, 6]
    assert ranked[6].play in position.name_doublet(6).plays()
    assert ranked[6].equity > ranked[1].equity


@pytest.mark.parametrize("variant", ["standard", "dutch", "acey-deucey", "plakoto", "fevga", "hypergammon"])
def test_many_positions_get_the_answers_that_each_gets_alone(variant):
    positions = [Position(each.text, variant, cubeless=True) for each in islice(random_game(variant, 2), 0, 90, 5)]
    positions = [each for each in positions if each.due != "nothing"]
    for plies in (0, 1):
        alone = [backroom.evaluate(each, plies=plies) for each in positions]
        for form in (np.array(positions), positions, [each.text for each in positions]):
            many = backroom.evaluate_many(form, variant, plies=plies)
            assert many.cubeless_equity == pytest.approx([each.cubeless_equity for each in alone], abs=1e-5)
            for name in asdict(alone[0].chances):
                assert getattr(many, name) == pytest.approx([getattr(each.chances, name) for each in alone], abs=1e-5)


def test_a_long_array_keeps_its_order_whatever_its_layout():
    boards = np.array([play.after for play in Position(dice=(4, 2)).plays()])
    order = np.random.default_rng(0).integers(len(boards), size=17_000)
    many = backroom.evaluate_many(np.asfortranarray(boards[order].astype(np.uint16)))
    assert (many.cubeless_equity == backroom.evaluate_many(boards).cubeless_equity[order]).all()


@pytest.mark.parametrize("plies", [0, 2])
def test_a_finished_game_gets_its_result(plies):
    assert backroom.evaluate_many(["- | 6x15", "24 6x14 | -", "3 | -"], plies=plies).cubeless_equity.tolist() == [
        2,
        -3,
        -1,
    ]
    assert backroom.evaluate_many([], plies=plies).win.shape == (0,)


@pytest.mark.parametrize("variant", ["standard", "dutch", "russian", "greek", "long-nardy", "hypergammon"])
def test_an_array_is_refused_exactly_when_its_text_is(variant):
    random, verdicts = Random(1), set()
    for position in islice(random_game(variant, 4), 0, 160, 2):
        board = np.array(position)
        board[random.randrange(2), random.randrange(1, 28)] = random.choice([-2, -1, 0, 0, 1, 1, 2, 16])
        try:
            expected = backroom.evaluate_many([text_of_rows(board.tolist())], variant).cubeless_equity
        except BadInput:
            verdicts.add("refused")
            with pytest.raises(BadInput, match="Position 1: "):
                backroom.evaluate_many(np.array([np.array(position), board]), variant)
        else:
            verdicts.add("judged")
            assert backroom.evaluate_many(board[None], variant).cubeless_equity == expected
    assert len(verdicts) == 2


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: backroom.hint(Position()), "roll first"),
        (lambda: backroom.hint(Position(dice=(2, 1)), plies=9), "0 to 4"),
        (lambda: backroom.evaluate(Position(), plies=1.5), "whole number"),
        (lambda: backroom.evaluate(None), "as text"),
        (lambda: backroom.evaluate("- | 6"), "already over"),
        (lambda: backroom.cube_action(Position(variant="fevga")), "without a cube"),
        (lambda: backroom.rank_doublets(Position()), "roll first"),
        (lambda: backroom.roll_out_cube(RACE, trials=1), "trials"),
        (lambda: backroom.evaluate_many(RACE), "a list"),
        (lambda: backroom.evaluate_many([RACE, "6 | 19"]), "Position 1: Both sides"),
        (lambda: backroom.evaluate_many([Position(), Position(variant="fevga")]), "one variant"),
        (lambda: backroom.evaluate_many(np.zeros((3, 2, 28))), "integers"),
        (lambda: backroom.evaluate_many(np.zeros((3, 26), int)), "shape"),
        (lambda: backroom.evaluate_many(np.zeros((3, 2, 28), int)), "Position 0: Both sides"),
        (lambda: backroom.evaluate_many([RACE], plies=-1), "0 to 4"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(BadInput, match=cause):
        attempt()


def test_the_play_with_no_steps_can_be_a_candidate():
    position = backroom.Position("bar 6x2 | 6x2 5x2", dice=(6, 5))
    [hint] = backroom.roll_out_plays(position, trials=2, candidates=position.plays())
    assert (hint.play.steps, hint.trials) == ((), 2)
