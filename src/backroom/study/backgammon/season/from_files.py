"""A player's season, from his match files."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from backroom.core.errors import BadInput
from backroom.engine.workers import Workers
from backroom.study.backgammon.fingerprint import could_be_one_match, fingerprint_of
from backroom.study.backgammon.formats.files import read_match
from backroom.study.backgammon.formats.sources import MatchSource
from backroom.study.backgammon.match import Match
from backroom.study.backgammon.review.decisions import JudgedAction
from backroom.study.backgammon.review.many_files import review_matches
from backroom.study.backgammon.review.rows import DecisionRow, rows_of
from backroom.study.backgammon.review.summary import Outline
from backroom.study.backgammon.season.kept_reviews import KeptReview, KeptReviews
from backroom.study.backgammon.season.matches import OwnMatch, players_named
from backroom.study.backgammon.season.positions import FoundPosition, found_position
from backroom.study.backgammon.season.season import Hit, Season


class SeasonFiles:
    def __init__(self, names: Sequence[str], plies: int, level: str | None, encoding: str | None) -> None:
        self.names, self._depth, self._encoding = names, (plies, level), encoding
        self._cache = KeptReviews(plies, level, encoding)
        self._games_of = lru_cache(1)(self._cache.games)
        self._days: dict[str, list[str]] = {}  # of the matches so far, by fingerprint
        self._files: dict[str, str] = {}  # by the key of each one's review, in the order given
        self._kept: dict[str, KeptReview] = {}
        self.unreadable: list[tuple[str, str]] = []  # each file's name, and the cause
        self.repeated: list[str] = []
        self.of_others: list[str] = []
        self.others = Counter[str]()  # the players in those

    def review(self, sources: Sequence[MatchSource], report: Callable[[float], None], workers: Workers | None) -> None:
        """`report` is told how many of the files are done."""
        begun = deque[tuple[int, str]]()

        def unreviewed() -> Iterator[Match]:
            for number, source in enumerate(sources):
                if found := self._unreviewed(source):
                    begun.append((number, found[0]))
                    yield found[1]

        def tell(done: float) -> None:
            report(begun[0][0] + (done % 1 or 1))

        for reviewed in review_matches(unreviewed(), len(sources), *self._depth, tell, workers):
            assert not isinstance(reviewed, BadInput)
            _, key = begun.popleft()
            self._kept[key] = self._cache.keep(key, reviewed)

    def _unreviewed(self, source: MatchSource) -> tuple[str, Match] | None:
        try:
            key = self._cache.key_of(data := source.read())
            if kept := self._cache.find(key):
                if self._admit(source.name, key, kept.outline, kept.fingerprint):
                    self._kept[key] = kept
                return None
            match = read_match(data, self._encoding)
        except BadInput as error:
            self.unreadable += [(source.name, str(error))] * source.is_expected
            return None
        return (key, match) if self._admit(source.name, key, Outline.of(match), fingerprint_of(match)) else None

    def _admit(self, name: str, key: str, outline: Outline, fingerprint: str) -> bool:
        """Whether it is a match of his that has not come already."""
        days = self._days.setdefault(fingerprint, [])
        if not players_named(outline.players, self.names):
            self.of_others.append(name)
            self.others.update(outline.players)
        elif any(could_be_one_match(day, outline.details.day) for day in days):
            self.repeated.append(name)
        else:
            days.append(outline.details.day)
            self._files[key] = name
            return True
        return False

    def season(self) -> Season:
        matches = [self._match(key) for key in self._files]
        parts = [
            (match.id, each.luck, each.net_luck, each.rows, each.shapes)
            for match in matches
            for each in self._kept[match.id].indexes
            if each.player in match.played_as
        ]
        return Season(matches, parts)

    def rows(self) -> Iterator[tuple[str, DecisionRow]]:
        for key, name in self._files.items():
            match = self._match(key)
            yield from ((name, row) for row in rows_of(match.outline, self._cache.games(key), match.played_as))

    def positions(self, hits: Iterable[Hit]) -> Iterator[FoundPosition]:
        for hit in sorted(hits, key=lambda hit: hit.address.match):
            at = hit.address
            review = self._games_of(at.match)[at.place]
            action, found = review.game.actions[at.action], review.judgements[at.action]
            decision = JudgedAction(review.game, action, found, at.action, hit.move)
            yield found_position(hit, self._match(at.match), decision, action.comment)

    def _match(self, key: str) -> OwnMatch:
        outline = self._kept[key].outline
        return OwnMatch(key, outline, players_named(outline.players, self.names))
