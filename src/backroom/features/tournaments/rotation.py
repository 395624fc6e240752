"""Plans who sits with whom in the rounds of a social that are still to come, with as few repeats as it can find.

Players are numbered from 0. A round is a list of them all: four to a table, partners side by side, and last those who
sit out. All the rounds are planned together, since the best next round may leave no good one after it.
"""

import math
from collections.abc import Sequence

import numpy as np

from backroom.core.native.arrays import Ints, ints
from backroom.core.native.chance import below, fraction, seeded
from backroom.core.native.compiler import entry, inlined

PARTNERS, OPPONENTS = 0, 1

# Two players' next time as partners costs so much for each earlier time, and so for opponents. Having met in the other
# way costs 1, so that in a large field people meet as many others as they can.
_PARTNERS_AGAIN, _OPPONENTS_AGAIN = 100, 16
_FIRST_HEAT, _LAST_HEAT = 8.0, 1.5
_STEPS_FOR_A_CHAIR, _MOST_STEPS = 3000, 400_000

# The first rounds of whist tournaments, in which everybody partners everybody once and opposes him twice. Those are too
# rare for the search to come upon. Each later round adds one to every number.
_WHIST = {
    8: (0, 3, 1, 6, 4, 5, 7, 2),
    9: (1, 2, 6, 3, 8, 4, 7, 5, 0),
    12: (9, 8, 5, 10, 1, 4, 3, 7, 2, 0, 11, 6),
    13: (6, 8, 12, 3, 2, 7, 1, 4, 11, 5, 10, 9, 0),
    16: (6, 3, 10, 8, 12, 5, 15, 4, 0, 11, 14, 9, 1, 2, 7, 13),
    17: (5, 3, 11, 12, 2, 15, 4, 16, 14, 8, 7, 10, 1, 9, 13, 6, 0),
}


def plan_rounds(played: Sequence[int], tables: Sequence[Sequence[int | None]], rounds: int) -> list[list[int]]:
    """`played` is each player's number of rounds so far, at those `tables`, where whoever has since left is none.

    Those who sit out a round are always among those who have played most.
    """
    size = len(played)
    met = ints(2, size, size)
    for table in tables:
        for one, player in enumerate(table):
            for other, neighbour in enumerate(table):
                if one != other and player is not None and neighbour is not None:
                    met[PARTNERS if one ^ other == 1 else OPPONENTS, player, neighbour] += 1
    missed = max(played) - np.array(played, np.int64)
    steps = min(_STEPS_FOR_A_CHAIR * size * rounds, _MOST_STEPS)
    plans = [_improved(_in_turn(missed, rounds), missed, met, steps)]
    if size in _WHIST and not tables:
        plans.append(_improved(_whist(size, rounds), missed, met, 0))
    best: list[list[int]] = min(plans, key=lambda plan: plan[0])[1].tolist()
    return best


def warm_up() -> None:
    plan_rounds([0] * 4, [], 1)


def _in_turn(missed: Ints, rounds: int) -> Ints:
    """Any plan whose sitting out is fair."""
    seats, missed, random = ints(rounds, len(missed)), missed.copy(), np.random.default_rng(0)
    seated = len(missed) // 4 * 4
    for row in seats:
        row[:] = np.argsort(-missed, kind="stable")
        random.shuffle(row[:seated])
        missed[row[seated:]] += 1
    return seats


