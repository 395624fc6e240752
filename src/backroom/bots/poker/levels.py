"""The poker bots, and how they duel. The three below the master think alike, and differ in their style."""

from collections.abc import Mapping
from functools import partial
from random import Random

from backroom.bots.bot import Bot, DuelRound, FamilyBots
from backroom.bots.poker import master
from backroom.bots.poker.tactics import BEGINNER, CLUB, EXPERT, Spot, Style, decide
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Answer, Prompt
from backroom.engine.poker import equity
from backroom.engine.poker.hand_counts import rank_counts
from backroom.engine.poker.ranges import Field
from backroom.engine.poker.solver.postflop import warm_up_solver
from backroom.games.poker.odds.run_outs import run_out
from backroom.games.poker.state import PokerState
from backroom.games.poker.variants import HOLDEM
from backroom.games.poker.view import PokerView


def _in_style(style: Style, view: PokerView, prompt: Prompt, random: Random) -> Answer:
    return decide(Spot(style, view, prompt, random))


def _answer(bettor: Bot, view: PokerView, prompt: Prompt, random: Random) -> Answer:
    if prompt.kind == "bet":
        return bettor(view, prompt, random)
    if prompt.kind in ("runs", "game"):
        return Answer("twice" if prompt.kind == "runs" else random.choice(prompt.choices).id)
    return Answer(prompt.choices[0].id, view.options.buy_in.usual if prompt.kind == "rebuy" else None)


LEVELS: Mapping[str, Bot] = {
    "beginner": partial(_answer, partial(_in_style, BEGINNER)),
    "club": partial(_answer, partial(_in_style, CLUB)),
    "expert": partial(_answer, partial(_in_style, EXPERT)),
    "master": partial(_answer, master.decide),
}


def _margin(table: LocalTable) -> float:
    state: PokerState = table.state
    assert state.deal
    first = state.deal.at(0)
    return (first.stack - first.began) / state.deal.terms.big_blind


def _warm_up() -> None:
    """The variant is data to the compiled code, so this loads it for all three, and what the tables and pages need."""
    run_out(HOLDEM, [(), ()], (), (), work=2)
    rank_counts()
    equity.warm_up()
    field = Field(HOLDEM, ("As", "Ks"), (), seed=0)
    field.equity([field.standings(field.any_hand(), 0)], boards=1)
    warm_up_solver()


POKER_BOTS = FamilyBots(
    LEVELS,
    "expert",
    lambda game: DuelRound({}, 2, _margin, "big blinds a hand"),
    _warm_up,
    instant=("beginner", "club", "expert"),
    hurried={"master": [partial(_answer, partial(master.decide, solving=False))]},
)
