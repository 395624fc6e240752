"""Ranks poker hands, and figures their equity."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from backroom.core.errors import BadInput
from backroom.engine.poker.calculator.every_deal import PART, POT, SHARE, WHOLE
from backroom.engine.poker.calculator.plain_hands import count_plain
from backroom.engine.poker.equity import equity, variant_called
from backroom.engine.poker.typed_hands import cards_in, read_holding
from backroom.games.cards import read_cards
from backroom.games.poker import range_notation
from backroom.games.poker.ranking import best_high, best_low, hand_rank
from backroom.games.poker.starting_hands import HANDS
from backroom.games.poker.variants import BOARD_CARDS, FLOP_CARDS
from backroom.library.arguments import cards_text, several, text, whole
from backroom.library.rounded_repr import RoundedRepr


@dataclass(frozen=True, repr=False, kw_only=True, order=True)
class Hand(RoundedRepr):
    """The best five cards. The better hand is the greater, and hands that split a pot are equal."""

    _strength: int = field(repr=False)
    name: str = field(compare=False)  # such as "Two pair, aces and nines"
    cards: tuple[str, ...] = field(compare=False)  # those that count most first
    rank: str = field(compare=False, repr=False)  # such as "Two pair", or "Low"
    low: "Hand | None" = field(default=None, compare=False)  # in hi-lo, to be compared with other lows

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, repr=False, kw_only=True)
class HandEquity(RoundedRepr):
    """Each figure is from 0 to 1."""

    cards: tuple[str, ...]  # none for a range
    equity: float  # its mean share of the pot
    win: float  # how often it takes the whole pot
    tie: float  # how often it takes a part
    error: float = field(repr=False)  # the standard error of the equity; 0 if every board was dealt


def rank_hand(cards: str | Iterable[str], board: str | Iterable[str] = "", game: str = "holdem") -> Hand:
    """The best of five to seven cards, or in the Omaha games of two from four in hand and three from the board."""
    variant = variant_called(text(game, "the game"))
    hole, common = _cards(cards, "the cards"), _cards(board, "the board")
    every = _cards(hole + common, "the cards")  # which refuses a card that is in both
    if not variant.omaha:
        if not BOARD_CARDS <= len(every) <= BOARD_CARDS + variant.hole_cards:
            raise BadInput(f"A hand is ranked from 5 to 7 cards, not {len(every)}.")
        hole, common = every[:2], every[2:]
    elif len(hole) != variant.hole_cards or not FLOP_CARDS <= len(common) <= BOARD_CARDS:
        raise BadInput(f"{variant.name} needs 4 cards and a board of 3 to 5, not {len(hole)} and {len(common)}.")
    high, low = best_high(variant, hole, common), best_low(variant, hole, common)
    low_hand = Hand(_strength=low.strength, name=low.name, cards=low.cards, rank="Low") if low else None
    return Hand(_strength=high.strength, name=high.name, cards=high.cards, rank=hand_rank(high), low=low_hand)


def hand_equities(
    hands: Iterable[str | Iterable[str]],
    board: str | Iterable[str] = "",
    game: str = "holdem",
    *,
    dead: str | Iterable[str] = "",
    seed: int = 0,
) -> list[HandEquity]:
    """What each of two to nine hands is worth if all reach the showdown.

    One that lacks cards gets them at random. In hold'em a hand may be a range, such as "QQ+, AKs, A5s-A2s" or "15%".
    """
    given = hands if type(hands) is list else several(hands, "the hands")
    seed = seed if type(seed) is int and not seed else whole(seed, "the seed")
    if type(dead) is str and not dead and seed >= 0 and (counted := count_plain(game, given, board)):
        return _plain_worths(*counted)
    variant = variant_called(text(game, "the game"))
    holdings = [read_holding(cards_text(hand, "a hand"), variant) for hand in given]
    known, gone = cards_in(cards_text(board, "the board")), cards_in(cards_text(dead, "the dead cards"))
    found = equity(game, holdings, known, gone, seed)
    return [_worth(each.cards, each.equity, each.win, each.tie, each.error) for each in found.hands]


def read_range(hands: str) -> dict[tuple[str, str], float]:
    """The hold'em hands of a range such as "QQ+, AKs, A5s-A2s" or "15%", each with its weight from 0 to 1."""
    weights = range_notation.read_range(text(hands, "the range")).tolist()
    return {hand: weight for hand, weight in zip(HANDS, weights, strict=True) if weight}


def _plain_worths(cards: str, sheet: list[list[int]], boards: int) -> list[HandEquity]:
    worths, pots = [], POT * boards
    for hand, row in zip(cards.split(","), sheet):  # noqa: B905  # the board is left over
        hole = (hand[:2], hand[2:]) if len(hand) == 4 else (hand[:2], hand[2:4], hand[4:6], hand[6:])
        worths.append(_worth(hole, row[SHARE] / pots, row[WHOLE] / boards, row[PART] / boards, 0.0))
    return worths


def _worth(cards: tuple[str, ...], share: float, win: float, tie: float, error: float) -> HandEquity:
    """A frozen dataclass's own `__init__` takes longer than counting the boards from the turn."""
    made = object.__new__(HandEquity)
    fields = made.__dict__
    fields["cards"], fields["equity"], fields["win"], fields["tie"], fields["error"] = cards, share, win, tie, error
    return made


def _cards(given: object, name: str) -> tuple[str, ...]:
    return read_cards(cards_text(given, name))
