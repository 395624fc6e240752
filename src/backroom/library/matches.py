"""Matches and positions that are read from files."""

import datetime
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path

from backroom.core.errors import BadInput
from backroom.games.backgammon.plays import Stage
from backroom.games.backgammon.variants import variant_named
from backroom.library import arguments
from backroom.library.position import Position, position_at
from backroom.library.position_state import Due, PositionState, state_from
from backroom.library.rounded_repr import RoundedRepr
from backroom.study.backgammon import match as records
from backroom.study.backgammon.formats import files
from backroom.study.backgammon.review.judge import stakes_of
from backroom.study.backgammon.situation import Situation
from backroom.study.decoding import read_file


@dataclass(frozen=True, repr=False, kw_only=True)
class Action(RoundedRepr):
    """One thing that a player did. The position's mover is that player, or for an answer to a double, the doubler."""

    player: str
    kind: str  # play, name, hold (a throw by one who could have doubled), double, take, drop, beaver, ...
    play: str | None  # in the usual notation; empty if no man moved
    position: Position = field(repr=False)  # beforehand, with the dice
    comment: str = field(default="", repr=False)  # from the file


@dataclass(frozen=True, repr=False, kw_only=True)
class MatchGame(RoundedRepr):
    number: int
    players: tuple[str, str] = field(repr=False)  # white and black
    score: tuple[int, int]  # theirs, beforehand
    winner: str | None  # nobody if it is drawn or unfinished
    points: int
    actions: tuple[Action, ...] = field(repr=False)


class Match:
    """A match or a money session, as `read_match` gives it."""

    def __init__(self, record: records.Match) -> None:
        self._record = record

    @property
    def players(self) -> tuple[str, ...]:
        return self._record.players

    @property
    def length(self) -> int:
        """0 is money play."""
        return self._record.length

    @property
    def scores(self) -> tuple[int, ...]:
        """By player, at the end."""
        return self._record.scores

    @property
    def date(self) -> datetime.date | None:
        with suppress(ValueError):
            return datetime.date.fromisoformat(self._record.details.day)
        return None

    @property
    def site(self) -> str:
        return self._record.details.site

    @property
    def event(self) -> str:
        return self._record.details.event

    @property
    def round(self) -> str:
        return self._record.details.round

    @property
    def comment(self) -> str:
        return self._record.comment

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was wrong with the file, though it could be read."""
        return self._record.warnings

    @cached_property
    def games(self) -> tuple[MatchGame, ...]:
        return tuple(map(self._game, self._record.games))

    def save(self, path: str | PathLike[str]) -> None:
        """In the format that the suffix names: .mat, .txt, .sgf or .json."""
        target = arguments.path(path, "the file")
        write_text(target, files.write_match(self._record, target.suffix))

    def _game(self, game: records.MatchGame) -> MatchGame:
        players, result = (self.players[game.players[0]], self.players[game.players[1]]), game.result
        actions = (
            Action(
                player=self.players[action.player],
                kind=action.kind,
                play=action.play if action.kind == "play" else None,
                position=position_at(_state_before(action, game, self.length)),
                comment=action.comment,
            )
            for action in game.actions
        )
        return MatchGame(
            number=game.number,
            players=players,
            score=game.score,
            winner=None if result is None or result.winner is None else players[result.winner],
            points=result.points if result else 0,
            actions=tuple(actions),
        )

    def __repr__(self) -> str:
        sides = ", ".join(map("{} {}".format, self.players, self.scores))
        return f"<Match {f'to {self.length}' if self.length else 'for money'}: {sides}>"


def read_match(source: str | PathLike[str] | bytes, *, encoding: str | None = None) -> Match:
    """From a path, or from a file's bytes: .mat, .txt, .sgf, .xg, .bgf or Backroom's .json, told by the content.

    The encoding of a text file is guessed unless it is given.
    """
    return Match(files.read_match(_bytes_of(source), _checked(encoding)))


def read_position(
    source: str | PathLike[str] | bytes, variant: str = "standard", *, encoding: str | None = None
) -> Position:
    """From a path, or from a file's bytes: an .xgp, a position saved as .sgf, or text with an ID or position text."""
    asked = variant_named(arguments.text(variant, "the variant"))
    return position_at(state_from(*files.read_position(_bytes_of(source), asked, _checked(encoding))))


def write_text(target: Path, text: str) -> None:
    try:
        target.write_bytes(text.encode())
    except OSError as error:
        raise BadInput(f"{target} cannot be written: {error.strerror}.") from error


def _bytes_of(source: object) -> bytes:
    return source if isinstance(source, bytes) else read_file(arguments.path(source, "the file"))


def _checked(encoding: object) -> str | None:
    return None if encoding is None else arguments.text(encoding, "the encoding")


def _state_before(action: records.MatchAction, game: records.MatchGame, length: int) -> PositionState:
    mover = action.mover
    stakes = stakes_of(game, length, action, mover)
    situation = Situation(
        game.seen_by(mover, action.position),
        cube=stakes.cube,
        owner=stakes.owner,
        length=length if stakes.away else 0,
        score=(length - stakes.away[0], length - stakes.away[1]) if stakes.away else (0, 0),
        crawford=stakes.crawford,
        doubled=action.side != mover and stakes.owner != "opponent",
        jacoby=stakes.jacoby,
        beaver=stakes.beaver,
        mover_on_top=bool(mover),
        cube_limit=stakes.limit,
    )
    task: Stage | Due = "name" if action.kind == "name" else action.stage or "throw"
    return PositionState(game.terms.rules, situation, task, stakes.cubeless and game.terms.rules.variant.cube)
