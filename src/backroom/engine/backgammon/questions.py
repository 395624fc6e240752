"""Makes a context ready for a question: the thread's own scratch space, the rules, and the payoffs at these stakes."""

import threading
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from backroom.core.native.arrays import Floats, floats
from backroom.core.native.simd import NARROW
from backroom.engine.backgammon.match_equity import MatchEquities, NewGame, build, shipped_table
from backroom.engine.backgammon.network.files import packed_weights, shipped_path
from backroom.engine.backgammon.payoffs import money_payoffs
from backroom.engine.backgammon.search.context import SearchContext
from backroom.engine.backgammon.search.cube import CENTRED, CUBELESS, LEVELS, OWNED, UNAVAILABLE
from backroom.engine.backgammon.search.root import CHANCES, value_chances, value_throw
from backroom.engine.backgammon.stakes import Stakes
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import MOST_DOUBLINGS
from backroom.games.backgammon.variants import Rules

_LANES = {"centre": CENTRED, "mover": OWNED, "opponent": UNAVAILABLE}


class _Contexts(threading.local):
    def __init__(self) -> None:
        self.by_network: dict[Path, SearchContext] = {}


_contexts = _Contexts()


def new_answers(count: int = 1) -> Floats:
    return np.empty((count, 2, NARROW), np.float32)


def cube_lane(stakes: Stakes) -> int:
    return CUBELESS if stakes.cubeless or stakes.crawford else _LANES[stakes.owner]


def doublings_left(rules: Rules, stakes: Stakes) -> int:
    if stakes.away or not rules.variant.acey_deucey_doubles:
        return 0
    if stakes.doublings is None:
        return 0 if stakes.cubeless else MOST_DOUBLINGS
    return stakes.doublings


@lru_cache(4096)
def payoffs_at(rules: Rules, stakes: Stakes) -> Floats:
    if stakes.away:
        return match_equities(rules, stakes.cubeless).payoffs(stakes)
    live = not stakes.cubeless
    return money_payoffs(rules, min(stakes.turns_left, LEVELS), live and stakes.jacoby, live and stakes.beaver)


def context_for(network: Path, rules: Rules, stakes: Stakes, payoffs: Floats | None = None) -> SearchContext:
    """The calling thread's, which serves one question at a time."""
    payoffs = payoffs_at(rules, stakes) if payoffs is None else payoffs
    if network not in _contexts.by_network:
        _contexts.by_network[network] = SearchContext.over(packed_weights(network))
    context = _contexts.by_network[network]
    context.ask(rules.code, payoffs, cube_lane(stakes), doublings_left(rules, stakes))
    return context


@cache
def match_equities(rules: Rules, cubeless: bool) -> MatchEquities:
    """Backgammon's table comes from rollouts. Any other is modelled at once, from the variant's rate of gammons."""
    if not cubeless and (table := shipped_table(rules)):
        return table
    return build(rules, cubeless, modelled_new_game(rules))


def modelled_new_game(rules: Rules) -> NewGame:
    """Values a new game by the cube model, from the network's chances at the start."""
    answers, start = new_answers(), Position.start(rules.variant)
    chances = floats(NARROW)
    for starter in (start, start.flipped()):
        value_throw(context_for(shipped_path(rules.key), rules, Stakes(cubeless=True)), starter.board, 1, answers)
        chances += answers[0, CHANCES] / 2
    chances[:6] = np.repeat(chances[:6].reshape(3, 2).mean(1), 2)  # either player may start
    return lambda stakes, payoffs: value_chances(payoffs, chances, cube_lane(stakes))
