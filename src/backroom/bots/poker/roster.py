"""The poker bots, as the room and the duel meet them."""

from backroom.bots.poker.levels import LEVELS
from backroom.bots.roster import Bout, Roster
from backroom.core.local_table import LocalTable
from backroom.engine.poker.census import rank_counts
from backroom.engine.poker.ranges import Field
from backroom.games.poker.odds.run_outs import run_out
from backroom.games.poker.state import PokerState
from backroom.games.poker.variants import HOLDEM


def _margin(table: LocalTable) -> float:
    state: PokerState = table.state
    assert state.deal
    first = state.deal.at(0)
    return (first.stack - first.began) / state.deal.terms.big_blind


def _warm_up() -> None:
    """The variant is data to the compiled code, so this loads it for all three, and what the tables and pages need."""
    run_out(HOLDEM, [(), ()], (), (), work=2)
    rank_counts()
    field = Field(HOLDEM, ("As", "Ks"), (), seed=0)
    field.equity([field.standings(field.any_hand(), 0)], boards=1)


POKER_ROSTER = Roster(LEVELS, "expert", lambda game: Bout({}, 2, _margin, "big blinds a hand"), _warm_up)
