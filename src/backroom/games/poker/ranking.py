"""What a hand is worth, high and low, and what it is called. It needs no compiler, unlike its fast twin in `odds`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations

from backroom.core.records import Record
from backroom.games.cards import RANK_NAMES, RANKS, Card, rank_of
from backroom.games.poker.variants import Variant

HAND_RANKS = (
    *("Royal flush", "Straight flush", "Four of a kind", "Full house", "Flush"),
    *("Straight", "Three of a kind", "Two pair", "Pair", "High card"),
)

_BY_SHAPE = {
    (4, 1): "Four of a kind",
    (3, 2): "Full house",
    (3, 1): "Three of a kind",
    (2, 2): "Two pair",
    (2, 1): "Pair",
}
_WHEEL = "A5432"
_STRAIGHTS = "AKQJT98765432A"
_LOW_RANKS = "A2345678"
_NAMES = (
    *("Royal flush", "Straight flush, {top} high", "Four of a kind, {tops}", "Full house, {tops} full of {fourths}"),
    *("Flush, {top} high", "Straight, {top} high", "Three of a kind, {tops}", "Two pair, {tops} and {fourths}"),
    *("Pair of {tops}", "{top} high"),
)


class Holding(Record):
    name: str  # such as "Two pair, aces and nines", or "7-5-4-2-A low"
    cards: tuple[Card, ...]  # the best five, those that count most first; before the flop, the best two
    strength: int  # the higher the better, among highs or among lows; 0 before the flop
    short_name: str = ""  # to fit under a seat: such as "Two pair", or "7-5 low"


def best_high(variant: Variant, hole: Sequence[Card], board: Sequence[Card]) -> Holding:
    if not board:
        two = _by_weight(hole)[:2]
        return _high(variant, "Pair" if rank_of(two[0]) == rank_of(two[1]) else "High card", two, 0)
    five = max(_fives(variant, hole, board), key=_strength)
    cards = _by_weight(five)
    if "".join(map(rank_of, cards)) == _WHEEL:
        cards = (*cards[1:], cards[0])
    return _high(variant, _rank_at(_strength(five)), cards, _strength(five))


def best_low(variant: Variant, hole: Sequence[Card], board: Sequence[Card]) -> Holding | None:
    """Five different ranks of eight or below, in a game that has a low."""
    if not variant.hi_lo:
        return None
    hole_lows, board_lows = ({_low_bit(card): card for card in cards if _low_bit(card)} for cards in (hole, board))
    # Of two sets of ranks, the one with the smaller sum of bits is the better low.
    lows = [
        (sum(two) + sum(three), [*map(hole_lows.__getitem__, two), *map(board_lows.__getitem__, three)])
        for two in combinations(hole_lows, 2)
        for three in combinations(board_lows.keys() - two, 3)
    ]
    if not lows:
        return None
    bits, five = min(lows)
    cards = tuple(sorted(five, key=_low_bit, reverse=True))
    name, short_name = ("-".join(map(rank_of, part)) + " low" for part in (cards, cards[:2]))
    return Holding(name, cards, 2 ** len(_LOW_RANKS) - bits, short_name)


@lru_cache(maxsize=4096)  # a showdown, every action and every viewer ask again
def high_and_low(variant: Variant, hole: tuple[Card, ...], board: tuple[Card, ...]) -> tuple[Holding, Holding | None]:
    return best_high(variant, hole, board), best_low(variant, hole, board)


def hand_rank(high: Holding) -> str:
    """Which of the ten ranks a hand of five cards has."""
    return _rank_at(high.strength)


def _high(variant: Variant, rank: str, cards: tuple[Card, ...], strength: int) -> Holding:
    name = _name(rank, cards)
    is_short = rank == "High card" or (rank == "Pair" and not variant.hi_lo)  # where no low shares the line
    return Holding(name, cards, strength, name if is_short else rank)


def _fives(variant: Variant, hole: Sequence[Card], board: Sequence[Card]) -> Iterable[tuple[Card, ...]]:
    if variant.omaha:
        return (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
    return combinations((*board, *hole), 5)


def _strength(five: Sequence[Card]) -> int:
    letters = "".join(five)
    return _strength_of_ranks("".join(sorted(letters[::2])), letters.count(letters[1]) == len(five))


@cache  # there are only 7,462
def _strength_of_ranks(ranks: str, suited: bool) -> int:
    """A number in base 13: which of the ten ranks it is, and then its cards' ranks as they count."""
    order = "".join(_by_weight(ranks)).replace(_WHEEL, "5432A")
    most, next_most, *_ = sorted(Counter(ranks).values(), reverse=True)
    if order in _STRAIGHTS:
        rank = "Straight" if not suited else "Royal flush" if order[0] == "A" else "Straight flush"
    else:
        rank = _BY_SHAPE.get((most, next_most), "Flush" if suited else "High card")
    digits = (HAND_RANKS[::-1].index(rank), *map(RANKS.index, order))
    return reduce(lambda number, digit: number * len(RANKS) + digit, digits)


def _rank_at(strength: int) -> str:
    return HAND_RANKS[-1 - strength // len(RANKS) ** 5]


def _low_bit(card: Card) -> int:
    return 1 << _LOW_RANKS.index(rank_of(card)) if rank_of(card) in _LOW_RANKS else 0


def _by_weight(cards: Sequence[Card]) -> tuple[Card, ...]:
    alike = Counter(map(rank_of, cards))
    return tuple(sorted(cards, key=lambda card: (alike[card[0]], RANKS.index(card[0])), reverse=True))


def _name(rank: str, cards: Sequence[Card]) -> str:
    top, fourth = RANK_NAMES[rank_of(cards[0])], RANK_NAMES[rank_of(cards[:4][-1])]
    return _NAMES[HAND_RANKS.index(rank)].format(top=top, tops=_plural(top), fourths=_plural(fourth)).capitalize()


def _plural(rank_name: str) -> str:
    return rank_name + ("es" if rank_name == "six" else "s")
