"""Adds up a review, for each player."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import add

from msgspec.structs import astuple, replace

from backroom.core.records import Record
from backroom.study.backgammon.match import Details, GameResult, Match, MatchGame
from backroom.study.backgammon.review.findings import GameReview

PR_SCALE = 500


class Tally(Record, omit_defaults=True):
    plays: int = 0
    play_loss: float = 0.0
    cubes: int = 0
    cube_loss: float = 0.0
    luck: float = 0.0
    doubtful: int = 0
    errors: int = 0
    blunders: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self), astuple(other)))

    @property
    def decisions(self) -> int:
        return self.plays + self.cubes

    @property
    def pr(self) -> float | None:
        return rating(self.play_loss + self.cube_loss, self.decisions)


Tallies = Mapping[int, Tally]
"""By player, for one game."""


class PlayerSummary(Record):
    name: str
    score: int
    decisions: int
    pr: float | None  # none without a decision
    luck: float  # the sum over his throws, in equity
    play_pr: float | None
    cube_pr: float | None
    doubtful: int
    errors: int
    blunders: int


class GameLine(Record):
    """What a list of the games shows."""

    number: int
    board: int
    variant: str
    players: tuple[int, int]
    score: tuple[int, int]
    result: GameResult | None
    actions: int


class Outline(Record):
    """A match without its moves."""

    players: tuple[str, ...]
    length: int
    scores: tuple[int, ...]
    details: Details
    warnings: tuple[str, ...]
    games: tuple[GameLine, ...]

    @classmethod
    def of(cls, match: Match) -> "Outline":
        games = tuple(
            GameLine(
                each.number, each.board, each.terms.variant, each.players, each.score, each.result, len(each.actions)
            )
            for each in match.games
        )
        return cls(match.players, match.length, match.scores, match.details, match.warnings, games)

    @property
    def variants(self) -> list[str]:
        """In the order in which they were first played."""
        return list(dict.fromkeys(game.variant for game in self.games))

    def with_games(self, games: tuple[MatchGame, ...]) -> Match:
        whole = Match(players=self.players, length=self.length, scores=self.scores, games=games)
        return replace(whole, details=self.details, warnings=self.warnings)


class Summary(Record):
    length: int
    details: Details
    warnings: tuple[str, ...]
    players: tuple[PlayerSummary, ...]  # over the games that are reviewed
    games: tuple[GameLine, ...]
    reviewed: tuple[int, ...]  # which of the games
    progress: float  # from 0 to 1


def tally(review: GameReview) -> dict[int, Tally]:
    tallies: dict[int, Tally] = defaultdict(Tally)
    for action, found in zip(review.game.actions, review.judgements, strict=True):
        marks = (int(found.mark == mark) for mark in ("doubtful", "error", "blunder"))
        one = Tally(0, 0, 0, 0, found.luck or 0.0, *marks)
        if found.counts and action.stage:
            one = replace(one, plays=1, play_loss=found.loss)
        elif found.counts:
            one = replace(one, cubes=1, cube_loss=found.loss)
        tallies[action.player] += one
    return dict(tallies)


def summarise(outline: Outline, by_game: Mapping[int, Tallies]) -> Summary:
    """`by_game` has an entry for each game that is reviewed so far."""
    players = tuple(
        _player(name, score, (tallies.get(player, Tally()) for tallies in by_game.values()))
        for player, (name, score) in enumerate(zip(outline.players, outline.scores, strict=True))
    )
    work = [game.actions + 1 for game in outline.games]
    progress = sum(work[index] for index in by_game) / sum(work)
    reviewed = tuple(sorted(by_game))
    return Summary(outline.length, outline.details, outline.warnings, players, outline.games, reviewed, progress)


def _player(name: str, score: int, tallies: Iterable[Tally]) -> PlayerSummary:
    total = sum(tallies, Tally())
    return PlayerSummary(
        name=name,
        score=score,
        decisions=total.decisions,
        pr=total.pr,
        luck=round(total.luck, 3),
        play_pr=rating(total.play_loss, total.plays),
        cube_pr=rating(total.cube_loss, total.cubes),
        doubtful=total.doubtful,
        errors=total.errors,
        blunders=total.blunders,
    )


def rating(loss: float, decisions: int) -> float | None:
    return round(PR_SCALE * loss / decisions, 2) if decisions else None
