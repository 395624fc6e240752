import pytest

import backroom
from backroom.core.errors import BadInput
from backroom.core.stakes import Rake, RakeSchedule
from backroom.study.poker.history import histories
from backroom.study.poker.phh import write_phhs
from backroom.study.poker.review import review_hand
from backroom.study.poker.sitting import StyleCount, played_hand, sitting_of
from tests.games.poker.scene import Scene
from tests.study.poker.test_phh_replay import phh

DEEP = 10_000


def seen_by(scene, seat):
    return histories(scene.game.redact(event, seat) for event in scene.events)


def hands_of(scene, seat):
    return [played_hand(history, seat) for history in seen_by(scene, seat)]


def decisions(scene, seat=0):
    return review_hand(hands_of(scene, seat)[-1]).decisions


def on_the_river(hands, board="Kc Td 4h 9s 2c"):
    return Scene(DEEP, DEEP).deal(hands, board).play(250, "call", *["check"] * 4)


def test_folding_the_best_hand_costs_the_pot():
    *_, fold = decisions(on_the_river("QsJs").play(400, "fold"))
    assert (fold.pot, fold.to_call, fold.pot_odds) == (900, 400, round(400 / 1300, 3))
    assert (fold.solved, fold.mark, fold.made.frequency) == (True, "blunder", 0)
    assert fold.equity > 0.95
    assert fold.made.cost > 850
    assert fold.options[0].move == "raise"


def test_calling_with_the_worst_hand_costs_the_call():
    *_, call = decisions(on_the_river("5s3d").play(400, "call"))
    assert call.equity < 0.05
    assert call.made.cost == pytest.approx(400, abs=80)


def test_the_pot_odds_leave_out_what_he_cannot_win():
    (call,) = decisions(Scene(DEEP, 600).deal().play(DEEP, "call"), 1)
    assert (call.pot, call.pot_in_reach, call.to_call, call.pot_odds) == (DEEP + 100, 700, 500, round(500 / 1200, 3))


def test_what_the_master_does_costs_nothing():
    (fold,) = decisions(Scene(*[DEEP] * 6).deal("||| 7s2d").fold_round(), 3)
    assert (fold.made.frequency, fold.made.cost, fold.mark) == (1, 0, None)
    assert sum(option.frequency for option in fold.options) == 1
    assert (fold.rivals, fold.left_out) == (1, 4)


def test_a_size_that_the_solver_lacks_is_still_given_a_cost():
    (shove,) = decisions(Scene(DEEP, DEEP).deal("7s2d").play(DEEP, "fold"))
    assert (shove.made.amount, shove.mark is not None) == (DEEP, True)


def test_neither_the_other_hand_nor_the_cards_to_come_have_any_bearing():
    def early(others, board):
        return decisions(Scene(DEEP, DEEP).deal(f"AhQh | {others}", board).play(250, "call", 300, "call").check_down())[
            :2
        ]

    assert early("KsKd", "Kc Td 4h 9s 2c") == early("7s2d", "Kc Td 4h Jh 3h")


def test_an_open_from_early_is_put_on_strong_hands():
    (facing,) = decisions(Scene(*[DEEP] * 6).deal("9s9d").play(250).fold_round())
    aces, seven_two = facing.likely[0], facing.likely[12 * 13 + 7]
    assert (facing.rivals, aces > 0.9, seven_two < 0.05) == (1, True, True)


@pytest.mark.parametrize(("game", "players"), [("omaha", 2), ("omaha-hi-lo", 2), ("holdem", 3)])
def test_it_says_where_it_is_a_rule_of_thumb(game, players):
    *_, last = decisions(Scene(*[DEEP] * players, game=game).deal().check_down())
    assert (last.solved, last.made.cost, last.mark) == (False, None, None)
    assert sum(option.frequency for option in last.options) == pytest.approx(1, abs=0.002)


def test_a_move_that_was_made_for_him_is_not_his():
    assert decisions(Scene(DEEP, DEEP).deal().time_out()) == ()


def test_an_all_in_is_paid_by_its_equity_in_each_pot_less_the_rake():
    schedule = RakeSchedule(*[Rake(500, (100_000,))] * 3)
    scene = Scene(1000, 3000, 3000, rake=schedule).deal("AsAh | KsKh | QsQh", "2c 7d 9h Js Kd").play("call", "call")
    scene.play(*["check"] * 4, 2900, "call", "call")
    results = [sitting_of(hands_of(scene, seat)).hands[0] for seat in range(3)]
    # Of 42 rivers, the two kings and the two queens win the main pot. Only the queens take the side pot from the kings.
    main, side = 0.95 * 3000, 0.95 * 4000
    expected = [main * 38 / 42 - 1000, main * 2 / 42 + side * 40 / 42 - 3000, (main + side) * 2 / 42 - 3000]
    assert [each.expected for each in results] == pytest.approx(expected, abs=0.01)
    assert [each.won for each in results] == [-1000, main + side - 3000, -3000]