def _whist(size: int, rounds: int) -> Ints:
    first, turns = np.array(_WHIST[size]), np.arange(rounds)[:, None]
    if size == 9:  # no such tournament adds modulo 9, so this one adds each digit in base 3
        return np.asarray((first // 3 + turns // 3) % 3 * 3 + (first + turns) % 3)
    moving = size if size % 4 else size - 1
    return np.where(first < moving, (first + turns) % moving, first)


def _improved(seats: Ints, missed: Ints, met: Ints, steps: int) -> tuple[int, Ints]:
    best = seats.copy()
    return _anneal(seats, np.argsort(seats), best, missed, met.copy(), steps, seeded(0)), best


@entry
def _anneal(seats: Ints, chairs: Ints, best: Ints, missed: Ints, met: Ints, steps: int, chance: Ints) -> int:
    """Leaves the cheapest plan that it sees in `best`, and gives its cost. `chairs` is the inverse of `seats`."""
    rounds, size = seats.shape
    seated, cost = size // 4 * 4, 0
    for turn in range(rounds):
        for chair in range(seated):
            for other in range(chair // 4 * 4, chair):
                cost += _count(met, seats[turn, chair], seats[turn, other], chair ^ other, 1)
    least, heat, cooling = cost, _FIRST_HEAT, (_LAST_HEAT / _FIRST_HEAT) ** (1 / max(steps, 1))
    for _ in range(steps):
        if least == 0:
            break
        heat *= cooling
        first, here, there = below(chance, rounds), below(chance, seated), below(chance, size)
        one, other, last = seats[first, here], seats[first, there], first
        if there >= seated:
            last = _end_of_fair_exchange(chairs, missed, first, one, other)
        with_partners = there < seated and here // 4 != there // 4 and below(chance, 3) == 0
        change = _move(seats, chairs, met, first, last, one, other, with_partners)
        if change > 0 and change > -heat * math.log(fraction(chance)):
            _move(seats, chairs, met, first, last, one, other, with_partners)
            continue
        cost += change
        if cost < least:
            least = cost
            for turn in range(rounds):
                for chair in range(size):
                    best[turn, chair] = seats[turn, chair]
    return least


@inlined
def _end_of_fair_exchange(chairs: Ints, missed: Ints, first: int, one: int, other: int) -> int:
    """Two who have missed as many rounds may change places until that is so again. Others may not at all."""
    rounds, size = chairs.shape
    seated, gap = size // 4 * 4, missed[one] - missed[other]
    for turn in range(rounds):
        if turn == first and gap:
            return first - 1
        gap += int(chairs[turn, one] >= seated) - int(chairs[turn, other] >= seated)
        if turn >= first and not gap:
            return turn
    return int(rounds - 1)


@inlined
def _move(
    seats: Ints, chairs: Ints, met: Ints, first: int, last: int, one: int, other: int, with_partners: bool
) -> int:
    """Two players change places in those rounds. Gives the change in cost, and doing it again undoes it."""
    change = 0
    for turn in range(first, last + 1):
        for beside in range(1 + with_partners):
            here, there = chairs[turn, one] ^ beside, chairs[turn, other] ^ beside
            change += _count_table(seats, met, turn, here, there, -1) + _count_table(seats, met, turn, there, here, -1)
            seats[turn, here], seats[turn, there] = seats[turn, there], seats[turn, here]
            chairs[turn, seats[turn, here]], chairs[turn, seats[turn, there]] = here, there
            change += _count_table(seats, met, turn, here, there, 1) + _count_table(seats, met, turn, there, here, 1)
    return change


@inlined
def _count_table(seats: Ints, met: Ints, turn: int, chair: int, but: int, step: int) -> int:
    """Counts, or takes back, the meetings of whoever has that chair with all at his table `but` one."""
    change = 0
    if chair < seats.shape[1] // 4 * 4:
        for apart in range(1, 4):
            if chair ^ apart != but:
                change += _count(met, seats[turn, chair], seats[turn, chair ^ apart], apart, step)
    return change


@inlined
def _count(met: Ints, one: int, other: int, apart: int, step: int) -> int:
    way, price = (PARTNERS, _PARTNERS_AGAIN) if apart == 1 else (OPPONENTS, _OPPONENTS_AGAIN)
    met[way, one, other] = met[way, other, one] = times = met[way, one, other] + step
    return int(step * (price * (times - (step > 0)) + met[1 - way, one, other]))
