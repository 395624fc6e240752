"""One decision, cut loose from its game, so that it can be asked again and judged as a review would judge it."""

from typing import Literal

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.prompts import Choice
from backroom.core.records import Record
from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.board.turns import DOUBLETS
from backroom.games.backgammon.board.view import BoardView
from backroom.games.backgammon.notation import read_play
from backroom.games.backgammon.plays import Stage, legal_plays
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import Side, Terms
from backroom.study.backgammon.advice import Analysis
from backroom.study.backgammon.coach.cube import CubeChoice
from backroom.study.backgammon.match import Kind, MatchAction, MatchGame
from backroom.study.backgammon.review.decisions import JudgedAction
from backroom.study.backgammon.review.findings import Judgement
from backroom.study.backgammon.review.judge import judge_by, review_game

DecisionKind = Literal["play", "name", "cube", "take"]
"""Named as a table's prompts are, and answered with the same choices."""

MONEY_TERMS = Terms(cube=True)
CUBE_CHOICES: dict[str, CubeChoice] = {
    "roll": "hold",
    "double": "double",
    "take": "take",
    "drop": "drop",
    "beaver": "beaver",
}

_DECISION_KINDS: dict[Kind, DecisionKind] = {
    "play": "play",
    "name": "name",
    "hold": "cube",
    "double": "cube",
    "take": "take",
    "drop": "take",
    "beaver": "take",
}


class Decision(Record, omit_defaults=True):
    """Side 0 is to decide. It is a stored format, so a new field needs a default."""

    matter: DecisionKind
    position: str
    terms: Terms
    stage: Stage | None = None  # to be played
    cube: Cube = Cube()  # before any double that is to be answered
    away: tuple[int, int] | None = None
    crawford: bool = False

    @classmethod
    def at_table(cls, board: BoardView, side: Side, matter: DecisionKind) -> "Decision":
        away = board.away and (board.away[side], board.away[1 - side])
        stage, cube = board.stage if matter == "play" else None, _seen_by(side, board.cube or Cube())
        return cls(matter, str(board.seen_by(side)), board.terms, stage, cube, away, board.crawford)

    @classmethod
    def made_in(cls, judged: JudgedAction) -> "Decision":
        """The answer to a beaver, which cannot be asked again, is shown as the answer to a double."""
        game, action, stakes = judged.game, judged.action, judged.found.stakes
        matter, position = _DECISION_KINDS.get(action.kind, "take"), str(game.seen_by(action.side, action.position))
        stage, cube = action.stage if matter == "play" else None, _seen_by(action.side, action.cube)
        return cls(matter, position, game.terms, stage, cube, judged.away, bool(stakes and stakes.crawford))

    @property
    def men(self) -> Position:
        return Position.parse(self.position, self.terms.rules.variant)

    @property
    def choices(self) -> tuple[Choice, ...]:
        """In an order that depends on the kind of decision alone. A play has none: it is made on the board."""
        if self.matter == "name":
            return tuple(Choice(doublet, doublet) for doublet in DOUBLETS)
        if self.matter == "cube":
            return Choice("roll", "No double"), Choice("double", "Double")
        if self.matter == "take":
            beaver = [Choice("beaver", "Beaver")] if self.terms.beaver and not self.away else []
            return Choice("take", "Take"), Choice("drop", "Pass"), *beaver
        return ()

    def judge(self, choice: str | None, plies: int, known: Analysis | None = None) -> Judgement:
        """With no choice, it only ranks the plays. What a review has found is used if it covers the choice."""
        length = max(self.away or (0,))
        score = (length - self.away[0], length - self.away[1]) if self.away else (0, 0)
        action = self._action(choice)
        game = MatchGame(1, self.terms, self.position, (0, 1), score, (action,), crawford=self.crawford)
        if known and action.after in (None, *(each.after for each in known.candidates or ())):
            return judge_by(game, length, 0, known)
        return review_game(game, length, plies).judgements[0]

    def _action(self, choice: str | None) -> MatchAction:
        action = MatchAction("play", 0, 0, self.position, self.cube, stage=self.stage)
        if self.stage:
            if choice is None:
                return action
            return replace(
                action, after=str(read_play(choice, legal_plays(self.terms.rules, self.men, self.stage)).after)
            )
        choice = self.choices[0].id if choice is None else choice
        if choice not in (each.id for each in self.choices):
            raise BadInput(f"The choices are {', '.join(each.id for each in self.choices)}.")
        if self.matter == "name":
            return replace(action, kind="name", stage=Stage.doublet("named", DOUBLETS[choice]))
        return replace(action, kind=CUBE_CHOICES[choice])


def _seen_by(side: Side, cube: Cube) -> Cube:
    return cube if cube.owner is None else replace(cube, owner=int(cube.owner != side))
