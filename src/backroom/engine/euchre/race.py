"""The chance of winning the game from any score, between teams of equal skill."""

from functools import cache

from backroom.games.euchre.options import HIGHEST_TARGET, Scoring

# How often the dealer's team gains or loses so many points on a deal that is played, as
# benchmarks/euchre_self_play.py counts them.
_DEALERS_GAINS: dict[Scoring, dict[int, float]] = {
    "house": {4: 0.04, 2: 0.25, 1: 0.35, -1: 0.15, -2: 0.19, -4: 0.02},
    "standard": {4: 0.04, 2: 0.17, 1: 0.43, -1: 0.19, -2: 0.16, -4: 0.01},
}


def winning_chance(scoring: Scoring, needed: int, needed_by_others: int, *, dealing: bool) -> float:
    """Before a deal, for a team that needs so many more points."""
    if needed <= 0 or needed_by_others <= 0:
        return float(needed <= 0)
    return _table(scoring)[needed, needed_by_others, dealing]


@cache
def _table(scoring: Scoring) -> dict[tuple[int, int, bool], float]:
    table: dict[tuple[int, int, bool], float] = {}

    def after(ours: int, theirs: int, gain: int, dealing: bool) -> float:
        ours, theirs = ours - max(gain, 0), theirs - max(-gain, 0)
        return float(ours <= 0) if min(ours, theirs) <= 0 else table[ours, theirs, dealing]

    for ours in range(1, HIGHEST_TARGET + 1):
        for theirs in range(1, HIGHEST_TARGET + 1):
            for dealing, sign in ((True, 1), (False, -1)):
                table[ours, theirs, dealing] = sum(
                    share * after(ours, theirs, sign * gain, not dealing)
                    for gain, share in _DEALERS_GAINS[scoring].items()
                )
    return table
