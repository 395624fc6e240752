"""The equity calculator: what each hand or range is worth in one pot, if all go to the showdown."""

from collections.abc import Sequence
from math import comb, prod

import numpy as np

from backroom.core.errors import BadInput
from backroom.core.native.arrays import Ints
from backroom.core.native.chance import seeded
from backroom.core.records import Record
from backroom.engine.poker.calculator.every_deal import COLUMNS, HOLE, POT, complete, count_boards, count_deals
from backroom.engine.poker.calculator.heads_up import ANY_HAND, count_heads_up
from backroom.engine.poker.calculator.sample import sample_deals
from backroom.engine.poker.calculator.shapes import HAND_MASKS
from backroom.games.cards import STANDARD_DECK, Card, card_name
from backroom.games.poker.odds.run_outs import kind_of
from backroom.games.poker.odds.strength import DECK, mask_of, unsuited_table
from backroom.games.poker.range_notation import Range
from backroom.games.poker.variants import BOARD_CARDS, FEWEST_PLAYERS, MOST_PLAYERS, STREETS, VARIANTS, Variant

Holding = Sequence[Card] | Range
"""What a player may hold: cards, of which any that are missing are dealt at random, or a range."""

# In hold'em hands ranked, each of which is under a second.
EXACT_WORK, SAMPLE_WORK = 80_000_000, 10_000_000
FEWEST_DEALS = 100  # in a sample

_OMAHA_COST = 8  # of ranking one hand, against hold'em's
_BOARDS_RANKED = {0: 60_000, 3: 200, 4: 20, 5: 1}  # about, for one deal of the hands, by the cards on the board
_MASKS = {card: mask_of([card]) for card in STANDARD_DECK.cards}
_CARD_MASKS = np.array(list(_MASKS.values()), np.int64)
_NO_WEIGHT = 1e-10  # above what rounding can leave of nothing, and far below the least weights of two ranges


class HandEquity(Record):
    """Each figure is from 0 to 1."""

    cards: tuple[Card, ...]  # none for a range
    equity: float  # its mean share of the pot
    win: float  # how often it takes the whole pot
    tie: float  # how often it takes a part
    error: float  # the standard error of the equity; 0 if it is exact


class Equities(Record):
    hands: tuple[HandEquity, ...]
    boards: int  # in the sample, or else for each way to deal the hands
    exact: bool  # those were all the boards and all the hands, and not a sample


def equity(
    game: str, hands: Sequence[Holding], board: Sequence[Card] = (), dead: Sequence[Card] = (), seed: int = 0
) -> Equities:
    """It releases the GIL while it works."""
    variant = variant_called(game)
    if seed < 0:
        raise BadInput("A seed is a whole number from 0.")
    holes = [() if isinstance(hand, np.ndarray) else tuple(hand) for hand in hands]
    *masks, known, stock = _lay_out(variant, holes, board, dead)
    boards = comb(len(_MASKS) - len(dead) - len(board) - len(hands) * variant.hole_cards, BOARD_CARDS - len(board))
    if sum(map(len, holes)) < len(hands) * variant.hole_cards:
        found = _heads_up(hands, holes, masks, known, stock, boards) if len(hands) == 2 and not variant.omaha else None
        return found or _Unknown(variant, hands, holes, masks, known, stock).figure(boards, seed)
    sheet = np.zeros((len(hands), COLUMNS), np.int64)
    sheet[:, HOLE] = masks
    count_boards(kind_of(variant), known, stock, unsuited_table(), sheet)
    return _exact(holes, sheet.tolist(), boards, boards)


def warm_up() -> None:
    """Asks one small question of each kind, so that all the code is compiled and the stored counts are made."""
    hands = [("As", "Ah"), ("Ks", "Kh"), ("Qs",)]
    equity("holdem", hands[:2], ("2c", "3c", "4c"))
    equity("holdem", hands[1:])
    equity("holdem", hands, ("2c", "3c", "4c"))
    _Unknown(VARIANTS["holdem"], [(), ()], [(), ()], [0, 0], 0, DECK).sample(2 * FEWEST_DEALS, seed=0)


def variant_called(game: str) -> Variant:
    if game not in VARIANTS:
        raise BadInput(f"There is no poker game {game[:40]!r}; choose from {', '.join(VARIANTS)}.")
    return VARIANTS[game]


def _exact(holes: Sequence[tuple[Card, ...]], sums: Sequence[Sequence[float]], total: float, boards: int) -> Equities:
    rows = zip(holes, sums, strict=True)
    hands = [HandEquity(cards, row[0] / (POT * total), row[1] / total, row[2] / total, 0.0) for cards, row in rows]
    return Equities(tuple(hands), boards, True)


def _heads_up(
    hands: Sequence[Holding], holes: Sequence[tuple[Card, ...]], masks: list[int], known: int, stock: int, boards: int
) -> Equities | None:
    first, second = [hand if isinstance(hand, np.ndarray) else ANY_HAND for hand in hands]
    wins, ties, deals = count_heads_up(first, second, masks, known, stock)
    if deals < _NO_WEIGHT:
        return None
    total = deals * boards
    # Rounding can leave a trace of what never happens, where weights are fractions.
    win, tie, loss = [part / total if part > _NO_WEIGHT * total else 0.0 for part in (wins, ties, total - wins - ties)]
    one, other = (
        HandEquity(holes[0], win + tie / 2, win, tie, 0.0),
        HandEquity(holes[1], loss + tie / 2, loss, tie, 0.0),
    )
    return Equities((one, other), boards, True)


