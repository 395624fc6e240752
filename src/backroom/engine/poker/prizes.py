"""What stacks are worth in a sit-and-go, by the independent chip model."""

from collections.abc import Sequence

from backroom.core.records import Record

_CRUMB = 1e-7  # of all the chips, in place of none, so that whoever is out takes the last place


def prize_shares(stacks: Sequence[float], prizes: Sequence[int]) -> list[float]:
    """Each place goes to one of those who are left, with a chance in proportion to his chips."""
    crumb, paid = _CRUMB * sum(stacks), prizes[: len(stacks)]
    chips = [max(stack, crumb) for stack in stacks]
    # Each order of the places so far, with the chips that are left, and its chance for each of those chips.
    orders: list[tuple[tuple[int, ...], float, float]] = [((), sum(chips), 1 / sum(chips))]
    common, missed = 0.0, [0.0] * len(chips)  # what a chip is worth, and what a player misses by having a place already
    for place, prize in enumerate(paid):
        if place:
            orders = [
                ((*above, player), left - own, chance * own / (left - own))
                for above, left, chance in orders
                for player, own in enumerate(chips)
                if player not in above
            ]
        for above, _, chance in orders:
            common += chance * prize
            for player in above:
                missed[player] += chance * prize
    return [own * (common - lost) for own, lost in zip(chips, missed, strict=True)]


class Prizes(Record):
    """What the players in a hand are playing for."""

    amounts: tuple[int, ...]  # by place
    others: tuple[int, ...]  # the stacks of those who are out of the hand

    def worth(self, stacks: Sequence[float], chips_in_play: float) -> list[float]:
        """In chips, at the rate that makes the prizes worth all the chips."""
        amounts = self.amounts[: len(stacks) + len(self.others)]
        shares = prize_shares([*stacks, *self.others], amounts)[: len(stacks)]
        return [share * chips_in_play / sum(amounts) for share in shares]
