from random import Random

import pytest

from backroom.core.errors import BadInput, Refusal
from backroom.core.prompts import Result
from backroom.core.stakes import CashedOut, HousePaid
from backroom.games.videopoker.machines import MACHINES
from tests.games.videopoker.naive import pay
from tests.games.videopoker.session import GAME, Session

JUNK = "2c 7d 9h Js 4c 3d 5h 8s Kc Qd"


@pytest.mark.parametrize("key", MACHINES)
def test_hands_are_paid_as_a_naive_reading_of_the_rules_pays_them(key):
    machine, random = MACHINES[key], Random(key)
    few_ranks, one_suit = (
        [c for c in machine.deck.cards if c[0] in "24JA"],
        [*machine.wilds, *machine.deck.cards[35::4]],
    )
    hands = [random.sample(sorted(set(cards)), 5) for cards in (machine.deck.cards, few_ranks, one_suit) * 60]
    lines = [machine.line_of(hand) for hand in hands]
    assert [line.pay_for(5) if line else 0 for line in lines] == [pay(key, hand) for hand in hands]


def test_the_stock_fills_the_gaps_from_the_left():
    session = Session().deal(3, "Jh 2c Js 7d 9h Jd 4s 4c Ac Kc")
    assert (session.view.credits, session.view.line, len(session.choices)) == (37, "jacks-or-better", 32)
    session.answer("hold-13")
    assert session.view.hand == ("Jh", "Jd", "Js", "4s", "4c")
    assert (session.view.line, session.view.last.won, session.view.credits) == ("full-house", 27, 64)
    assert session.events[-1] == HousePaid(24 * 25)


@pytest.mark.parametrize(("coins", "won"), [(1, 250), (4, 1000), (5, 4000)])
def test_only_five_coins_earn_the_royals_bonus(coins, won):
    assert Session().deal(coins, "Ts Js Qs Ks As 2c 3c 4c 5c 7d").answer("hold-12345").view.last.won == won


def test_a_bet_beyond_the_credits_is_refused_in_plain_words():
    session = Session(chips=60)
    assert session.choices == ["bet-1", "bet-2"]
    with pytest.raises(Refusal, match="You cannot bet 3 coins with 2 credits"):
        session.answer("bet-3")


def test_a_player_with_no_credits_adds_some_or_leaves_with_his_change():
    session = Session(chips=60).deal(2, JUNK).answer("hold-none")
    assert session.choices == ["buy-in", "cash-out"]
    session.answer("buy-in", 100)
    assert (session.view.credits, session.choices[-1]) == (4, "bet-4")
    session.answer("leave")
    assert (session.events[-2], GAME.pending(session.state)) == (CashedOut(0, 110), Result((-50,)))


def test_walking_away_from_a_poor_hand_loses_the_bet_but_a_closed_table_returns_it():
    left, closed = Session().deal(5, JUNK).answer("leave"), Session().deal(5, JUNK)
    closed.apply(GAME.close(closed.state))
    assert (left.events[-2], closed.events[-2]) == (CashedOut(0, 875), CashedOut(0, 1000))


def test_a_session_with_rounds_ends_after_them_or_with_the_credits():
    played = Session(rounds=1).deal(1, JUNK).answer("hold-none")
    broke = Session(chips=25, rounds=9).deal(1, JUNK).answer("hold-none")
    assert [session.view.ending.how for session in (played, broke)] == ["rounds", "broke"]


@pytest.mark.parametrize("options", [{"machine": "triple-play"}, {"coin": 3}, {"rounds": -1}])
def test_bad_options_are_named(options):
    with pytest.raises(BadInput, match=next(iter(options))):
        GAME.read_options(options)
