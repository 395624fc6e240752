from itertools import pairwise
from random import Random

import pytest

from backroom.core.events import Left
from backroom.core.prompts import Ask
from backroom.core.stakes import CashedOut
from backroom.games.poker import events
from backroom.games.poker.leaving import MOST_HANDS_SAT_OUT
from tests.games.poker.scene import Scene

DEEP = 10_000


def next_hand(scene):
    """The button, and the seats that post, by kind."""
    told = len(scene.events)
    scene.deal()
    posts = {each.kind: each.seat for each in scene.events[told:] if isinstance(each, events.Posted)}
    scene.fold_round()
    return scene.state.deal.positions.button, posts


def after_one_hand(players, **options):
    return Scene(*[DEEP] * players, **options).deal().fold_round()


def test_when_the_next_small_blind_leaves_it_is_dead_and_then_the_button_is():
    scene = after_one_hand(5).do(2, "leave")
    assert next_hand(scene) == (1, {"big-blind": 3})
    assert next_hand(scene) == (2, {"small-blind": 3, "big-blind": 4})


@pytest.mark.parametrize(("leaver", "button", "big_blind"), [(0, 2, 1), (1, 2, 0), (2, 1, 0)])
def test_nobody_posts_the_big_blind_twice_as_the_table_goes_heads_up(leaver, button, big_blind):
    assert next_hand(after_one_hand(3).do(leaver, "leave")) == (button, {"small-blind": button, "big-blind": big_blind})


def test_a_newcomer_waits_for_the_big_blind():
    scene = after_one_hand(4, seats=[0, 1, 2, 3]).join(5)
    assert next_hand(scene)[1]["big-blind"] == 3
    assert 5 not in scene.state.deal.seats
    assert next_hand(scene)[1] == {"small-blind": 3, "big-blind": 5}


def test_a_newcomer_may_post_instead_and_his_post_is_live():
    scene = after_one_hand(4).join(5).do(4, "post").deal()
    assert scene.told(events.Posted)[-1] == events.Posted(5, "post", 100, 100)
    assert (scene.turn, list(scene.choices)) == (4, ["check", "raise"])


def test_nobody_comes_in_between_the_button_and_the_small_blind():
    scene = after_one_hand(3, seats=[0, 2, 4]).join(3).do(3, "post")
    assert "post" not in next_hand(scene)[1]
    assert next_hand(scene)[1]["post"] == 3


def test_only_one_who_missed_a_blind_owes_it():
    scene = after_one_hand(5).do(3, "sit-out").do(0, "sit-out")
    next_hand(scene)
    assert [each.owes_blind for each in scene.view().players] == [False, False, False, True, False]


def test_a_table_with_one_player_waits_and_the_next_to_come_is_dealt_in_free():
    scene = after_one_hand(2).do(0, "leave").do(1, "go-on")
    assert scene.game.pending(scene.state) == Ask(())
    assert next_hand(scene.join(4)) == (1, {"small-blind": 1, "big-blind": 4})


def test_the_big_blind_moves_on_one_player_whoever_comes_and_goes():
    random, scene = Random(7), Scene(*[DEEP] * 4)
    for _ in range(300):
        seated = {each.seat: each.participant for each in scene.state.players}
        seat = random.randrange(9)
        if seat not in seated:
            scene.join(seat)
        elif len(seated) > 2:
            scene.do(
                seated[seat], random.choice([choice for choice in scene.extras(seated[seat]) if choice != "top-up"])
            )
        if sum(not each.sitting_out for each in scene.state.players) > 1:
            scene.deal().fold_round()
    starts = scene.told(events.HandStarted)
    assert {len(start.stacks) for start in starts} >= {2, 3, 4, 5}
    for last, start in pairwise(starts):
        seats, at = [stack.seat for stack in start.stacks], start.positions
        assert at.big_blind == min(seats, key=lambda seat: (seat - last.positions.big_blind - 1) % 9)
        blinds = [seat for seat in (at.small_blind, at.big_blind) if seat in seats]
        assert seats[: len(blinds)] == (blinds[::-1] if len(seats) == 2 else blinds)


def test_a_top_up_in_mid_hand_waits_for_its_end():
    scene = Scene(2000, DEEP).deal()
    assert scene.extras(0)["top-up"].max == 18_000
    assert scene.do(0, "top-up", 3000).span == (200, 2000)
    assert scene.play("fold").stacks == [4950, DEEP + 50]


def test_a_broke_player_buys_in_again_or_sits_out():
    def broke():
        return Scene(2000, DEEP).deal("KsKh | AsAh").play(2000, "call")

    assert broke().do(0, "rebuy", 5000).deal().state.deal.at(0).began == 5000
    scene = broke().time_out()
    assert not scene.game.in_play(scene.state, 0)
    assert scene.extras(0)["top-up"].min == 2000
    assert scene.do(0, "top-up", 2000).do(0, "sit-in").deal().state.running


def test_one_who_walks_out_folds_at_his_turn_and_takes_only_his_stack():
    scene = Scene(DEEP, DEEP, DEEP).deal().do(1, "leave")
    assert not scene.told(Left)
    assert scene.play("call").events[-2:] == [CashedOut(1, DEEP - 50), Left(1)]
    assert scene.close().scores == (25, -50, 25)


def test_one_who_walks_out_all_in_still_gets_what_he_wins():
    scene = Scene(2000, DEEP).deal("AsAh | KsKh").play(2000).do(0, "leave").play("call")
    assert scene.told(CashedOut) == [CashedOut(0, 4000)]


def test_closing_in_mid_hand_gives_every_bet_back():
    assert Scene(DEEP, DEEP, DEEP).deal().play(900, "fold", "call").close().scores == (0, 0, 0)


def test_two_missed_turns_sit_a_player_out_and_at_last_his_seat_is_freed():
    scene = Scene(DEEP, DEEP, DEEP).deal().play("call", "call").time_out().play("check").time_out()
    assert scene.view().players[2].sitting_out
    scene.check_down()
    for _ in range(MOST_HANDS_SAT_OUT):
        assert not scene.told(Left)
        next_hand(scene)
    assert scene.told(Left) == [Left(2)]


def test_rounds_end_the_table_and_so_does_one_stack():
    assert Scene(DEEP, DEEP, rounds=1).deal().play("fold").scores == (-50, 50)
    assert Scene(2000, DEEP, rounds=9).deal("KsKh | AsAh").play(2000, "call").scores == (-2000, 2000)


def test_the_table_ends_when_the_last_player_leaves():
    assert after_one_hand(2).do(0, "leave").do(1, "leave").scores == (-50, 50)


def test_one_who_is_all_in_is_not_told_that_leaving_folds_his_hand():
    scene = Scene(2000, 5000, 5000).deal("AsAh | KsKh").play(2000)
    assert "your hand plays on" in scene.extras(0)["leave"].cost
    assert scene.do(0, "leave").play("call", "fold").state.gains[0] == 2100
