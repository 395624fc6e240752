"""The actions that count towards a PR, each described as a table, a search or a spreadsheet needs it."""

from collections.abc import Iterator, Mapping
from typing import Literal

from backroom.core.records import Record
from backroom.games.backgammon.position import Position
from backroom.study.backgammon.coach.themes import THEMES, theme_of
from backroom.study.backgammon.kinds import OPENING_MOVES, PositionKind, kind_of
from backroom.study.backgammon.match import MatchAction, MatchGame
from backroom.study.backgammon.review.findings import GameReview, Judgement
from backroom.study.backgammon.review.judge import doublers_equities, explain

CubeError = Literal["missed-double", "early-double", "too-good", "wrong-take", "wrong-pass", "beaver"]

CUBE_ERROR_NAMES: Mapping[CubeError, str] = {
    "missed-double": "Missed double",
    "early-double": "Early double",
    "too-good": "Double when too good",
    "wrong-take": "Wrong take",
    "wrong-pass": "Wrong pass",
    "beaver": "Wrong or missed beaver",
}


class JudgedAction(Record):
    game: MatchGame  # only its terms are used, so it may be without its actions
    action: MatchAction
    found: Judgement
    index: int  # among the game's actions
    move: int  # counted from 1. Each throw begins one, and a cube action belongs to the throw that would follow

    @property
    def position(self) -> Position:
        """With the mover first, who for an answer to a double is the doubler."""
        return self.game.seen_by(self.action.mover, self.action.position)

    @property
    def away(self) -> tuple[int, int] | None:
        """The points that the player who decided needed, and his opponent, in a match."""
        away = self.found.stakes.away if self.found.stakes else None
        return away and (away if self.action.side == self.action.mover else (away[1], away[0]))

    @property
    def kind(self) -> PositionKind:
        rules = self.game.terms.rules
        is_early = self.move <= OPENING_MOVES and self.game.seen_by(0, self.game.start) == Position.start(rules.variant)
        return kind_of(rules, self.position, is_early)

    @property
    def made(self) -> str:
        """A play, a doublet, or the kind of a cube action."""
        return self.action.kind if self.found.made is None else self.found.candidates[self.found.made].play

    @property
    def best(self) -> str:
        """A play, a doublet, or the verdict on the cube."""
        found, kind = self.found, self.action.kind
        if found.made is not None:
            return found.candidates[0].play
        if found.cube:
            return found.cube.verdict
        return kind if not found.loss else "drop-beaver" if kind == "take-beaver" else "take-beaver"

    @property
    def choices(self) -> dict[str, float]:
        """Each that was judged, named as `made` is, with its equity for the player. The best comes first."""
        found, cube = self.found, self.found.cube
        if cube is None or found.stakes is None:
            return {each.play: each.equity for each in found.candidates}
        if self.action.kind in ("hold", "double"):
            equities = {"hold": cube.no_double, "double": min(cube.take, 1.0)}
        else:
            may_beaver = found.stakes.beaver or self.action.kind == "beaver"
            answers = doublers_equities(cube.action).items()
            equities = {answer: -equity for answer, equity in answers if answer != "beaver" or may_beaver}
        return dict(sorted(equities.items(), key=lambda choice: -choice[1]))

    @property
    def cube_error(self) -> CubeError | None:
        kind, cube = self.action.kind, self.found.cube
        if self.action.stage or not self.found.loss:
            return None
        if kind == "hold":
            return "missed-double"
        if kind == "double":
            return "too-good" if cube and cube.no_double > 1 else "early-double"
        if kind in ("drop", "drop-beaver"):
            return "wrong-pass"
        return "beaver" if cube and cube.take < 1 else "wrong-take"

    @property
    def theme(self) -> str:
        """A key of `THEMES`. Only a play that is marked has an idea."""
        found = self.found
        if not self.action.stage:
            return "cube"
        is_from_before_ideas = found.mark and found.idea is None
        return theme_of(explain(self.game, self.action, found).idea if is_from_before_ideas else found.idea)

    @property
    def idea(self) -> str | None:
        """Its theme, if the coach has given a reason."""
        theme = self.theme
        return theme if THEMES[theme].ideas else None


def decisions_in(review: GameReview) -> Iterator[JudgedAction]:
    throws = 0
    for index, (action, found) in enumerate(zip(review.game.actions, review.judgements, strict=True)):
        throws += action.dice is not None
        if found.counts:
            yield JudgedAction(review.game, action, found, index, max(throws + (action.stage is None), 1))
