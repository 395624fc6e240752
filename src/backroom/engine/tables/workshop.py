"""Makes a desk ready for a question: the thread's own scratch space, the rules, and the payoffs at these stakes."""

import threading
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from backroom.core.native.arrays import Floats, floats
from backroom.engine.tables.lanes import NARROW
from backroom.engine.tables.match_equity import MatchEquities, NewGame, build, shipped_table
from backroom.engine.tables.network.files import packed_weights, shipped_path
from backroom.engine.tables.payoffs import money_payoffs
from backroom.engine.tables.search.cube import CENTRED, CUBELESS, OWNED, UNAVAILABLE
from backroom.engine.tables.search.desk import Desk
from backroom.engine.tables.search.root import CHANCES, value_chances, value_throw
from backroom.engine.tables.stakes import Stakes
from backroom.games.tables.position import Position
from backroom.games.tables.variants import Rules

_LANES = {"centre": CENTRED, "mover": OWNED, "opponent": UNAVAILABLE}


class _Desks(threading.local):
    def __init__(self) -> None:
        self.by_network: dict[Path, Desk] = {}


_desks = _Desks()


def new_answers(count: int = 1) -> Floats:
    return np.empty((count, 2, NARROW), np.float32)


def cube_lane(stakes: Stakes) -> int:
    return CUBELESS if stakes.cubeless or stakes.crawford else _LANES[stakes.owner]


@lru_cache(4096)
def payoffs_at(rules: Rules, stakes: Stakes) -> Floats:
    if stakes.away:
        return match_equities(rules, stakes.cubeless).payoffs(stakes)
    live = not stakes.cubeless
    return money_payoffs(rules, live, live and stakes.jacoby, live and stakes.beaver)


def desk_for(network: Path, rules: Rules, stakes: Stakes, payoffs: Floats | None = None) -> Desk:
    """The calling thread's, which serves one question at a time."""
    payoffs = payoffs_at(rules, stakes) if payoffs is None else payoffs
    if network not in _desks.by_network:
        _desks.by_network[network] = Desk.over(packed_weights(network))
    desk = _desks.by_network[network]
    desk.ask(rules.code, payoffs, cube_lane(stakes))
    return desk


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
        value_throw(desk_for(shipped_path(rules.key), rules, Stakes(cubeless=True)), starter.board, 1, answers)
        chances += answers[0, CHANCES] / 2
    chances[:6] = np.repeat(chances[:6].reshape(3, 2).mean(1), 2)  # either player may start
    return lambda stakes, payoffs: value_chances(payoffs, chances, cube_lane(stakes))
