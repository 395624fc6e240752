"""The chance of winning the game from any score, between teams of equal skill."""

from functools import cache

from backroom.games.euchre.options import Scoring

# How often the dealer's team gains or loses so many points on a deal that is played, as
# benchmarks/euchre_self_play.py counts them.
_DEALERS_GAINS: dict[Scoring, dict[int, float]] = {
    "house": {4: 0.06, 2: 0.35, 1: 0.21, -1: 0.12, -2: 0.23, -4: 0.03},
    "standard": {4: 0.04, 2: 0.17, 1: 0.43, -1: 0.18, -2: 0.16, -4: 0.01},
}


@cache
def winning_chance(scoring: Scoring, needed: int, needed_by_others: int, *, dealing: bool) -> float:
    """Before a deal, for a team that needs so many more points."""
    if needed <= 0 or needed_by_others <= 0:
        return float(needed <= 0)
    chance, shares = 0.0, _DEALERS_GAINS[scoring]
    for dealers_gain, share in shares.items():
        gain = dealers_gain if dealing else -dealers_gain
        ours, theirs = needed - max(gain, 0), needed_by_others - max(-gain, 0)
        chance += share * winning_chance(scoring, ours, theirs, dealing=not dealing)
    return chance / sum(shares.values())
