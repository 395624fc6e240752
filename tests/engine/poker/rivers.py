"""Seeded rivers, and an exact best response to the solver's strategy on them, hand by hand and with no classes."""

from random import Random

import numpy as np

from backroom.engine.poker.holdings import HANDS, KINDS, MASKS
from backroom.engine.poker.solver.betting_tree import Situation, act_of
from backroom.engine.poker.solver.board_classes import BoardClasses
from backroom.engine.poker.solver.postflop import solve_postflop
from backroom.games.cards import STANDARD_DECK
from backroom.games.poker.odds.strength import high_of, mask_of
from tests.games.poker.scene import Scene


def seeded_river(seed):
    """A board, a pot of 5 to 80 big blinds out of stacks of 100, and ranges of a random part of the kinds."""
    random = Random(seed)
    board = " ".join(random.sample(STANDARD_DECK.cards, 5))
    scene = Scene(10_000, 10_000).deal(board=board).play(random.choice([250, 500, 1000, 2000, 4000]), "call")
    deal = scene.play(*["check"] * 4).state.deal
    kinds = [
        [random.random() * (random.random() < width) for _ in range(169)] for width in (0.7, random.random() + 0.2)
    ]
    ranges = np.array(kinds)[:, KINDS] * (MASKS & mask_of(deal.board) == 0)
    return deal, ranges / ranges.sum(axis=1, keepdims=True)


def exploitability(deal, ranges):
    """What a best response gains on the game's value, averaged over the two seats, as a part of the pot."""
    situation, classes = Situation.of(deal), BoardClasses(deal.board, ranges)
    roots = np.array([[classes.totals(each) * part for each in ranges] for part in (1, 0, 0, 0)])
    solution = solve_postflop(situation, classes, roots)
    board = mask_of(deal.board)
    strengths = np.array([0 if hand & board else high_of(hand | board) for hand in MASKS.tolist()])
    can_meet = (MASKS[:, None] & MASKS == 0).astype(np.float32)
    wins = can_meet * np.sign(strengths[:, None] - strengths).astype(np.float32)

    def best_values(node, deal, player, reach):
        if node is None:
            swing = (deal.pot - abs(deal.at(0).bet - deal.at(1).bet)) / 2
            if len(deal.live) == 2:
                return swing * (wins @ reach.astype(np.float32))
            return swing * (-1 if deal.at(player).folded else 1) * (can_meet @ reach.astype(np.float32))
        chances = np.ones((len(node.moves), HANDS))
        if node.player != player:
            chances = solution.strategies(node)[0][:, classes.classes]
        values = [
            best_values(child, deal.evolve(act_of(deal, deal.at(node.player), move)), player, reach * chance)
            for child, move, chance in zip(node.children, node.moves, chances, strict=True)
        ]
        return np.max(values, axis=0) if node.player == player else np.sum(values, axis=0)

    total = sum(
        ranges[player] @ best_values(solution.root, situation.deal, player, ranges[1 - player]) for player in (0, 1)
    )
    return total / (ranges[0] @ can_meet @ ranges[1]) / 2 / deal.pot
