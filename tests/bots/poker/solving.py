"""Looks into the master's solutions."""

from backroom.bots.poker.master import solved_ranges
from backroom.engine.poker.solver import postflop, preflop


def by_move(scene, prizes=()):
    """How often each hand makes each move."""
    decision = solved_ranges(scene.state.deal, scene.turn, prizes).decision()
    return dict(zip(decision.node.moves, decision.frequencies(), strict=True))


def forget_solutions():
    for cached in (preflop._solved, preflop._tree, postflop._solved, postflop._tree, postflop._classes):
        cached.cache_clear()
