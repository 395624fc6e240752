"""The record of a match, a money session or a table of many, in any variant. It is a stored format."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from backroom.core.records import Record
from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.board.events import Dice
from backroom.games.backgammon.board.results import How
from backroom.games.backgammon.plays import Play, Plays, Stage, legal_plays
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import Side, Terms

MOST_GAMES, MOST_ACTIONS, MOST_GAME_ACTIONS = 500, 30_000, 3000
LONGEST_NAME, LONGEST_COMMENT = 60, 10_000

Kind = Literal["play", "name", "hold", "double", "take", "drop", "beaver", "take-beaver", "drop-beaver"]
"""`name` names a doublet, and `hold` is a throw made by one who could have doubled."""

CUBE_WORDS = {"hold": "no double", "drop": "pass", "take-beaver": "take the beaver", "drop-beaver": "pass the beaver"}
"""For the kinds that a player would call otherwise."""

_DAY = re.compile("[0-9]{4}-(0[1-9]|1[0-2])-[0-3][0-9]")
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")

Count = Annotated[int, Meta(ge=0, le=2**53)]


class MatchAction(Record, omit_defaults=True):
    """One thing that a player did, with how things stood, so that it can be judged with no replay.

    A game that was set up, or that went on after an illegal play, needs nothing more than that.
    """

    kind: Kind
    side: Side
    player: int  # in a chouette, several act for one side
    position: str  # beforehand, side 0 first
    cube: Cube = Cube()  # for an answer, as it stood before the double
    dice: Dice | None = None  # if they were thrown for this play, as a later stage's are not
    stage: Stage | None = None
    play: str = ""
    after: str | None = None  # none where the play is not recorded
    opening: bool = False  # the dice are those of the opening throw, which is never a doublet
    comment: str = ""

    @property
    def mover(self) -> Side:
        """The side on turn, which for an answer to a double is the doubler's."""
        return 1 - self.side if self.kind in ("take", "drop", "beaver") else self.side


class GameResult(Record):
    winner: Side | None  # nobody in a draw
    points: Count
    how: How


class MatchGame(Record, omit_defaults=True):
    number: Count
    terms: Terms
    start: str  # position text, side 0 first
    players: tuple[int, int]  # by side
    score: tuple[int, int]  # by side, beforehand
    actions: tuple[MatchAction, ...]
    result: GameResult | None = None  # none if it is unfinished
    crawford: bool = False
    board: int = 0  # a partnership plays each game on several
    lost_throws: Count = 0  # recorded after a fault in the file had made the position unknown
    cube_limit: Annotated[int, Meta(ge=1, le=2**53)] | None = None

    @property
    def rolls(self) -> int:
        return sum(action.dice is not None for action in self.actions) + self.lost_throws

    def seen_by(self, side: Side, text: str) -> Position:
        """One of this game's positions, with that side first."""
        position = Position.parse(text, self.terms.rules.variant)
        return position.flipped() if side else position

    def legal_play(self, action: MatchAction) -> Play | None:
        """The play that was made, if it is recorded and the rules allow it. It has no steps if none could be made."""
        if action.stage is None or action.after is None:
            return None
        before, after = self.seen_by(action.side, action.position), self.seen_by(action.side, action.after)
        plays = legal_plays(self.terms.rules, before, action.stage)
        if not plays:
            return Play((), after) if after == before else None
        return play_to(after, plays)


class Details(Record, omit_defaults=True):
    event: str = ""
    round: str = ""
    site: str = ""
    date: str = ""  # as 2031-12-25

    @property
    def day(self) -> str:
        """The date, if it is one."""
        return self.date if _DAY.fullmatch(self.date) else ""


class Match(Record, kw_only=True):
    format: Literal["backroom-match"] = "backroom-match"
    version: int = 1
    players: tuple[str, ...]
    length: Count  # 0 for money play
    scores: tuple[int, ...]  # by player, at the end, as the source counts them
    details: Details = Details()
    warnings: tuple[str, ...] = ()
    comment: str = ""
    games: tuple[MatchGame, ...]

    @property
    def rolls(self) -> int:
        return sum(game.rolls for game in self.games)


def play_to(after: Position, plays: Plays) -> Play | None:
    """The one that leaves the men so."""
    results = plays.boards()
    return plays[results.index(after.board)] if after.board in results else None


def tidy_name(name: str, otherwise: str = "") -> str:
    """One printable line, so that text from a file can be shown and written anywhere."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name[: 4 * LONGEST_NAME])
    return " ".join(printable.split())[:LONGEST_NAME].strip() or otherwise


def tidy_comment(*parts: str) -> str:
    """As paragraphs of one text, which any database and file can hold."""
    tidied = (_NOT_TEXT.sub("", part[: 2 * LONGEST_COMMENT]).strip() for part in parts)
    return "\n\n".join(filter(None, tidied))[:LONGEST_COMMENT]
