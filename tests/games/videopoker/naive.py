"""The pay tables written a second time, with nothing shared: a wild card is tried as every card that it could be."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

ORDER = "23456789TJQKA"
WILDS = {"deuces-wild": {"2c", "2d", "2h", "2s"}, "joker-poker": {"Jk"}}
# Straight flush, full house, flush, straight, trips, two pair, and the lowest pair that pays.
_USUAL = {
    "jacks-or-better": (50, 9, 6, 4, 3, 2, "J"),
    "tens-or-better": (50, 6, 5, 4, 3, 2, "T"),
    "bonus": (50, 8, 5, 4, 3, 2, "J"),
    "aces-and-faces": (50, 8, 5, 4, 3, 2, "J"),
    "double-bonus": (50, 10, 7, 5, 3, 1, "J"),
    "double-double-bonus": (50, 9, 6, 4, 3, 1, "J"),
    "deuces-wild": (9, 3, 2, 2, 1, 0, None),
    "joker-poker": (50, 7, 5, 3, 2, 1, "K"),
}


def pay(key, hand):
    """For each of five coins."""
    naturals = [card for card in hand if card not in WILDS.get(key, ())]
    wilds, suited = 5 - len(naturals), len({card[1] for card in naturals}) == 1
    if wilds == 4:
        return 200
    ranks = "".join(card[0] for card in naturals)
    stand_ins = combinations_with_replacement(ORDER, wilds)
    return max(_pay(key, "".join(sorted(ranks + "".join(each))), suited, wilds > 0) for each in stand_ins)


@cache
def _pay(key, ranks, suited, is_wild):
    straight_flush, full_house, flush, straight, trips, two_pair, lowest_pair = _USUAL[key]
    (top, most), *rest = Counter(ranks).most_common()
    run = "".join(sorted(ranks, key=ORDER.index))
    is_straight = run in ORDER or run == "2345A"
    if most == 5:
        return {"deuces-wild": 15, "joker-poker": 200}[key]
    if suited and run == "TJQKA":
        return {"deuces-wild": 25, "joker-poker": 100}[key] if is_wild else 800
    if suited and is_straight:
        return straight_flush
    if most == 4:
        return _four(key, top, rest[0][0])
    if (most, rest[0][1]) == (3, 2):
        return full_house
    if suited or is_straight:
        return flush if suited else straight
    if most == 3 or rest[0][1] == 2:
        return trips if most == 3 else two_pair
    return int(most == 2 and lowest_pair is not None and ORDER.index(top) >= ORDER.index(lowest_pair))


def _four(key, rank, kicker):
    if key == "double-double-bonus" and rank in "A234" and kicker in "A234":
        return 400 if rank == "A" else 160
    if key in ("double-bonus", "double-double-bonus"):
        return 160 if rank == "A" else 80 if rank in "234" else 50
    if key in ("bonus", "aces-and-faces"):
        return 80 if rank == "A" else 40 if rank in ("234" if key == "bonus" else "JQK") else 25
    return {"deuces-wild": 5, "joker-poker": 20}.get(key, 25)
