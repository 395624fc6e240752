"""What the page of hand ranks says of each."""

from backroom.core.records import Record
from backroom.engine.poker.census import rank_counts

# Of the 133,784,560 sets of seven cards, best rank first. They take too long to count at each start, so a test does.
SEVEN_CARD_COUNTS = (
    *(4_324, 37_260, 224_848, 3_473_184, 4_047_644),
    *(6_180_020, 6_461_620, 31_433_400, 58_627_800, 23_294_460),
)

_EXAMPLES = (
    ("As Ks Qs Js Ts", 5, "Ace, king, queen, jack and ten of one suit."),
    ("9h 8h 7h 6h 5h", 5, "Five of one suit in a row. The higher top card wins."),
    ("Qc Qd Qh Qs 7d", 4, "All four of one rank. The higher rank wins, and then the fifth card."),
    ("Kd Kh Ks 8c 8h", 5, "Three of one rank and two of another. The higher three win, and then the pair."),
    ("Ad Jd 9d 6d 3d", 5, "Five of one suit. Compare them from the highest card down."),
    ("Tc 9d 8s 7h 6c", 5, "Five in a row. The ace may be high or low, so 5-4-3-2-A is the lowest."),
    ("7c 7h 7s Kd 2c", 3, "Three of one rank. The higher rank wins, and then the other two cards."),
    ("Jc Jh 4d 4s Ah", 4, "The higher pair counts first, then the lower, and then the fifth card."),
    ("Th Ts Ac 8d 4h", 2, "Two of one rank. The higher pair wins, and then the other three cards."),
    ("Ac Qh 9s 5d 3c", 1, "None of the above. Compare them from the highest card down."),
)


class RankFacts(Record):
    name: str
    example: str
    telling: int  # how many of the example's cards, from the left, make the rank
    description: str
    of_five: int
    of_seven: int


def rank_facts() -> list[RankFacts]:
    rows = zip(rank_counts().items(), _EXAMPLES, SEVEN_CARD_COUNTS, strict=True)
    return [RankFacts(name, *example, of_five, of_seven) for (name, of_five), example, of_seven in rows]