def test_running_it_twice_changes_what_is_won_and_not_what_is_expected():
    def result(choice):
        scene = Scene(DEEP, DEEP, run_twice=True).deal("AsAh | KsKh", "2c 7d 9h Js Kd").play(DEEP, "call")
        while scene.state.running:
            scene.play(choice)
        assert len(decisions(scene)) == 1
        return sitting_of(hands_of(scene, 0)).hands[0]

    once, twice = result("once"), result("twice")
    assert (once.won, twice.won) == (-DEEP, 0)
    assert once.expected == twice.expected == pytest.approx(DEEP * (2 * 0.8264 - 1), abs=100)


def a_short_sitting():
    scene = Scene(DEEP, DEEP).deal("AsAh | KsKh").play(300, "call", 400, 1200, "call").check_down()
    scene.deal("7s2d | KsKh").play("fold")  # a walk
    scene.deal("7s2d | KsKh").play("fold")
    return scene.deal("QsQh | KsKh").play(300, 900, "call", "check", 500, "fold")


def test_the_usual_figures():
    sitting = sitting_of(hands_of(a_short_sitting(), 0))
    style = sitting.style
    assert [hand.won for hand in sitting.hands] == [hand.expected for hand in sitting.hands] == [1500, 50, -50, -900]
    assert (style.vpip, style.pfr, style.three_bet) == (StyleCount(2, 3), StyleCount(2, 3), StyleCount(1, 1))
    assert (style.aggression, style.showdowns, style.showdowns_won) == (
        StyleCount(1, 0),
        StyleCount(1, 2),
        StyleCount(1, 1),
    )


def test_an_export_is_reviewed_as_its_table_is():
    scene = a_short_sitting()
    exported = write_phhs(seen_by(scene, 0), {0: "Ann", 1: "Ben"}).encode()
    review = backroom.review_hands(exported)
    assert (review.player, review.won, review.vpip, review.aggression) == ("Ann", 6, 2 / 3, None)
    from_file = [each.made.cost * 100 for hand in review.hands for each in hand.decisions]
    at_table = [each.made.cost for hand in hands_of(scene, 0) for each in review_hand(hand).decisions]
    assert from_file == pytest.approx(at_table)
    others = backroom.review_hands([exported], "BEN")
    assert (len(others.hands), len(others.skipped)) == (1, 3)


def test_a_straddle_in_a_file_is_not_the_big_blind():
    scene = Scene(*[DEEP] * 4, straddle=True).do(3, "straddle").deal("9s8d").play("call", "fold", "fold", 800, "fold")
    [hand] = backroom.review_hands(write_phhs(seen_by(scene, 0), {}).encode()).hands
    assert hand.won == -2
    assert [each.made.cost * 100 for each in hand.decisions] == pytest.approx([e.made.cost for e in decisions(scene)])


def test_an_export_is_known_for_his_though_he_is_not_in_every_hand():
    before = write_phhs(seen_by(Scene(DEEP, DEEP).deal().play(DEEP, "call"), 0), {0: "Ben", 1: "Cy"})
    his = write_phhs(seen_by(Scene(DEEP, DEEP).deal().play("fold"), 0), {0: "Ann", 1: "Ben"})
    assert backroom.review_hands([before.encode(), his.encode()]).player == "Ann"


@pytest.mark.parametrize("written", ["Jose\u0301 Paz", "JOSÉ  PAZ "])
def test_a_player_is_found_however_his_name_is_stored(written):
    text = phh(actions=["d dh p3 7s2d", "p3 f", "p1 f"], players=["Ann", "Ben", written])
    assert len(backroom.review_hands(text.encode(), "José Paz").hands) == 1


@pytest.mark.parametrize(
    ("text", "player", "cause"),
    [
        (phh(), None, "Say whose hands to review. The players are 'p1', 'p2', 'p3'"),
        (phh(), "Cy", "Nobody called 'Cy'"),
        (phh(variant="F7S"), "p1", "seven-card stud"),
        (phh(actions=["d dh p1 AsAh"]), "p1", "stops before its end"),
        (phh(variant="nt"), "p1", "`variant` is one of FT, PT, NT"),
        ("[[", "p1", "File 1: This is not a PHH file"),
    ],
)
def test_what_cannot_be_reviewed_is_refused(text, player, cause):
    with pytest.raises(BadInput, match=cause):
        backroom.review_hands(text.encode(), player)
