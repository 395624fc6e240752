import pytest

from backroom.core.errors import Refusal
from backroom.core.stakes import Raked, RakeSchedule
from backroom.games.poker import events
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.sit_and_go import prize_table
from tests.games.poker.scene import Scene

ENTRY, STACK = 1000, 7500


def sit_and_go(players, **options):
    return Scene(*[ENTRY] * players, format="sit-and-go", rake=RakeSchedule(), **options)


def places(scene):
    return {each.participant: (each.place, each.prize) for each in scene.state.places}


def test_the_blinds_and_ante_rise_by_hands():
    scene = sit_and_go(2, level_hands=2, ante=10)
    for _ in range(7):
        scene.deal().fold_round()
    terms = [(start.terms.big_blind, start.terms.ante) for start in scene.told(events.HandStarted)]
    assert terms[::2] == [(100, 10), (150, 15), (200, 20), (300, 30)]
    assert (scene.view().tournament.level, scene.view().tournament.hands_to_rise) == (4, 1)


@pytest.mark.parametrize(
    ("prizes", "entrants", "paid"),
    [("usual", 4, (404,)), ("usual", 6, (394, 212)), ("usual", 9, (456, 272, 181)), ("top-three", 2, (202,))],
)
def test_the_prizes_pay_out_every_entry(prizes, entrants, paid):
    assert prize_table(PokerOptions(entry=101, prizes=prizes), entrants) == paid


def test_those_knocked_out_together_rank_by_their_stacks_at_the_start():
    scene = sit_and_go(3, prizes="top-two").deal().play("fold", "fold")
    scene.deal("QsQh | KsKh | AsAh").play(STACK - 50, STACK + 50, "call")
    assert places(scene) == {1: (3, 0), 0: (2, 1050), 2: (1, 1950)}
    assert scene.scores == (50, -1000, 950)
    assert not scene.told(Raked)


def test_equal_stacks_share_their_places():
    scene = sit_and_go(3, prizes="top-two").deal("AsAh | KsKh | QsQh").play(STACK, "call", "call")
    assert places(scene) == {1: (2, 525), 2: (2, 525), 0: (1, 1950)}


def test_one_who_walks_out_takes_the_last_open_place():
    scene = sit_and_go(3, prizes="top-two").deal().do(0, "leave").fold_round()
    assert places(scene) == {0: (3, 0)}
    assert scene.do(2, "leave").scores == (-1000, 950, 50)


def test_two_who_leave_in_one_hand_get_what_each_was_told():
    scene = sit_and_go(3, prizes="top-two").deal()
    assert "last of the 3 who are left, which pays nothing" in scene.extras(2)["leave"].cost
    assert "last of the 2 who are left, which pays 10.50" in scene.do(2, "leave").extras(1)["leave"].cost
    assert "you finish first, which pays 19.50" in scene.do(1, "leave").extras(0)["leave"].cost
    assert scene.view().tournament.leavers == (2, 1)
    assert places(scene.fold_round()) == {2: (3, 0), 1: (2, 1050), 0: (1, 1950)}


def test_one_who_leaves_is_below_one_who_loses_his_chips_in_that_hand():
    scene = sit_and_go(3, prizes="top-two").deal("AsAh | KsKh").do(2, "leave").play(STACK, "call")
    assert places(scene) == {2: (3, 0), 1: (2, 1050), 0: (1, 1950)}


def test_one_who_would_leave_is_told_of_his_rebuys_too():
    scene = sit_and_go(2, rebuys=1).deal("AsAh | KsKh").play(STACK, "call").do(1, "rebuy", ENTRY)
    assert "The 20.00 of your entry and rebuys stays in the prizes" in scene.extras(1)["leave"].cost


def test_an_absent_player_is_blinded_away_until_he_sits_in():
    scene = sit_and_go(2).deal().play("call").time_out().time_out().play(100)
    assert [prompt.participant for prompt in scene.prompts] == [0]
    assert scene.deal().stacks == [STACK + 150, STACK - 150]
    assert scene.do(1, "sit-in").deal().play("call").turn == 1


def test_closing_refunds_the_entries_or_once_somebody_is_out_pays_by_stacks():
    assert sit_and_go(3).deal().play(500, "fold", "fold").close().scores == (0, 0, 0)
    scene = sit_and_go(3, prizes="top-two").deal("AsAh | KsKh").play(STACK, "call", "fold")
    assert not scene.game.in_play(scene.state, 1)
    assert scene.close().scores == (654, -1000, 346)


def test_closing_in_mid_hand_gives_those_who_asked_to_leave_what_they_were_told():
    scene = sit_and_go(3, prizes="top-two").deal().do(2, "leave")
    assert places(scene.close()) == {2: (3, 0), 0: (1, 1500), 1: (1, 1500)}
    scene = sit_and_go(3, prizes="top-two").deal().do(2, "leave").do(1, "leave")
    assert places(scene.close()) == {2: (3, 0), 1: (2, 1050), 0: (1, 1950)}


def test_closing_pays_those_who_have_yet_to_rebuy_when_the_only_stack_has_left():
    scene = sit_and_go(3, rebuys=1).deal("AsAh | KsKh | QsQh").play(STACK, "call", "call").do(0, "leave")
    assert places(scene.close()) == {0: (3, 0), 1: (1, 1500), 2: (1, 1500)}


def test_nobody_joins_or_tops_up():
    scene = sit_and_go(2).deal()
    assert "top-up" not in scene.extras(0)
    with pytest.raises(Refusal, match="sit-and-go"):
        scene.join(5)
