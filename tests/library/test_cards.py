from random import Random

import pytest

from backroom import BadInput, hand_equities, machine_return, rank_hand, read_range, value_holds
from backroom.games.cards import STANDARD_DECK


def test_hands_compare_by_strength_alone():
    assert rank_hand("Ah Kd Qc Js 9h") == rank_hand(["As", "K♥", "Qd", "Jc", "9s", "2c"])
    assert rank_hand("6h 5d 4c 3s 2h") > rank_hand("Ah 5d 4c 3s 2h")
    assert rank_hand("", board="10h Jh Qh Kh Ah").rank == "Royal flush"


def test_omaha_uses_exactly_two_cards_and_the_better_low_is_the_greater():
    board = "3h 4h 8h Kh Qd"
    assert rank_hand("Ah 9c", board).rank == "Flush"
    assert rank_hand("Ah 9c 9d 2s", board, "omaha").rank == "Pair"
    assert rank_hand("Ah 2s Tc Td", board, "omaha-hi-lo").low > rank_hand("As 5s Tc Td", board, "omaha-hi-lo").low


def test_equity_counts_the_outs_that_are_not_dead():
    _, draw = hand_equities(["As Ad", "Kh Qh"], "2h 7h 9c 3s", dead="4h")
    assert (draw.equity, draw.error) == (pytest.approx(8 / 43), 0)


def test_a_holds_value_follows_from_its_chances_and_the_pays():
    best = value_holds("Ah Kh Qh Jh 2c", pays={"royal-flush": 470, "flush": 0, "straight": 0, "jacks-or-better": 0})[0]
    assert (best.cards, best.chances["royal-flush"], best.value) == (("Ah", "Kh", "Qh", "Jh"), 1 / 47, 10)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: rank_hand("Ah Kh"), "5 to 7"),
        (lambda: rank_hand("Ah Kh", "Ah 2c 3c"), "twice"),
        (lambda: rank_hand("Ah Kh", "2c 3c 4c", "omaha"), "4 cards"),
        (lambda: rank_hand([1, 2, 3, 4, 5]), "as text"),
        (lambda: rank_hand("Ah Kh Qh Jh Th", game="stud"), "no poker game"),
        (lambda: hand_equities("AhAs KdKc"), "a list"),
        (lambda: hand_equities(["AhAs"]), "2 to 9"),
        (lambda: hand_equities(["AhAs", "KdAs"]), "twice"),
        (lambda: hand_equities(["AhAs", "KdKc"], "2c3c4x"), "not a card"),
        (lambda: hand_equities(["AhAs", 5]), "a hand"),
        (lambda: read_range("QQ+, A1s"), "A1s"),
        (lambda: value_holds("Ah Kh Qh Jh Jk"), "no joker"),
        (lambda: value_holds("Ah Kh Qh Jh 9h", pays=[8]), "Mapping"),
        (lambda: machine_return("slots"), "no machine"),
        (lambda: machine_return(pays={"flush": 5.5}), "whole number"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(BadInput, match=cause):
        attempt()


def test_the_short_way_for_plain_hands_gives_what_the_long_way_does():
    random = Random(1)
    for game, size in (("holdem", 2), ("omaha", 4), ("omaha-hi-lo", 4)):
        for players, on_board in ((9, 0), (3, 3), (2, 4), (5, 5)):
            deck = random.sample(STANDARD_DECK.cards, 52)
            hands, board = [[deck.pop() for _ in range(size)] for _ in range(players)], deck[:on_board]
            assert hand_equities(["".join(hand) for hand in hands], " ".join(board), game) == hand_equities(
                hands, board, game
            )


def test_a_range_stands_for_its_hands():
    assert read_range("AKs:0.5 !AcKc !AdKd !AsKs") == {("Ah", "Kh"): 0.5}
    kings, rest = hand_equities(["KhKd", "AA, QQ:0.5"], "2c 7d 9h Js 3s")
    assert (kings.equity, rest.cards) == (pytest.approx(1 / 3), ())
