"""One of a player's matches, from his side."""

from bisect import bisect
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import get_args

from backroom.core.records import Record
from backroom.study.backgammon.review.summary import Outline
from backroom.study.backgammon.season.filters import LuckBand, MatchFilter, Result
from backroom.study.names import name_key

LUCK_NAMES: Mapping[LuckBand, str] = dict(
    zip(get_args(LuckBand), ("Very unlucky", "Unlucky", "Even dice", "Lucky", "Very lucky"), strict=True)
)
_LUCK_BOUNDS = (-2, -0.5, 0.5, 2)
_LUCK_BANDS = tuple(LUCK_NAMES)


class OwnMatch(Record):
    id: str
    outline: Outline
    played_as: Sequence[int]  # the match's players that he was
    tags: Collection[str] = ()  # of the whole match
    noted: str = ""  # the words of his notes and tags, by which it can be sought

    @property
    def opponent(self) -> str:
        others = [name for index, name in enumerate(self.outline.players) if index not in self.played_as]
        return others[0] if len(others) == 1 else "Several players" if others else "Yourself"

    @property
    def is_against_self(self) -> bool:
        return len(self.played_as) == len(self.outline.players)

    @property
    def result(self) -> Result:
        """A match that is unfinished has none. In a session he must have done better than the average player."""
        scores = self.outline.scores
        if not 0 < len(self.played_as) < len(scores) or max(scores) < self.outline.length:
            return "neither"
        margin = sum(scores[each] for each in self.played_as) * len(scores) - sum(scores) * len(self.played_as)
        return "won" if margin > 0 else "lost" if margin < 0 else "neither"

    def is_in(self, wanted: MatchFilter) -> bool:
        """By all but its tags and its luck, which need its decisions too."""
        outline, day = self.outline, self.outline.details.day
        return (
            wanted.match in (None, self.id)
            and wanted.length in (None, outline.length)
            and wanted.month in (None, day[:7])
            and (wanted.since is None or day >= wanted.since)
            and (wanted.until is None or "" < day <= wanted.until)
            and (wanted.result is None or wanted.result == self.result)
            and (wanted.opponent is None or name_key(wanted.opponent) == name_key(self.opponent))
            and (wanted.event is None or name_key(wanted.event) == name_key(outline.details.event))
            and (wanted.variant is None or wanted.variant in outline.variants)
            and (not wanted.text or self.has_words(wanted.text))
        )

    def has_words(self, text: str, *also: str) -> bool:
        details = self.outline.details
        about = *self.outline.players, details.event, details.round, details.site, details.date, self.noted, *also
        known = name_key(" ".join(about))
        return all(word in known for word in name_key(text).split())


def players_named(players: Sequence[str], names: Iterable[str]) -> list[int]:
    keys = set(map(name_key, names))
    return [index for index, player in enumerate(players) if name_key(player) in keys]


def band_of(net_luck: float) -> LuckBand:
    return _LUCK_BANDS[bisect(_LUCK_BOUNDS, net_luck)]
