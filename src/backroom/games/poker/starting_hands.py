"""Hold'em's 1,326 starting hands, and the 169 classes that differ only by suit, such as AKs."""

from collections.abc import Mapping
from itertools import combinations

from backroom.games.cards import RANKS, STANDARD_DECK, Card, rank_of, suit_of

Hand = tuple[Card, Card]

HANDS: tuple[Hand, ...] = tuple(combinations(reversed(STANDARD_DECK.cards), 2))
"""Each has its higher card first. A hand's place here is its number."""


def class_of(hand: Hand) -> str:
    """Such as QQ, AKs or T9o. The higher card must come first."""
    high, low = hand
    suited = "" if rank_of(high) == rank_of(low) else "s" if suit_of(high) == suit_of(low) else "o"
    return rank_of(high) + rank_of(low) + suited


def _numbers_by_class() -> dict[str, list[int]]:
    ranks = list(enumerate(reversed(RANKS)))
    names = (a + b + "s" if row < col else b + a + "o" if row > col else a + b for row, a in ranks for col, b in ranks)
    numbers: dict[str, list[int]] = {name: [] for name in names}
    for number, hand in enumerate(HANDS):
        numbers[class_of(hand)].append(number)
    return numbers


CLASSES: Mapping[str, list[int]] = _numbers_by_class()
"""Their hands' numbers, row by row of the usual grid: aces first, and the suited hands above the diagonal."""

_BEST_FIRST = """
    AA KK QQ JJ TT AKs 99 AQs AKo AJs KQs 88 ATs AQo KJs KTs QJs AJo KQo QTs A9s 77 ATo JTs KJo A8s K9s QJo KTo A7s Q9s
    A5s 66 QTo A6s J9s A9o T9s A4s K8s JTo A3s A8o K7s Q8s K9o A2s J8s K6s 55 T8s A7o 98s Q9o K5s A5o J9o Q7s T9o K4s
    A6o K8o A4o J7s Q6s T7s K3s 97s 87s A3o 44 Q5s K2s K7o Q8o Q4s J8o A2o T8o J6s K6o 76s 98o T6s 86s Q3s 96s J5s K5o
    Q2s J4s 33 Q7o 65s K4o 75s J7o J3s T5s T7o Q6o 85s 95s 97o 87o K3o J2s T4s 54s Q5o 64s K2o T3s 22 74s Q4o T2s 84s
    76o J6o 94s 86o T6o 53s 96o 93s Q3o J5o 63s 43s 92s Q2o 73s J4o 65o 83s 75o 52s 82s T5o 85o J3o 95o 42s 62s 54o
    T4o J2o 72s 64o 32s T3o 74o 84o T2o 94o 53o 93o 63o 43o 92o 73o 83o 52o 82o 42o 62o 72o 32o
"""
BEST_FIRST = tuple(_BEST_FIRST.split())
"""By equity against three random hands, over 700,000 random boards. It is what gives "the best 15%" a meaning."""