class _Unknown:
    """A question in which some hand is not wholly known."""

    def __init__(
        self,
        variant: Variant,
        hands: Sequence[Holding],
        holes: Sequence[tuple[Card, ...]],
        masks: Sequence[int],
        known: int,
        stock: int,
    ) -> None:
        self._variant, self._holes, self._masks, self._known, self._stock = variant, holes, masks, known, stock
        is_free = HAND_MASKS & ~stock == 0
        self._ranges = {row: hand * is_free for row, hand in enumerate(hands) if isinstance(hand, np.ndarray)}
        if self._ranges and variant.omaha:
            raise BadInput(f"Ranges are for hold'em. In {variant.name}, give the cards that are known.")
        self._sizes = [
            int(np.count_nonzero(self._ranges[row] > 0))
            if row in self._ranges
            else comb(stock.bit_count(), variant.hole_cards - len(cards))
            for row, cards in enumerate(holes)
        ]
        if 0 in self._sizes:
            raise BadInput(f"Every hand in the range of hand {self._sizes.index(0) + 1} has a card that is elsewhere.")
        self._sheet = np.zeros((len(hands), COLUMNS), np.int64)

    def figure(self, boards: int, seed: int) -> Equities:
        variant, deals, players = self._variant, prod(self._sizes), len(self._sizes)
        cost = _OMAHA_COST if variant.omaha else 1
        if deals * _BOARDS_RANKED[self._known.bit_count()] * players * cost <= EXACT_WORK:
            return self._every_deal(boards)
        return self.sample(SAMPLE_WORK // (cost // 2 or 1), seed)

    def _every_deal(self, boards: int) -> Equities:
        sums = np.zeros((len(self._sheet), 3))
        hands, weights, ends = self._choices(completed=True)
        deals = count_deals(*self._table(), hands, np.concatenate(weights), ends, sums)
        if not deals:
            raise BadInput("These ranges cannot all be dealt at once.")
        return _exact(self._holes, sums.tolist(), deals * boards, boards)

    def sample(self, work: int, seed: int) -> Equities:
        squares = np.zeros(len(self._sheet))
        hands, weights, ends = self._choices(completed=False)
        running = np.concatenate([np.cumsum(each) for each in weights])
        deals = sample_deals(*self._table(), hands, running, ends, work, seeded(seed), squares)
        if deals < FEWEST_DEALS:
            raise BadInput("These ranges can seldom or never all be dealt at once. Widen them, or give fewer.")
        figures = []
        for cards, (share, whole, part, *_), square in zip(
            self._holes, self._sheet.tolist(), squares.tolist(), strict=True
        ):
            mean = share / POT / deals
            error = (max(square / POT**2 / deals - mean**2, 0) / deals) ** 0.5
            figures.append(HandEquity(cards, mean, whole / deals, part / deals, error))
        return Equities(tuple(figures), deals, False)

    def _table(self) -> tuple[int, int, int, np.ndarray, Ints]:
        return kind_of(self._variant), self._known, self._stock, unsuited_table(), self._sheet

    def _choices(self, *, completed: bool) -> tuple[Ints, list[Range], Ints]:
        """All the players' possible hands in a row, each player's weights, and where each player's part begins."""
        hands, weights, free = [], [], _CARD_MASKS[_CARD_MASKS & self._stock != 0]
        for row, mask in enumerate(self._masks):
            if row in self._ranges:
                numbers = np.flatnonzero(self._ranges[row])
                hands.append(HAND_MASKS[numbers])
                weights.append(self._ranges[row][numbers])
            else:
                hands.append(np.empty(self._sizes[row] if completed else 1, np.int64))
                weights.append(np.ones(len(hands[row])))
                complete(mask, (self._variant.hole_cards - mask.bit_count()) * completed, free, hands[row])
        return np.concatenate(hands), weights, np.cumsum([0, *map(len, hands)])


def _lay_out(
    variant: Variant, holes: Sequence[Sequence[Card]], board: Sequence[Card], dead: Sequence[Card]
) -> list[int]:
    """The masks of each hand, of the board, and of the cards that are left."""
    if not FEWEST_PLAYERS <= len(holes) <= MOST_PLAYERS:
        raise BadInput(f"Give {FEWEST_PLAYERS} to {MOST_PLAYERS} hands, not {len(holes)}.")
    for cards in holes:
        if len(cards) > variant.hole_cards:
            raise BadInput(f"A hand of {variant.name} has {variant.hole_cards} cards, not {len(cards)}.")
    if len(board) not in STREETS:
        raise BadInput(f"A board has 0, 3, 4 or 5 cards, not {len(board)}.")
    masks, gone = [], 0
    for cards in (*holes, board, dead):
        before = gone
        for card in cards:
            mask = _MASKS.get(card, 0)
            if not mask & ~gone:
                raise BadInput(
                    f"The {card_name(card)} is given twice." if mask else f"{card[:20]!r} is not a card of this deck."
                )
            gone |= mask
        masks.append(gone ^ before)
    if len(dead) + len(holes) * variant.hole_cards + BOARD_CARDS > len(_MASKS):
        raise BadInput(f"With {len(dead)} dead cards, too few are left to deal.")
    masks[-1] = DECK ^ gone
    return masks
