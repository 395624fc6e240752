"""A Swiss round, as the cheapest way to pair everybody."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from backroom.features.tournaments.model import NOBODY, EntrantNumber, Pairing

# Each cost outweighs any sum of those below it.
_MEETING_AGAIN = 10**16  # so is a bye, for each round that he has not played in
_UNBEATEN_APART = 10**14  # or two could win every round
_UNEQUAL_POINTS = 10**8  # times the square of the gap
_FREE = 100 * _MEETING_AGAIN


def draw_round(seeds: Sequence[EntrantNumber], earlier: Sequence[Pairing], round_number: int) -> list[Pairing]:
    """Nobody meets twice if it can be helped; then the unbeaten meet, and equals; then top half against bottom.

    Whoever has just come, or come back, has waited for a round already, and does not get the bye.
    """
    import rustworkx

    points = Counter(pairing.winner for pairing in earlier)
    met = Counter(frozenset(pairing.sides) for pairing in earlier if pairing.is_match)
    matches = Counter(side for pairing in earlier if pairing.is_match for side in pairing.sides)
    met.update({frozenset((entrant, NOBODY)): round_number - 1 - matches[entrant] for entrant in seeds})
    in_last_round = {side for pairing in earlier if pairing.round == round_number - 1 for side in pairing.sides}
    may_have_the_bye = in_last_round.intersection(seeds) or set(seeds)
    order = sorted(seeds, key=lambda entrant: -points[entrant])
    group_sizes = Counter(points[entrant] for entrant in order)
    fewest_points = points[order[-1]]
    if len(order) % 2:
        order.append(NOBODY)

    def cost(high: int, low: int) -> int:
        one, other = order[high], order[low]
        gap = points[one] - (points[other] if other else fewest_points - 1)
        # The bye, and whoever must play outside his group, are taken from the group's edge.
        best_distance = group_sizes[points[one]] // 2 if gap == 0 else 1
        repeats = met[frozenset((one, other))]
        is_apart = gap > 0 and points[one] == round_number - 1
        faults = repeats * _MEETING_AGAIN + is_apart * _UNBEATEN_APART + gap**2 * _UNEQUAL_POINTS
        return faults + (low - high - best_distance) ** 2

    graph: rustworkx.PyGraph[EntrantNumber, int] = rustworkx.PyGraph()
    graph.add_nodes_from(order)
    graph.add_edges_from(
        [
            (high, low, _FREE - cost(high, low))
            for high, low in combinations(range(len(order)), 2)
            if order[low] or order[high] in may_have_the_bye
        ]
    )
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    facing = [(order[high], order[low]) for high, low in sorted(sorted(pair) for pair in matched)]
    facing.sort(key=lambda sides: NOBODY in sides)
    return [Pairing("main", round_number, board, sides) for board, sides in enumerate(facing, 1)]
