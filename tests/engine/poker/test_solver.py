"""The solver's hold'em: its data, its classes of hand, and how near it comes to equilibrium."""

from itertools import permutations
from math import prod

import numpy as np
import pytest

from backroom.engine.poker.equity import equity
from backroom.engine.poker.holdings import HANDS, MASKS, number_of
from backroom.engine.poker.prizes import prize_shares
from backroom.engine.poker.solver import run_outs
from backroom.engine.poker.solver.betting_tree import PAIRS
from backroom.engine.poker.solver.board_classes import EDGES, BoardClasses
from backroom.engine.poker.solver.starting_classes import starting_equities
from backroom.games.cards import read_cards
from backroom.games.poker.odds.strength import high_of, mask_of
from backroom.games.poker.starting_hands import CLASSES
from backroom.games.poker.starting_hands import HANDS as CARDS_OF_HANDS
from tests.engine.poker.rivers import exploitability, seeded_river


@pytest.mark.parametrize("seed", range(5))
def test_on_a_river_it_is_within_one_per_cent_of_the_pot_from_equilibrium(seed):
    assert -1e-4 < exploitability(*seeded_river(seed)) < 0.01


@pytest.mark.parametrize(("hand", "kind", "rival"), [("AsAh", "AA", "KK"), ("7s6s", "76s", "A7s")])
def test_the_starting_equities_agree_with_the_calculator(hand, kind, rival):
    others = [CARDS_OF_HANDS[number] for number in CLASSES[rival] if not MASKS[number] & mask_of(read_cards(hand))]
    counted = np.mean([equity("holdem", [read_cards(hand), other]).hands[0].equity for other in others])
    assert starting_equities()[[*CLASSES].index(kind), [*CLASSES].index(rival)] == pytest.approx(counted, abs=5e-4)


@pytest.mark.parametrize(
    "board", ["Kc 7d 2h 9s 9h", "9h 8h 6h Kc Kd", "9h 8h 6h 2h 9c", "Ah Qh 9h 8h 3h", "Js Ts 9s 2d"]
)
def test_hands_stand_as_the_evaluator_ranks_them(board):
    known = mask_of(read_cards(board))
    strengths = np.array([high_of(hand | known) for hand in MASKS[MASKS & known == 0].tolist()])
    _, sums = run_outs.graded(np.array([known]), np.ones(HANDS, np.float32))
    beaten = (np.sign(strengths[:, None] - strengths).mean(axis=1) + 1) / 2
    assert sums[run_outs.STANDING, MASKS & known == 0] == pytest.approx(beaten, abs=1e-5)


@pytest.mark.parametrize(("board", "error"), [("Th 7h 2c", 0.04), ("Th 7h 2c 3s", 0.02), ("Th 7h 2c 3s Kd", 1e-3)])
def test_two_classes_have_the_equity_of_their_hands(board, error):
    hands, ranges = [read_cards("AhKh"), read_cards("QsQd")], np.zeros((2, HANDS), np.float32)
    ranges[[0, 1], [*map(number_of, hands)]] = 1
    classes = BoardClasses(read_cards(board), ranges + 1e-5)
    pair = tuple(classes.classes[number_of(hand)] for hand in reversed(hands))
    share = (1 + classes.matrices[EDGES, 1][pair] / classes.matrices[PAIRS, 1][pair]) / 2
    assert share == pytest.approx(equity("holdem", hands, read_cards(board)).hands[0].equity, abs=error)


def test_prize_shares_are_those_of_every_order_of_finishing():
    stacks, prizes, shares = (5000, 3000, 1500, 500), (50, 30, 20), [0] * 4
    for order in permutations(range(4)):
        chance = prod(stacks[player] / sum(stacks[each] for each in order[n:]) for n, player in enumerate(order))
        for player, prize in zip(order, prizes, strict=False):
            shares[player] += chance * prize
    assert prize_shares(stacks, prizes) == pytest.approx(shares)
    assert prize_shares((7000, 3000, 0), prizes) == pytest.approx([44, 36, 20], abs=1e-3)
    assert prize_shares((9000, 0, 0), prizes) == pytest.approx([50, 25, 25], abs=0.1)
