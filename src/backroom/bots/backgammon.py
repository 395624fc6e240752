"""The bots for backgammon and its family, at a table of two, a chouette or a partnership.

A weak level does not play at random. It sees what the engine sees, dimly, and through a beginner's two habits: it
fears blots and it loves to hit. So its mistakes are those that people make, and it never misses the obvious.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import replace

from backroom.bots.bot import DuelRound, FamilyBots
from backroom.core.game import Game
from backroom.core.local_table import LocalTable
from backroom.core.prompts import ADVISE, Answer, Outcome, Prompt
from backroom.core.records import Record
from backroom.engine.backgammon.answers import CubeAction, RankedPlay
from backroom.engine.backgammon.engine import Engine
from backroom.engine.backgammon.stakes import Owner, Stakes
from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.board.view import BoardView
from backroom.games.backgammon.kernel.board import HEAD
from backroom.games.backgammon.notation import write_play
from backroom.games.backgammon.plays import Play, Stage
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.series.view import TableView
from backroom.games.backgammon.terms import Side
from backroom.games.backgammon.variants import Rules

CONSIDERED = 8  # plays; nobody weighs them all
WIDE_CHOICE = 0.2  # where the plays considered differ by less than this, misjudgement shrinks with them


class Style(Record):
    """How a level of bot judges, and how it errs."""

    plies: int = 0
    noise: float = 0.0  # the spread of its misjudgements, in equity
    timidity: float = 0.0  # what it would pay to leave one blot fewer
    eagerness: float = 0.0  # what it would pay to hit

    def scaled(self, growth: float) -> "Style":
        """For a game whose equities are so many times the usual ones."""
        return Style(self.plies, self.noise * growth, self.timidity * growth, self.eagerness * growth)

    def misjudge(self, equity: float, random: Random) -> float:
        return equity + random.gauss(0, self.noise)

    def favourite(self, ranked: Sequence[RankedPlay], random: Random) -> RankedPlay:
        if not self.noise:
            return ranked[0]
        at_stake = min((ranked[0].equity - ranked[-1].equity) / WIDE_CHOICE, 1)
        return max(ranked, key=lambda entry: entry.equity + at_stake * self.misjudge(self._taste(entry.play), random))

    def _taste(self, play: Play) -> float:
        blots = sum(play.after.men(point) == 1 for point in range(1, HEAD + 1))
        return self.eagerness * any(step.hit for step in play.steps) - self.timidity * blots


STYLES = {
    "beginner": Style(noise=0.22, timidity=0.10, eagerness=0.12),
    "casual": Style(noise=0.09, timidity=0.04, eagerness=0.04),
    "club": Style(noise=0.035, timidity=0.012),
    "expert": Style(),
    "master": Style(plies=2),
}


def stakes_for(board: BoardView, side: Side) -> Stakes:
    cube = board.cube or Cube()
    owner: Owner = "centre" if cube.owner is None else "mover" if cube.owner == side else "opponent"
    return Stakes(
        cube=cube.value,
        owner=owner,
        away=board.away and (board.away[side], board.away[1 - side]),
        crawford=board.crawford,
        jacoby=board.terms.jacoby and not cube.turned,
        beaver=board.terms.beaver,
        cubeless=not board.terms.cube,
        doublings=max(board.terms.max_doublings - (board.stake.bit_length() - 1), 0),
    )


@dataclass(frozen=True)
class BackgammonBot:
    style: Style

    def __call__(self, view: TableView, prompt: Prompt, random: Random) -> Answer:
        if len(prompt.choices) == 1:
            return Answer(prompt.choices[0].id)
        decision = _Decision(view.board, self.style, random)
        match prompt.kind:
            case "play":
                return Answer(decision.play())
            case "name":
                return Answer(decision.doublet())
            case "extras":  # a partner in a chouette is asked for his advice
                return Answer(ADVISE + (decision.doublet() if view.board.due == "name" else decision.play()))
            case "cube":
                return Answer("double" if decision.cube().double else "roll")
            case "join":
                return Answer("join" if decision.cube().take > -1 else "decline")
            case "take":
                action, may_beaver = decision.cube(), any(choice.id == "beaver" for choice in prompt.choices)
                return Answer("beaver" if may_beaver and action.take < 0 else "take" if action.accept else "drop")
            case "beaver":
                return Answer("take" if decision.takes_beaver() else "drop")
            case "resignation":
                return Answer("accept" if decision.accepts_resignation() else "refuse")
        return Answer(prompt.choices[0].id)


class _Decision:
    """About one board, from the side that is on turn there."""

    def __init__(self, board: BoardView, style: Style, random: Random) -> None:
        self.board, self.random = board, random
        self.turn = board.turn or 0
        self.engine = Engine(board.terms.rules)
        self.question = board.seen_by(self.turn), stakes_for(board, self.turn), style.plies
        self.style = style.scaled(self.engine.growth(*self.question[:2]))

    def play(self) -> str:
        assert self.board.stage
        position, stakes, plies = self.question
        ranked = self.engine.plays(position, self.board.stage, stakes, plies, limit=CONSIDERED)
        # Anybody can run for home and save a gammon, so no level errs in a race.
        chosen = self.style.favourite(ranked, self.random) if self.board.contact else ranked[0]
        return write_play(chosen.play.steps)

    def doublet(self) -> str:
        named = self.engine.doublets(*self.question)
        die, _ = max(named, key=lambda entry: self.style.misjudge(entry[1].equity, self.random))
        return f"{die}-{die}"

    def cube(self) -> CubeAction:
        action = self.engine.cube(*self.question)
        return replace(action, take=self.style.misjudge(action.take, self.random))

    def takes_beaver(self) -> bool:
        return 2 * self.engine.evaluate(*self.question).equity > -1

    def accepts_resignation(self) -> bool:
        """Only when playing on could not win more."""
        board, offer = self.board, self.board.offer
        assert offer
        if offer.value >= board.sides[offer.side].largest_loss:
            return True
        if board.away and offer.value * (board.cube or Cube()).value >= board.away[1 - offer.side]:
            return True
        if board.contact or board.terms.per_man or board.terms.max_doublings:
            return False
        return self._chance_of_more(offer.side, offer.value) == 0

    def _chance_of_more(self, loser: Side, multiple: int) -> float:
        """Exactly 0 only where the bear-off table or the end of the game rules it out, and never by a guess."""
        position, stakes, _ = self.question
        if self.board.stage:
            chances = self.engine.plays(position, self.board.stage, stakes, limit=1)[0].chances
        else:
            chances = self.engine.evaluate(position, stakes).chances
        if loser == self.turn:
            return chances.lose_gammon if multiple == 1 else chances.lose_backgammon
        return chances.win_gammon if multiple == 1 else chances.win_backgammon


def _margin(table: LocalTable) -> float:
    """What the game was worth to the even seats: to each of them, in a partnership."""
    gains = table.state.last_game.gains
    if table.game.key == "tavli":
        return float(gains[0] - gains[1])
    return float(sum(gains[::2]) / len(gains[::2]))


def _luck(table: LocalTable, dice: Outcome) -> float:
    """An opening throw is left out: with the seats exchanged, it falls to the other bot."""
    if not table.state.in_play or table.state.board.due == "opening" or len(dice) != 2:
        return 0.0
    board: BoardView = table.game.view(table.state, None).board  # type: ignore[attr-defined]
    side, engine = board.turn or 0, Engine(board.terms.rules)
    stakes = stakes_for(board, side)
    if stakes.away:
        worth = engine.match_chance(stakes, 1) - engine.match_chance(stakes, -1)
    else:
        worth = stakes.cube * board.stake
    luck = worth * engine.luck(board.seen_by(side), (dice[0], dice[1]), stakes)
    return -luck if board.sides[side].participant else luck


def _duel_round(game: Game[Any, Any]) -> DuelRound:
    """One game for money. The cube and the doubled stakes are off, since they add far more luck than skill."""
    steady = {"rounds": 1, "cube": False, "max_doublings": 0}
    defaults = game.read_options({})
    options = {name: value for name, value in steady.items() if getattr(defaults, name, None) is not None}
    players = game.seats[0] + game.seats[0] % 2
    return DuelRound(options, players, _margin, luck=_luck if players == 2 else None)


def _warm_up() -> None:
    engine, start, stakes = Engine(), Position.start(), Stakes(away=(5, 5), cubeless=True)
    engine.plays(start, Stage.thrown(6, 5), stakes, 0)
    engine.cube(Position.parse("6 | 6"))
    Engine(Rules("european")).growth(start, Stakes())


BACKGAMMON_BOTS = FamilyBots(
    {name: BackgammonBot(how) for name, how in STYLES.items()},
    "master",
    _duel_round,
    _warm_up,
    instant=[name for name, how in STYLES.items() if not how.plies],
    hurried={"master": [BackgammonBot(Style(plies=1))]},
)
