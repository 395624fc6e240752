"""The poker bots, as the room and the duel meet them."""

from random import Random

from backroom.bots.poker.levels import LEVELS
from backroom.bots.roster import Bout, Roster
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Ask
from backroom.games.poker.game import Poker
from backroom.games.poker.odds.run_outs import run_out
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.state import PokerState
from backroom.games.poker.variants import HOLDEM


def _margin(table: LocalTable) -> float:
    state: PokerState = table.state
    assert state.deal
    first = state.deal.at(0)
    return (first.stack - first.began) / state.deal.terms.big_blind


def _warm_up() -> None:
    """The variant is data to the compiled code, so one decision and one run-out load all of it."""
    run_out(HOLDEM, [(), ()], (), (), work=2)
    table = LocalTable(Poker(HOLDEM), PokerOptions(), 2, Random(0))
    pending = table.advance()
    assert isinstance(pending, Ask)
    [prompt] = pending.prompts
    LEVELS["expert"](table.game.view(table.state, prompt.participant), prompt, table.random)


POKER_ROSTER = Roster(LEVELS, "expert", lambda game: Bout({}, 2, _margin, "big blinds a hand"), _warm_up)
