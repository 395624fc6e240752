import re

import msgspec
import pytest

from backroom.core.stakes import Raked, RakeSchedule
from backroom.games.cards import STANDARD_DECK
from backroom.games.poker import events
from backroom.games.poker.pots import Pot
from tests.games.poker.scene import Scene

DEEP = 10_000


def shows(scene):
    return [(type(each).__name__, each.seat) for each in scene.told(events.CardsShown | events.Mucked)]


def awards(scene):
    return [(a.pot, a.half, {s.seat: s.amount for s in a.shares}) for a in scene.told(events.PotAwarded)]


def test_side_pots_are_settled_one_by_one():
    scene = Scene(1000, 3000, DEEP, DEEP).deal("AsAh | KsKh | QsQh | 4d5d").play(3500, "call", "call", "call")
    assert scene.view().pots == (Pot(4000, (1, 2, 3, 0)), Pot(6000, (1, 2, 3)), Pot(1000, (2, 3)))
    assert awards(scene.check_down()) == [(2, "whole", {2: 1000}), (1, "whole", {1: 6000}), (0, "whole", {0: 4000})]


def test_a_big_blinds_ante_goes_to_the_main_pot():
    scene = Scene(300, DEEP, DEEP, ante=100, big_blind_ante=True).deal("AsAh").play(300, "call", "call")
    assert scene.view().pots == (Pot(1000, (1, 2, 0)),)


def test_one_who_is_short_of_the_ante_wins_only_as_much_from_each():
    assert Scene(10, DEEP, DEEP, ante=25).deal("AsAh | KsKh | QsQh").check_down().stacks[0] == 30


def test_odd_chips_go_one_each_from_the_buttons_left():
    scene = Scene(*[DEEP] * 4, small_blind=2).deal(board="As Ks Qs Js Ts").play("call", "call", "fold").check_down()
    assert awards(scene) == [(0, "whole", {2: 101, 3: 101, 0: 100})]


def test_in_hi_lo_the_odd_chip_goes_to_the_high_half():
    scene = Scene(DEEP, DEEP, DEEP, game="omaha-hi-lo", small_blind=1)
    scene.deal("Ac2dKdQd | | JsJhTcTd", "3c 4d 8h Jc 9s").play("call", "fold").check_down()
    assert awards(scene) == [(0, "high", {2: 101}), (0, "low", {0: 100})]


def test_a_low_can_be_quartered_and_with_none_the_high_takes_all():
    hands = "Ac2dKdQd | As2hJsJh"
    quartered = Scene(DEEP, DEEP, game="omaha-hi-lo").deal(hands, "3c 4d 8h Jc 9s").check_down()
    assert awards(quartered) == [(0, "high", {1: 100}), (0, "low", {1: 50, 0: 50})]
    assert awards(Scene(DEEP, DEEP, game="omaha-hi-lo").deal(hands, "3c 4d 9h Jc 9s").check_down()) == [
        (0, "whole", {1: 200})
    ]


def test_a_side_pot_has_no_low_half_if_its_own_players_have_no_low():
    scene = Scene(100, DEEP, DEEP, game="omaha-hi-lo").deal("Ac2dKdQd | JsJhTcKh | KsKcQsQh", "3c 4d 8h Jc 9s")
    assert awards(scene.play("call", 500).check_down())[0] == (1, "whole", {1: 800})


def test_the_first_to_act_shows_first_and_a_beaten_hand_is_mucked():
    scene = Scene(DEEP, DEEP, DEEP).deal("AsAh | KsKh | QsQh").play(300).check_down()
    assert shows(scene) == [("CardsShown", 1), ("Mucked", 2), ("CardsShown", 0)]


def test_the_last_aggressor_of_the_river_shows_first():
    scene = Scene(DEEP, DEEP, DEEP).deal("AsAh | KsKh | QsQh").play("call", "call", *["check"] * 8, 100).check_down()
    assert shows(scene) == [("CardsShown", 2), ("CardsShown", 0), ("Mucked", 1)]


def test_an_all_in_hand_is_shown_though_it_is_beaten():
    assert shows(Scene(100, DEEP, DEEP).deal("QsQh | AsAh | KsKh").check_down())[-1] == ("CardsShown", 0)


def test_a_player_may_choose_to_show_a_hand_that_he_need_not():
    scene = Scene(DEEP, DEEP).deal("7s2h | AsAh").do(0, "show")
    assert scene.game.redact(scene.events[-1], 1) is None
    assert shows(scene.play(300, "fold")) == [("CardsShown", 0)]
    assert "show" in scene.deal().extras(0)


@pytest.mark.parametrize("viewer", [None, 0, 1, 4])
def test_mucked_and_folded_cards_reach_nobody_else(viewer):
    scene = Scene(*[DEEP] * 4).deal("AsAh | KsKh | QsQh | TsTh").play("fold").check_down().do(2, "leave").join(2)
    sent = msgspec.json.encode([scene.view(viewer), [scene.game.redact(event, viewer) for event in scene.events]])
    public = {"As", "Ah", "Ks", "Kh", *scene.state.deal.board}
    assert set(re.findall(r'"([2-9TJQKA][cdhs])"', sent.decode())) == public
    assert set(STANDARD_DECK.cards_at(scene.game.shown_cards(scene.state))) == public


def test_equities_are_shown_at_each_street_and_know_no_folded_card():
    def equities(folded):
        scene = Scene(DEEP, DEEP, DEEP).deal(f"{folded} | AsAh | KsKh").play("fold", DEEP, "call")
        return [(each.street, each.exact, each.equities[1].share) for each in scene.state.deal.equities]

    preflop, _, turn = equities("KdKc")
    assert preflop == ("preflop", False, pytest.approx(0.174, abs=0.01))
    assert turn == ("turn", True, round(2 / 44, 4))
    assert equities("KdKc") == equities("4d5c")


def test_no_flop_no_drop():
    assert not Scene(DEEP, DEEP, rake=RakeSchedule()).deal().play(500, 2000, "fold").told(Raked)


def test_the_rake_leaves_out_an_uncalled_bet_and_is_rounded_down():
    scene = Scene(DEEP, DEEP, rake=RakeSchedule()).deal().play(219, "call", 5000, "fold")
    assert (scene.told(Raked), scene.state.deal.outcome.rake) == ([Raked(21)], 21)


def test_the_rake_is_capped_once_and_comes_out_of_the_pots_in_proportion():
    scene = Scene(1000, 3000, 3000, rake=RakeSchedule()).deal("AsAh | KsKh | QsQh").play(1000, 3000, "call")
    assert awards(scene) == [(1, "whole", {1: 4000 - 114}), (0, "whole", {0: 3000 - 86})]


@pytest.mark.parametrize(
    ("betting", "big_blind", "caps"),
    [
        ("limit", 100, [100] * 5),
        ("limit", 200, [100, 100, 200, 200, 300]),
        ("pot-limit", 100, [100, 200, 300, 300, 400]),
    ],
)
def test_the_cap_goes_by_the_limit_and_the_players_dealt_in(betting, big_blind, caps):
    rake = Scene(DEEP, DEEP, rake=RakeSchedule(), betting=betting, big_blind=big_blind).state.options.rake
    assert [rake.take(100_000, players) for players in range(2, 7)] == caps
