"""How good a hand is to play before the flop, by rule of thumb. Only the order of the scores means anything."""

from backroom.core.native.bits import highest, lowest, ones
from backroom.core.native.compiler import inlined, kernel
from backroom.games.poker.odds.run_outs import HI_LO
from backroom.games.poker.odds.strength import ONE_SUIT, RANK_COUNT, SUIT_BITS, low_ranks_of

_ACE = RANK_COUNT - 1


@inlined
def _two_cards(one: int, other: int) -> float:
    """From about 0 for three-two to 46 for aces. Each card is the number of its bit."""
    top, bottom = max(one % SUIT_BITS, other % SUIT_BITS), min(one % SUIT_BITS, other % SUIT_BITS)
    if top == bottom:
        return 19.5 + 2.2 * top
    suited = 3.5 if one // SUIT_BITS == other // SUIT_BITS else 0.0
    return 1.2 * top + 0.8 * bottom + suited + max(0.0, 2.4 - 0.6 * (top - bottom)) + (3.0 if top == _ACE else 0.0)


@inlined
def _low_chances(hole: int) -> float:
    """Most for ace-two, and something more for a third low card to fall back on."""
    lows = low_ranks_of(hole)
    if ones(lows) < 2:
        return 0.0
    first, second = lowest(lows), lowest(lows & lows - 1)
    return max(0.0, 9.0 - 1.5 * first - second) + (lows & 1) * 2.0 + (1.5 if ones(lows & 0b11111) > 2 else 0.0)


@kernel
def starting_score(kind: int, hole: int) -> float:
    """In Omaha it is made of the six pairs of cards, with the best counting most."""
    best, total, ones_left = 0.0, 0.0, hole
    while ones_left:
        one = highest(ones_left)
        ones_left ^= 1 << one
        others = ones_left
        while others:
            score = _two_cards(one, lowest(others))
            best, total = max(best, score), total + score
            others &= others - 1
    c, d, h, s = hole & ONE_SUIT, hole >> 16 & ONE_SUIT, hole >> 32 & ONE_SUIT, hole >> 48
    wasted = 22.0 if (c & d) & (h | s) | (h & s) & (c | d) else 0.0  # a third of a kind only blocks the other two
    return best / 3 + total / 9 - wasted + (1.5 * _low_chances(hole) if kind == HI_LO else 0.0)
