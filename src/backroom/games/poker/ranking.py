"""What a hand is worth, high and low, and what it is called."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from phevaluator.evaluator import evaluate_5cards

from backroom.core.records import Record
from backroom.games.cards.card import RANK_NAMES, RANKS, Card, rank_of
from backroom.games.cards.deck import STANDARD_DECK
from backroom.games.poker.variants import Variant

HAND_RANKS = (
    *("Royal flush", "Straight flush", "Four of a kind", "Full house", "Flush"),
    *("Straight", "Three of a kind", "Two pair", "Pair", "High card"),
)

# The evaluator numbers the 7,462 different hands from 1, the best. Each rank begins at one of these.
_FIRST_OF_RANK = (1, 2, 11, 167, 323, 1600, 1610, 2468, 3326, 6186)
_WORST = 7462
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


def best_high(variant: Variant, hole: Sequence[Card], board: Sequence[Card]) -> Holding:
    if not board:
        two = _by_weight(hole)[:2]
        return Holding(_name(HAND_RANKS.index("Pair" if two[0][0] == two[1][0] else "High card"), two), two, 0)
    hole_numbers, board_numbers = ([STANDARD_DECK.number(card) for card in cards] for cards in (hole, board))
    five = min(_fives(variant, hole_numbers, board_numbers), key=lambda five: evaluate_5cards(*five))
    number = evaluate_5cards(*five)
    cards = _by_weight(STANDARD_DECK.cards_at(five))
    if "".join(map(rank_of, cards)) == "A5432":
        cards = (*cards[1:], cards[0])
    return Holding(_name(bisect_right(_FIRST_OF_RANK, number) - 1, cards), cards, _WORST + 1 - number)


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
    return Holding("-".join(map(rank_of, cards)) + " low", cards, 2 ** len(_LOW_RANKS) - bits)


def hand_rank(high: Holding) -> str:
    """Which of the ten ranks a hand of five cards has."""
    return HAND_RANKS[bisect_right(_FIRST_OF_RANK, _WORST + 1 - high.strength) - 1]


def _fives(variant: Variant, hole: list[int], board: list[int]) -> Iterable[tuple[int, ...]]:
    if variant.omaha:
        return (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
    return combinations(board + hole, 5)


def _low_bit(card: Card) -> int:
    return 1 << _LOW_RANKS.index(rank_of(card)) if rank_of(card) in _LOW_RANKS else 0


def _by_weight(cards: Sequence[Card]) -> tuple[Card, ...]:
    alike = Counter(map(rank_of, cards))
    return tuple(sorted(cards, key=lambda card: (alike[card[0]], RANKS.index(card[0])), reverse=True))


def _name(rank: int, cards: Sequence[Card]) -> str:
    top, fourth = RANK_NAMES[rank_of(cards[0])], RANK_NAMES[rank_of(cards[:4][-1])]
    return _NAMES[rank].format(top=top, tops=_plural(top), fourths=_plural(fourth)).capitalize()


def _plural(rank_name: str) -> str:
    return rank_name + ("es" if rank_name == "six" else "s")
