"""The calculator's short cuts against brute force: every deal of the hands, and every board for each."""

import os
from itertools import combinations, product
from math import prod
from random import Random

import numpy as np
import pytest

from backroom.engine.poker import equity as calculator
from backroom.games.cards import STANDARD_DECK, read_cards
from backroom.games.poker.odds.run_outs import PART, SHARE, WHOLE, run_out
from backroom.games.poker.range_notation import read_range
from backroom.games.poker.starting_hands import HANDS
from backroom.games.poker.variants import VARIANTS

CASES = 300 if os.environ.get("BACKROOM_FULL_TESTS") else 25


def possible(holding, variant, free):
    if isinstance(holding, np.ndarray):
        return [(hand, weight) for hand, weight in zip(HANDS, holding, strict=True) if weight and free >= set(hand)]
    return [((*holding, *more), 1) for more in combinations(sorted(free), variant.hole_cards - len(holding))]


def brute_force(game, holdings, board, dead):
    variant, sums, total = VARIANTS[game], 0, 0
    free = set(STANDARD_DECK.cards).difference(board, dead, *(each for each in holdings if isinstance(each, tuple)))
    for deal in product(*(possible(each, variant, free) for each in holdings)):
        hands, weight = [hand for hand, _ in deal], prod(weight for _, weight in deal)
        if len(set().union(*hands)) == len(hands) * variant.hole_cards:
            tally, boards, exact = run_out(variant, hands, board, dead, 10**9)
            assert exact
            sums, total = sums + weight * tally[:, [SHARE, WHOLE, PART]] / boards, total + weight
    return sums / total


def check(game, holdings, board=(), dead=()):
    found = calculator.equity(game, holdings, board, dead)
    figures = np.array([(hand.equity, hand.win, hand.tie) for hand in found.hands])
    assert found.exact
    assert figures == pytest.approx(brute_force(game, holdings, board, dead), abs=1e-9), (holdings, board, dead)


def clumped_deck(random):
    """One suit and a few ranks come early, for the sake of flushes, straight flushes, full houses and ties."""
    suit, ranks = random.choice("cdhs"), random.choice(["A2345", "789TJ", "AK"])
    pull, other_pull = random.random(), random.random() / 2
    return sorted(
        STANDARD_DECK.cards,
        key=lambda card: random.random() - pull * (card[1] == suit) - other_pull * (card[0] in ranks),
    )


def take(deck, count):
    return tuple(deck.pop(0) for _ in range(count))


def weighted_range(random, deck, size):
    weights, near = np.zeros(len(HANDS)), set(deck[:14])
    numbers = [number for number, hand in enumerate(HANDS) if near >= set(hand)]
    weights[random.sample(numbers, size)] = random.choices([1, 1, 0.5, 0.13], k=size)
    return weights


@pytest.mark.parametrize("game", VARIANTS)
def test_known_hands(game):
    random = Random(game)
    for _ in range(CASES):
        deck, players = clumped_deck(random), random.choice([2, 2, 3, 5, 9])
        board = take(deck, random.choice([0, 3, 3, 4, 5]))
        hands = [take(deck, VARIANTS[game].hole_cards) for _ in range(players)]
        random.shuffle(deck)
        check(game, hands, board, deck[random.choice([8, 40]) if board else 18 :])


@pytest.mark.parametrize("players", [2, 3])
def test_weighted_ranges_that_share_cards(players):
    random = Random(players)
    for _ in range(CASES):
        deck = clumped_deck(random)
        board = take(deck, random.choice([0, 3, 3, 4, 5]))
        ranges = [weighted_range(random, [*board[:1], *deck], 8 if players == 2 else 5) for _ in range(players)]
        check("holdem", ranges, board, random.sample(deck[14:], random.choice([0, 3]) if board else 30))


@pytest.mark.parametrize(
    ("game", "hands", "board"),
    [
        ("holdem", "9h8h |", "Th 7h 2c"),
        ("holdem", "Ah | Kh", "Th 7h 2h 7d"),
        ("holdem", "Ah | KsKd | 9c8c", "Th 7h 2c"),
        ("omaha-hi-lo", "Ah2h | As3sKdKc", "Th 7h 4c 8s"),
    ],
)
def test_missing_cards(game, hands, board):
    check(game, [read_cards(hand) for hand in hands.split("|")], read_cards(board))


def test_the_stored_counts_for_a_whole_deck():
    check("holdem", [read_range("AhKh, 7h7d:0.3"), read_range("AsQh")])


def test_the_stored_counts_agree_with_counting_each_deal():
    random = Random(1)
    for _ in range(2 * CASES):
        deck = clumped_deck(random)
        one, other = take(deck, 2), take(deck, 2)
        as_range = calculator.equity("holdem", [read_range("".join(one)), other]).hands
        known = calculator.equity("holdem", [one, other]).hands
        assert [(each.win, each.tie) for each in as_range] == [(each.win, each.tie) for each in known]


def test_a_sample_of_ranges_that_clash_is_as_near_as_its_error_says(monkeypatch):
    question = "holdem", [read_range("AA:0.2, AKs"), read_range("KK+, AQs"), read_cards("Qh")], read_cards("2c 7d Jh")
    exact = calculator.equity(*question)
    monkeypatch.setattr(calculator, "EXACT_WORK", 0)
    monkeypatch.setattr(calculator, "SAMPLE_WORK", 500_000)
    sampled = calculator.equity(*question)
    assert (exact.exact, sampled.exact) == (True, False)
    for true, near in zip(exact.hands, sampled.hands, strict=True):
        assert 0 < abs(true.equity - near.equity) < 3 * near.error < 0.005
