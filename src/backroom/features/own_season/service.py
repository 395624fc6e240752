"""A player's list of matches, his season, and the search of his decisions."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from math import ceil

from sqlalchemy import Connection

from backroom.features.own_season import repository
from backroom.features.own_season.repository import Listed, OwnSeason
from backroom.features.own_season.views import MatchLine, MatchList, SearchResults, SeasonView, Standing
from backroom.features.reviews import notes
from backroom.features.reviews.fair_play import live_boards
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.model.events import PlayerId
from backroom.study.backgammon.notes import Note
from backroom.study.backgammon.season.filters import MatchFilter, Result, Search
from backroom.study.backgammon.season.positions import found_position
from backroom.study.backgammon.season.report import MatchFigures, figures_by_match, report_on
from backroom.study.backgammon.season.season import Season, position_sought

MATCHES_ON_A_PAGE, POSITIONS_ON_A_PAGE = 25, 12
_NAMES_SUGGESTED = 6
_NO_NOTE = Note()


class SeasonService:
    def __init__(self, table_cache: TableCache) -> None:
        self._database, self._table_cache = table_cache.database, table_cache
        self._slow_reads = table_cache.slow_reads

    async def season(self, player: PlayerId, wanted: MatchFilter) -> SeasonView:
        return await self._slow_reads.read(player, season_view, player, wanted)

    async def matches(self, player: PlayerId, text: str, result: Result | None, page: int) -> MatchList:
        return await self._slow_reads.read(player, match_list, player, MatchFilter(text=text, result=result), page)

    async def search(self, player: PlayerId, wanted: Search, page: int) -> SearchResults:
        await self.check_fair(player, wanted)
        return await self._slow_reads.read(player, search_results, player, wanted, page)

    async def check_fair(self, player: PlayerId, wanted: Search) -> None:
        """Reviewed positions like one that he has before him would be help with it."""
        if position := position_sought(wanted):
            (await live_boards(self._database, self._table_cache, player)).refuse([position])


def season_view(connection: Connection, player: PlayerId, wanted: MatchFilter) -> SeasonView:
    own = OwnSeason(connection, player, [wanted])
    variants = {variant for match in own.season.matches for variant in match.outline.variants}
    return SeasonView(_standing(connection, player, own.listed), sorted(variants), report_on(own.season, wanted))


def _standing(connection: Connection, player: PlayerId, listed: Sequence[Listed]) -> Standing:
    unclaimed = [each.match for each in listed if each.is_unclaimed]
    names = Counter(name for match in unclaimed for name in match.outline.players)
    waiting = sum(each.is_waiting for each in listed)
    looks = repository.second_looks(connection, player)
    return Standing(len(listed), waiting, len(unclaimed), names.most_common(_NAMES_SUGGESTED), looks)


def match_list(connection: Connection, player: PlayerId, wanted: MatchFilter, page: int) -> MatchList:
    listed = repository.listed(connection, player, notes.of_player(connection, player) if wanted.text else ())
    found = sorted((each for each in listed if each.match.is_in(wanted)), key=_day_of)[::-1]
    shown = found[(page - 1) * MATCHES_ON_A_PAGE : page * MATCHES_ON_A_PAGE]
    ids = [each.match.id for each in shown]
    season = Season((each.match for each in shown if each.is_indexed), repository.parts(connection, player, ids))
    figures = {each.key: each for each in figures_by_match(season)}
    noted = {match: note for match, note in notes.of_player(connection, player, ids) if note.at is None}
    lines = [_line(each, figures.get(each.match.id), noted.get(each.match.id, _NO_NOTE)) for each in shown]
    return MatchList(_standing(connection, player, listed), len(found), ceil(len(found) / MATCHES_ON_A_PAGE), lines)


def _day_of(listed: Listed) -> str:
    """A match with no date is listed by the day that it came."""
    return listed.match.outline.details.day or datetime.fromtimestamp(listed.added_at / 1000, UTC).date().isoformat()


def _line(listed: Listed, figures: MatchFigures | None, note: Note) -> MatchLine:
    match, outline = listed.match, listed.match.outline
    return MatchLine(
        id=match.id,
        players=outline.players,
        played_as=tuple(match.played_as),
        unclaimed=listed.is_unclaimed,
        scores=outline.scores,
        result=match.result,
        length=outline.length,
        variant=outline.variants[0],
        later_variants=outline.variants[1:],
        details=outline.details,
        table=listed.table_id,
        added=listed.added_at / 1000,
        progress=1 - listed.unjudged / len(outline.games) if listed.is_indexed else 0,
        decisions=figures.decisions if figures else 0,
        pr=figures.pr if figures else None,
        net_luck=figures.net_luck if figures else None,
        note=note.text,
        tags=note.tags,
    )


def search_results(connection: Connection, player: PlayerId, wanted: Search, page: int) -> SearchResults:
    own = OwnSeason(connection, player, [wanted])
    found = own.search(wanted)
    hits = found.hits((page - 1) * POSITIONS_ON_A_PAGE, page * POSITIONS_ON_A_PAGE)
    decisions = dict(repository.decisions_at(connection, (hit.address for hit in hits)))
    ids = [hit.address.match for hit in hits]
    noted = {(match, note.at): note for match, note in notes.of_player(connection, player, ids)}
    positions = []
    for hit in hits:
        if decision := decisions.get(at := hit.address):
            note = noted.get((at.match, (at.place, at.action)), _NO_NOTE)
            positions.append(found_position(hit, own.season.match(at.match), decision, note.text, note.tags))
    pages = ceil(found.count / POSITIONS_ON_A_PAGE)
    tags, looks = notes.tags_of(connection, player), repository.second_looks(connection, player)
    return SearchResults(wanted, found.count, found.loss, pages, positions, tags, looks)
