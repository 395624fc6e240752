"""What stacks are worth in a sit-and-go, by the independent chip model."""

from collections import defaultdict
from collections.abc import Sequence

from backroom.core.records import Record

_CRUMB = 1e-6  # in place of no chips, so that whoever is out takes the last place


def prize_shares(stacks: Sequence[float], prizes: Sequence[int]) -> list[float]:
    """Each place goes to one of those who are left, with a chance in proportion to his chips."""
    chips, shares = [max(stack, _CRUMB) for stack in stacks], [0.0] * len(stacks)
    placed = {0: 1.0}  # the chance that each set of players, as bits, has the places so far
    for prize in prizes[: len(stacks)]:
        following = defaultdict[int, float](float)
        for above, chance in placed.items():
            left = [player for player in range(len(chips)) if not above >> player & 1]
            per_chip = chance / sum(chips[player] for player in left)
            for player in left:
                shares[player] += per_chip * chips[player] * prize
                following[above | 1 << player] += per_chip * chips[player]
        placed = following
    return shares


class Prizes(Record):
    """What the players in a hand are playing for."""

    amounts: tuple[int, ...]  # by place
    others: tuple[int, ...]  # the stacks of those who are out of the hand

    def worth(self, stacks: Sequence[float], chips_in_play: float) -> list[float]:
        """In chips, at the rate that makes the prizes worth all the chips."""
        amounts = self.amounts[: len(stacks) + len(self.others)]
        shares = prize_shares([*stacks, *self.others], amounts)[: len(stacks)]
        return [share * chips_in_play / sum(amounts) for share in shares]
