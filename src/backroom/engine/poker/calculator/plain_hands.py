"""A short way to the commonest question: whole hands and a board, each written plainly, as in `AhKh`.

From the flop on, counting takes less time than Python does to read and check the cards. So compiled code reads them.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from backroom.core.native.arrays import Ints
from backroom.core.native.bits import ones
from backroom.core.native.compiler import entry, inlined
from backroom.engine.poker.calculator.every_deal import COLUMNS, HOLE, count_boards
from backroom.games.cards import RANKS, SUITS
from backroom.games.poker.odds.run_outs import hole_size, kind_of
from backroom.games.poker.odds.strength import DECK, SUIT_BITS, Unsuited, unsuited_table
from backroom.games.poker.variants import BOARD_CARDS, FEWEST_PLAYERS, FLOP_CARDS, MOST_PLAYERS, VARIANTS

_KINDS = {key: kind_of(variant) for key, variant in VARIANTS.items()}
_COMMA = ord(",")
# A card's mask is the product of what its two letters stand for, and any other letter stands for nothing.
_RANK_FACTORS, _SUIT_FACTORS = np.zeros((2, 256), np.int64)
_RANK_FACTORS[list(map(ord, RANKS))] = 1 << np.arange(len(RANKS))
_SUIT_FACTORS[list(map(ord, SUITS))] = 1 << SUIT_BITS * np.arange(len(SUITS))


def count_plain(game: str, hands: Sequence[Any], board: Any) -> tuple[str, list[list[int]], int] | None:
    """The cards with a comma after each hand, the sheet, and the boards. None for any other question."""
    if not FEWEST_PLAYERS <= len(hands) <= MOST_PLAYERS:
        return None
    try:
        kind, cards = _KINDS[game], ",".join([*hands, board]).replace(" ", "")
        text = cards.encode("ascii")
    except (KeyError, TypeError, UnicodeError):
        return None
    sheet = np.zeros((len(hands), COLUMNS), np.int64)
    boards = _count_text(kind, text, unsuited_table(), sheet)
    return (cards, sheet.tolist(), boards) if boards else None


@inlined
def _mask_at(text: bytes, start: int, count: int) -> int:
    mask = 0
    for at in range(start, start + 2 * count, 2):
        mask |= _RANK_FACTORS[text[at]] * _SUIT_FACTORS[text[at + 1]]
    return mask


@entry
def _count_text(kind: int, text: bytes, unsuited: Unsuited, sheet: Ints) -> int:
    size, players = hole_size(kind), len(sheet)
    width = 2 * size + 1
    letters = len(text) - players * width
    if letters % 2 or not (letters == 0 or FLOP_CARDS <= letters // 2 <= BOARD_CARDS):
        return 0
    gone = known = _mask_at(text, players * width, letters // 2)
    for row in range(players):
        sheet[row, HOLE] = _mask_at(text, row * width, size) if text[row * width + 2 * size] == _COMMA else 0
        gone |= sheet[row, HOLE]
    if ones(gone) != players * size + letters // 2:
        return 0
    count_boards(kind, known, DECK ^ gone, unsuited, sheet)
    boards = 1
    for drawn in range(BOARD_CARDS - ones(known)):
        boards = boards * (ones(DECK ^ gone) - drawn) // (drawn + 1)
    return boards
