"""What the season's routes answer."""

from backroom.core.records import Record
from backroom.study.backgammon.match import Details
from backroom.study.backgammon.season.filters import Result, Search
from backroom.study.backgammon.season.positions import FoundPosition
from backroom.study.backgammon.season.report import SeasonReport


class Standing(Record):
    """Of his whole list."""

    listed: int
    waiting: int  # for their review
    unclaimed: int  # in which no player is known to be he
    likely_names: list[tuple[str, int]]  # the commonest in those, each with its number of matches
    second_looks: int  # the marked decisions of his list that are yet to be judged at the level `deep`


class SeasonView(Record):
    standing: Standing
    variants: list[str]  # that he has played
    report: SeasonReport


class MatchLine(Record):
    id: str
    players: tuple[str, ...]
    played_as: tuple[int, ...]
    unclaimed: bool  # it is not known whether he played
    scores: tuple[int, ...]
    result: Result
    length: int
    variant: str  # of its first game
    later_variants: list[str]  # as in tavli
    details: Details
    table: str | None
    added: float  # Unix seconds
    progress: float
    decisions: int  # these three are his own, so far
    pr: float | None
    net_luck: float | None
    note: str
    tags: tuple[str, ...]


class MatchList(Record):
    standing: Standing
    count: int  # of those that were asked for
    pages: int
    matches: list[MatchLine]


class SearchResults(Record):
    search: Search  # as it was understood
    count: int
    loss: float
    pages: int
    positions: list[FoundPosition]
    tags: list[str]  # all that he has used
    second_looks: int  # the marked decisions of his list that are yet to be judged at the level `deep`
