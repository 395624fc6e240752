"""The engine's review of a match."""

from dataclasses import dataclass, field
from os import PathLike
from typing import Literal

import msgspec

from backroom.core.errors import BadInput
from backroom.library import arguments
from backroom.library.analysis import checked_depth
from backroom.library.matches import Action, Match, write_text
from backroom.library.position import Position
from backroom.library.rounded_repr import RoundedRepr
from backroom.study.backgammon.review.decisions import JudgedAction, decisions_in
from backroom.study.backgammon.review.many_files import Reviewed, review_matches
from backroom.study.backgammon.review.rows import rows_of
from backroom.study.backgammon.review.summary import Outline


@dataclass(frozen=True, repr=False, kw_only=True)
class Performance(RoundedRepr):
    """One player's. A rating is 500 × equity lost ÷ decisions, and `None` where there was no decision."""

    name: str
    score: int
    decisions: int
    pr: float | None
    luck: float  # the sum over his throws, in equity
    play_pr: float | None = field(repr=False)
    cube_pr: float | None = field(repr=False)
    doubtful: int = field(repr=False)
    errors: int = field(repr=False)
    blunders: int = field(repr=False)


@dataclass(frozen=True, repr=False, kw_only=True)
class Alternative(RoundedRepr):
    """One thing that a player could have done, and its equity for him."""

    choice: str
    equity: float


@dataclass(frozen=True, repr=False, kw_only=True)
class Decision(RoundedRepr):
    """An action that counts towards a player's rating."""

    game: int  # its number
    player: str
    made: str  # a play, a doublet, or the kind of a cube action
    best: str  # a play, a doublet, or the verdict on the cube
    loss: float
    mark: Literal["doubtful", "error", "blunder"] | None
    remark: str = field(repr=False)  # why it was a mistake
    position: Position = field(repr=False)
    move: int = field(repr=False)  # in its game, from 1
    action: str = field(repr=False)  # the `kind` of the `Action`
    kind: str = field(repr=False)  # of position, such as "blitz"
    cube_error: str | None = field(repr=False)
    idea: str | None = field(repr=False)  # the coach's, for a play with a mark
    equity: float | None = field(repr=False)  # of the choice made, for the player; none for the answer to a beaver
    best_equity: float | None = field(repr=False)
    alternatives: tuple[Alternative, ...] = field(repr=False)  # best first, with the one made among them
    luck: float | None = field(repr=False)  # of the throw, for a play that has one


@dataclass(frozen=True, repr=False, kw_only=True)
class Review(RoundedRepr):
    players: tuple[Performance, ...]
    decisions: tuple[Decision, ...] = field(repr=False)  # in the order made
    _reviewed: Reviewed = field(repr=False, compare=False)

    @property
    def mistakes(self) -> list[Decision]:
        """The decisions with a mark, worst first."""
        return sorted((each for each in self.decisions if each.mark), key=lambda each: -each.loss)

    def rows(self) -> list[dict[str, str | int | float | None]]:
        """A flat row for each decision, as `pandas.DataFrame(review.rows())` takes them."""
        return list(map(msgspec.structs.asdict, rows_of(Outline.of(self._reviewed.match), self._reviewed.games)))

    def save(self, path: str | PathLike[str]) -> None:
        """As an .sgf with the analysis, which GNU Backgammon shows."""
        target = arguments.path(path, "the file")
        if target.suffix.lower() != ".sgf":
            raise BadInput("A review is saved as .sgf; for another format, save the match.")
        write_text(target, self._reviewed.as_sgf())


def review(match: Match, *, plies: int = 2, level: Literal["deep"] | None = None) -> Review:
    """Judges every decision and throw, a game at a time on all cores.

    With the level "deep", each decision that the plies have marked is judged again by a short rollout.
    """
    record = arguments.of_type(match, Match, "the match", "a Match, from read_match")._record
    checked_depth(plies, level)
    [reviewed] = review_matches([record], 1, int(plies), level, lambda done: None)
    assert isinstance(reviewed, Reviewed)
    players = (Performance(**msgspec.structs.asdict(each)) for each in reviewed.summary.players)
    decisions = (
        _decision(game.actions[judged.index], judged)
        for game, each in zip(match.games, reviewed.games, strict=True)
        for judged in decisions_in(each)
    )
    return Review(players=tuple(players), decisions=tuple(decisions), _reviewed=reviewed)


def _decision(action: Action, judged: JudgedAction) -> Decision:
    found, choices = judged.found, judged.choices
    best = max(choices.values(), default=None)
    return Decision(
        game=judged.game.number,
        player=action.player,
        made=judged.made,
        best=judged.best,
        loss=found.loss,
        mark=found.mark,
        remark=found.remark,
        position=action.position,
        move=judged.move,
        action=action.kind,
        kind=judged.kind,
        cube_error=judged.cube_error,
        idea=judged.idea,
        equity=choices.get(judged.made),
        best_equity=best,
        alternatives=tuple(Alternative(choice=choice, equity=equity) for choice, equity in choices.items()),
        luck=found.luck,
    )
