import pytest

from backroom.core.errors import BadInput
from backroom.engine.poker.equity import equity
from backroom.engine.poker.hand_counts import HANDS, rank_counts
from backroom.engine.poker.ranges import Field
from backroom.engine.poker.typed_hands import read_holding
from backroom.games.cards import STANDARD_DECK, read_cards
from backroom.games.poker.variants import HOLDEM, VARIANTS


def figure(hands, board="", dead="", game="holdem", seed=0):
    holdings = [read_holding(hand, VARIANTS.get(game, HOLDEM)) for hand in hands.split("|")]
    return equity(game, holdings, read_cards(board), read_cards(dead), seed)


def test_the_ten_ranks_number_as_they_should():
    counts = list(rank_counts().values())
    assert counts == [4, 36, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]
    assert sum(counts) == HANDS == 2_598_960


def test_aces_against_kings_is_counted_over_every_board():
    found = figure("AsAh | KdKc")
    assert (found.exact, found.boards) == (True, 1_712_304)
    assert [round(hand.equity, 4) for hand in found.hands] == [0.8126, 0.1874]


def test_dead_cards_are_out_of_the_deck():
    assert figure("AsAh | KdKc", "2c 7d 9h Js", dead="Ks").hands[1].win == pytest.approx(1 / 43)


def test_a_split_pot_counts_by_its_shares():
    low, high = figure("Ac2dKdQd | As2hJsJh", "3c 4d 8h Jc 9s", game="omaha-hi-lo").hands
    assert (low.equity, low.win, low.tie, high.equity) == (0.25, 0, 1, 0.75)


def test_aces_against_a_random_hand_have_their_published_equity():
    found = figure("AsAh |")
    assert (found.exact, round(found.hands[0].equity, 6)) == (True, 0.852037)


def test_against_three_random_hands_it_is_sampled():
    aces, *_ = figure("AsAh | random | any | ?").hands
    assert 0 < aces.error < 0.0004
    assert aces.equity == pytest.approx(0.6385, abs=0.0015)


@pytest.mark.parametrize("text", ["AhKh, QsQd", "Ah Kh; Qs Qd", "ahkh qsqd"])
def test_two_whole_hands_are_a_range_in_holdem_and_one_hand_in_omaha(text):
    assert read_holding(text, HOLDEM).sum() == 2
    assert read_holding(text, VARIANTS["omaha"]) == ("Ah", "Kh", "Qs", "Qd")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["AsAh"], "2 to 9 hands, not 1"),
        (["AsAh | AsKd"], "ace of spades is given twice"),
        (["AsAhAd | KsKd"], "has 2 cards, not 3"),
        (["AsAh | KsKd", "2c 3c"], "0, 3, 4 or 5 cards"),
        (["|", "", " ".join(STANDARD_DECK.cards[:44])], "too few are left"),
        (["AsAh | AKs, AXz"], "'AXz' cannot be part of a range"),
        (["AsAh | AA", "Ad 2c 3c"], "range of hand 2 has a card that is elsewhere"),
        (["AA | AA", "Ad 2c 3c"], "cannot all be dealt at once"),
        (["AA | AA | AA"], "cannot all be dealt at once"),
        (["AA, AK | " * 4 + "Ax"], "seldom or never"),
        (["AsAhKsKh | QQ+", "", "", "omaha"], "Ranges are for hold'em"),
        (["AsAhKsKx |", "", "", "omaha"], "'Kx' is not a card"),
        (["|", "", "", "razz"], "no poker game 'razz'"),
    ],
)
def test_what_cannot_be_dealt_is_refused(arguments, cause):
    with pytest.raises(BadInput, match=cause):
        figure(*arguments)


def test_a_hand_is_worth_less_against_a_strong_range():
    field = Field(HOLDEM, read_cards("9s 8d"), read_cards("9h Kc 2d"), seed=1)
    anything = field.any_hand()
    strong = anything * (field.standings(anything, 3) > 0.9)
    assert field.equity([anything], 4000) == pytest.approx(figure("9s8d |", "9h Kc 2d").hands[0].equity, abs=0.04)
    assert field.equity([strong], 4000) < 0.3


@pytest.mark.parametrize(("opponents", "known"), [(3, 0.639), (8, 0.346)])
def test_against_many_who_could_hold_anything_aces_have_their_known_equity(opponents, known):
    field = Field(HOLDEM, read_cards("As Ah"), (), seed=1)
    assert field.equity([field.any_hand()] * opponents, 10_000) == pytest.approx(known, abs=0.03)
