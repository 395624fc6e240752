"""The cards still to come, counted by their ranks.

Without a flush, only a board's ranks matter, and 1,712,304 boards have just 6,175 sets of them. So a count first goes
through those as if there were no flushes. Then, for each suit, it corrects the boards that have enough of that suit.

A set of ranks is a number with a hexadecimal digit for each card, the highest rank in the lowest digit. The first is 0.
"""

from backroom.core.native.bits import ones
from backroom.core.native.compiler import inlined
from backroom.games.poker.odds.strength import ONE_SUIT, RANK_COUNT, SUIT_BITS

NO_SUIT = -1
FEWEST_FOR_A_FLUSH = 3  # on the board
TWOS = sum(1 << SUIT_BITS * suit for suit in range(4))  # shifted by a rank, it is the four cards of that rank


@inlined
def next_ranks(ranks: int) -> int:
    place = 0
    while ranks >> place & 15 == RANK_COUNT - 1:
        place += 4
    higher = ranks >> place
    return (higher + 1) << place | ((higher & 15) + 1) * (0x11111 & (1 << place) - 1)


@inlined
def is_past_the_last(ranks: int, count: int) -> bool:
    return ranks >> 4 * count != 0


@inlined
def draw(ranks: int, count: int, stock: int) -> tuple[int, int]:
    """One way to take cards of those ranks from the stock, and how many ways there are."""
    cards, ways, orders = 0, 1, 1
    for place in range(count):
        alike = TWOS << (ranks >> 4 * place & 15)
        left = stock & alike & ~cards
        cards |= left & -left
        ways *= ones(left)
        orders *= ones(cards & alike)
    return cards, ways // orders if orders > 1 else ways


@inlined
def cards_of_suit(suit: int) -> int:
    return 0 if suit == NO_SUIT else ONE_SUIT << SUIT_BITS * suit


@inlined
def ranks_in_suit(cards: int, suit: int) -> int:
    return 0 if suit == NO_SUIT else cards >> SUIT_BITS * suit & ONE_SUIT
