"""Where a player loses, and whether he is getting better. Each figure says which search finds its decisions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, product
from math import sqrt
from typing import Any

import numpy as np
from msgspec.structs import asdict
from numpy.typing import NDArray

from backroom.core.records import Record
from backroom.games.backgammon.variants import VARIANTS
from backroom.study.backgammon.coach.themes import THEMES
from backroom.study.backgammon.kinds import KIND_NAMES
from backroom.study.backgammon.review.decisions import CUBE_ERROR_NAMES
from backroom.study.backgammon.review.summary import PR_SCALE, rating
from backroom.study.backgammon.season import index
from backroom.study.backgammon.season.filters import MatchFilter
from backroom.study.backgammon.season.matches import LUCK_NAMES, OwnMatch, band_of
from backroom.study.backgammon.season.season import Season
from backroom.study.names import name_key

FARTHEST = 5  # a score of more points to go is counted with this one
LATEST_MATCHES = 40

_RARE_CUBE_ERRORS = ("too-good", "beaver")
_DEVIATIONS = 1.96

Query = dict[str, str | int]
"""Fields of a `Search`."""


class Figures(Record, kw_only=True):
    """Of some decisions."""

    key: str
    name: str
    search: Query
    decisions: int
    loss: float
    pr: float | None
    margin: float | None  # on each side of the PR, of its 95% interval


class MatchFigures(Figures, kw_only=True):
    """Of some matches."""

    matches: int
    won: int
    lost: int
    luck: float
    net_luck: float


class SeasonReport(Record, kw_only=True):
    """Each `by_` list holds every decision once. Those of decisions have the greatest loss first."""

    matches: int
    decisions: int
    pr: float | None
    luck: float  # the sum over his own throws, in equity
    by_month: list[MatchFigures]
    by_kind: list[Figures]
    cube_errors: list[Figures]  # here `decisions` counts the errors
    margin: float | None
    loss: float
    won: int
    lost: int
    net_luck: float  # his side's, less the other side's
    by_task: list[Figures]
    by_score: list[Figures]
    by_idea: list[Figures]
    by_variant: list[Figures]
    by_opponent: list[MatchFigures]
    by_event: list[MatchFigures]
    by_length: list[MatchFigures]
    by_luck: list[MatchFigures]
    latest: list[MatchFigures]  # single matches, oldest first. Those with no date are here only if none has one
    halves: list[MatchFigures]  # the earlier and the later of those with a date, if they are of several days
    against_self: int  # matches in which every player was he, which are neither won nor lost
    with_other_variants: int  # matches whose result and luck are partly from variants that were not asked for


_Label = tuple[str, str, Query]  # a figure's key, name and search


def report_on(season: Season, wanted: MatchFilter = MatchFilter()) -> SeasonReport:  # noqa: B008
    chosen = season.matches_in(wanted)
    in_scope = season.rows_in(wanted, chosen)
    rows = season.rows if in_scope.all() else season.rows[in_scope]
    losses = _Losses(rows["loss"])
    matches = _Matches(season, np.flatnonzero(chosen).tolist(), losses.by(season.match_of_row[in_scope], len(chosen)))
    whole = asdict(matches.together(("", "", {}), matches.numbers))
    scores = np.minimum(rows["needs"], FARTHEST) * (FARTHEST + 1) + np.minimum(rows["opponent_needs"], FARTHEST)
    errors = losses.figures(rows["cube_error"], [("", "", {}), *_labels("cube_error", CUBE_ERROR_NAMES)])[1:]
    themes, variants = ({key: each.name for key, each in named.items()} for named in (THEMES, VARIANTS))
    of_one_variant = matches.numbers if wanted.variant else ()
    return SeasonReport(
        **{name: figure for name, figure in whole.items() if name in SeasonReport.__struct_fields__},
        by_month=sorted(matches.by(_month), key=lambda each: each.key),
        by_kind=_worst_first(losses.figures(rows["kind"], _labels("kind", KIND_NAMES))),
        cube_errors=_worst_first(errors, keeping=lambda each: each.key not in _RARE_CUBE_ERRORS),
        by_task=losses.figures(np.minimum(rows["task"], 1), _labels("task", {"play": "Plays", "cube": "The cube"})),
        by_score=_worst_first(losses.figures(scores, [_score(*at) for at in product(range(FARTHEST + 1), repeat=2)])),
        by_idea=_worst_first(losses.figures(rows["idea"], _labels("idea", themes))),
        by_variant=_worst_first(losses.figures(rows["variant"], _labels("variant", variants))),
        by_opponent=_commonest_first(matches.by(_opponent)),
        by_event=_commonest_first(matches.by(_event)),
        by_length=sorted(matches.by(_length), key=lambda each: int(each.key)),
        by_luck=matches.by_luck(),
        latest=matches.singly((matches.dated or matches.numbers)[-LATEST_MATCHES:]),
        halves=matches.halves(),
        against_self=sum(season.matches[number].is_against_self for number in matches.numbers),
        with_other_variants=sum(len(season.matches[number].outline.variants) > 1 for number in of_one_variant),
    )


def figures_by_match(season: Season) -> list[MatchFigures]:
    numbers = list(range(len(season.matches)))
    return _Matches(season, numbers, _Losses(season.rows["loss"]).by(season.match_of_row, len(numbers))).singly(numbers)


class _Losses:
    def __init__(self, losses: NDArray[Any]) -> None:
        self._losses = losses.astype(np.float64)
        self._squares = self._losses**2

    def by(self, groups: NDArray[Any], count: int) -> list[list[float]]:
        """For each group: its decisions, the sum of their losses, and that of the squares."""
        numbers = groups.astype(np.intp)
        sums = [np.bincount(numbers, weights, count) for weights in (None, self._losses, self._squares)]
        totals: list[list[float]] = np.column_stack(sums).tolist()
        return totals

    def figures(self, groups: NDArray[Any], labels: Sequence[_Label]) -> list[Figures]:
        return [_figures(label, *sums) for label, sums in zip(labels, self.by(groups, len(labels)), strict=True)]


class _Matches:
    def __init__(self, season: Season, numbers: list[int], sums: list[list[float]]) -> None:
        self.numbers, self._matches = numbers, season.matches
        self.dated = [number for number in numbers if season.matches[number].outline.details.day]
        results = (match.result for match in season.matches)
        self._sums = [
            (*losses, result == "won", result == "lost", luck, net_luck)
            for losses, result, luck, net_luck in zip(
                sums, results, season.luck.tolist(), season.net_luck.tolist(), strict=True
            )
        ]

    def together(self, label: _Label, numbers: Sequence[int]) -> MatchFigures:
        sums = map(sum, zip((0,) * 7, *(self._sums[number] for number in numbers), strict=True))
        count, loss, squares, won, lost, luck, net_luck = sums
        return MatchFigures(
            **asdict(_figures(label, count, loss, squares)),
            matches=len(numbers),
            won=int(won),
            lost=int(lost),
            luck=round(luck, 3),
            net_luck=round(net_luck, 3),
        )

    def by(self, label_of: Callable[[OwnMatch], _Label]) -> list[MatchFigures]:
        groups: dict[str, tuple[_Label, list[int]]] = {}
        for number in self.numbers:
            label = label_of(self._matches[number])
            groups.setdefault(label[0], (label, []))[1].append(number)
        return [self.together(*group) for group in groups.values()]

    def singly(self, numbers: Iterable[int]) -> list[MatchFigures]:
        return [self.together(_single(self._matches[number]), [number]) for number in numbers]

    def by_luck(self) -> list[MatchFigures]:
        bands = {number: band_of(self._sums[number][-1]) for number in self.numbers}
        labels = _labels("luck", LUCK_NAMES)
        return [self.together(label, [at for at, band in bands.items() if band == label[0]]) for label in labels]

    def halves(self) -> list[MatchFigures]:
        """Parted between two days, as near as can be to the middle decision."""
        dated = self.dated
        days = [self._matches[number].outline.details.day for number in dated]
        so_far = list(accumulate(self._sums[number][0] for number in dated))
        partings = [at for at in range(1, len(dated)) if days[at - 1] != days[at]]
        if not partings:
            return []
        at = min(partings, key=lambda at: abs(2 * so_far[at - 1] - so_far[-1]))
        return [
            self.together(("earlier", f"Up to {days[at - 1]}", {"until": days[at - 1]}), dated[:at]),
            self.together(("later", f"Since {days[at]}", {"since": days[at]}), dated[at:]),
        ]


def _figures(label: _Label, count: float, loss: float, squares: float) -> Figures:
    """The margin takes each decision as a trial of its own."""
    key, name, search = label
    margin = None
    if count > 1:
        variance = max(squares - loss**2 / count, 0) / (count - 1)
        margin = round(PR_SCALE * _DEVIATIONS * sqrt(variance / count) / index.LOSS_UNITS, 2)
    lost, decisions = loss / index.LOSS_UNITS, int(count)
    return Figures(
        key=key, name=name, search=search, decisions=decisions, loss=lost, pr=rating(lost, decisions), margin=margin
    )


def _worst_first(figures: Iterable[Figures], keeping: Callable[[Figures], bool] = lambda _: False) -> list[Figures]:
    """Without those that have no decision, unless they are to be kept."""
    return sorted((each for each in figures if each.decisions or keeping(each)), key=lambda each: -each.loss)


def _commonest_first(figures: Iterable[MatchFigures]) -> list[MatchFigures]:
    return sorted(figures, key=lambda each: (-each.matches, -each.decisions, each.key))


def _labels(field: str, names: Mapping[Any, str]) -> list[_Label]:
    return [(key, name, {field: key}) for key, name in names.items()]


def _score(needs: int, opponent_needs: int) -> _Label:
    if not needs:
        return "money", "Money play", {"score": "money"}
    search: Query = {}
    for field, points in (("needs", needs), ("opponent_needs", opponent_needs)):
        search |= {f"{field}_from": points} | ({f"{field}_to": points} if points < FARTHEST else {})
    mine, theirs = (f"{points}{'+' * (points == FARTHEST)}" for points in (needs, opponent_needs))
    return f"{needs}-{opponent_needs}", f"{mine}-away, {theirs}-away", search


def _month(match: OwnMatch) -> _Label:
    month = match.outline.details.day[:7]
    return month, month or "No date", {"month": month}


def _opponent(match: OwnMatch) -> _Label:
    name = match.opponent
    return name_key(name), name, {"opponent": name}


def _event(match: OwnMatch) -> _Label:
    event = match.outline.details.event
    return name_key(event), event or "No event", {"event": event}


def _length(match: OwnMatch) -> _Label:
    length = match.outline.length
    return str(length), f"Match to {length}" if length else "Money play", {"length": length}


def _single(match: OwnMatch) -> _Label:
    return match.id, ", ".join(filter(None, (match.opponent, match.outline.details.day))), {"match": match.id}
