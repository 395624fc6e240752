"""Everything that one thread's search reads and writes, so that the search itself allocates nothing."""

from typing import NamedTuple

from backroom.core.native.arrays import Floats, Ints, floats, ints
from backroom.core.native.chance import scramble
from backroom.core.native.compiler import inlined
from backroom.core.native.simd import NARROW, Weights
from backroom.engine.backgammon.bear_off import bear_off_table
from backroom.engine.backgammon.network.forward import Network
from backroom.engine.backgammon.search.cube import CENTRED, PAYOFF_ROWS
from backroom.games.backgammon.kernel.board import Board
from backroom.games.backgammon.kernel.generator import MOST_ROWS, new_rows

# Places in `SearchContext.terms`: the rules; the cube's lane for side 0, who asks; how many more 2-1s may double the
# stake; and a count that tells this question from earlier ones.
RULES, CUBE_LANE, DOUBLINGS, QUESTION = range(4)
SHORTLIST = 4
CACHE_SLOTS = 1 << 15


class SearchContext(NamedTuple):
    network: Network
    bear_off: Floats
    terms: Ints
    payoffs: Floats
    found: Ints
    scores: Floats  # of the rows in `found`
    shortlist: Ints  # the plays that a rollout searches, each with its task
    keys: Ints  # the cache: by slot, the key...
    values: Floats  # ...and a row of chances and one of equities

    @classmethod
    def over(cls, weights: Weights) -> "SearchContext":
        search = ints(4), floats(2, PAYOFF_ROWS, NARROW), new_rows(), floats(MOST_ROWS), new_rows(SHORTLIST)
        return cls(Network.over(weights), bear_off_table(), *search, ints(CACHE_SLOTS), floats(CACHE_SLOTS, 2, NARROW))

    def ask(self, rules: int, payoffs: Floats, cube_lane: int, doublings: int = 0) -> None:
        """Begins a question. It forgets the last one, so that no answer depends on what was asked before."""
        self.terms[:] = rules, cube_lane, doublings, self.terms[QUESTION] + 1
        self.payoffs[:] = payoffs
        self.network.prepared[:] = 0


@inlined
def cube_lane_of(context: SearchContext, side: int) -> int:
    """The lane by which a side chooses its plays."""
    lane = int(context.terms[CUBE_LANE])
    return lane ^ side if lane < CENTRED else lane


@inlined
def cache_place(context: SearchContext, board: Board, task: int, side: int, depth: int) -> tuple[int, int]:
    """The slot and the key."""
    mixed = scramble(scramble(board[0]) ^ board[1]) ^ scramble(scramble(~board[2]) ^ board[3])
    mixed = scramble(scramble(mixed ^ board[4]) ^ (context.terms[DOUBLINGS] << 32 | task << 8 | depth << 1 | side))
    return mixed & CACHE_SLOTS - 1, mixed + context.terms[QUESTION]
