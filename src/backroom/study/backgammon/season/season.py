"""All of a player's decisions as one array, and the search of it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from backroom.core.records import Record
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import variant_named
from backroom.study.backgammon.position_ids import read_situation
from backroom.study.backgammon.season import index
from backroom.study.backgammon.season.filters import MatchFilter, Search
from backroom.study.backgammon.season.matches import OwnMatch, band_of
from backroom.study.names import name_key

MOST_ALIKE = 100

Mask = NDArray[np.bool_]
Part = tuple[str, float, float, bytes, bytes]
"""A match's id, and then as a `GameIndex` of his has them: luck, net luck, rows and shapes."""


class Address(Record):
    """Of one action."""

    match: str
    place: int
    action: int


class Hit(Record):
    address: Address
    move: int
    kind: str
    cube_error: str | None
    idea: str
    distance: int | None  # from the position that was searched for; 0 is that very position


class Season:
    def __init__(self, matches: Iterable[OwnMatch], parts: Sequence[Part]) -> None:
        """Matches come oldest first. One with no part is not reviewed yet, or not his, and is left out."""
        reviewed = {part[0] for part in parts}
        self.matches = sorted((each for each in matches if each.id in reviewed), key=lambda it: it.outline.details.day)
        self._numbers = {match.id: number for number, match in enumerate(self.matches)}
        known = [part for part in parts if part[0] in self._numbers]
        self._shapes: Sequence[bytes]
        ids, luck, net_luck, rows, self._shapes = zip(*known, strict=True) if known else ((),) * 5
        owners = np.array([self._numbers[each] for each in ids], np.int32)
        self.luck, self.net_luck = (np.bincount(owners, each, len(self.matches)) for each in (luck, net_luck))
        self.rows = np.frombuffer(b"".join(rows), index.ROW)
        self.match_of_row = np.repeat(owners, np.array(list(map(len, rows)), np.intp) // index.ROW.itemsize)

    def match(self, match_id: str) -> OwnMatch:
        return self.matches[self._numbers[match_id]]

    def matches_in(self, wanted: MatchFilter) -> Mask:
        """With a tag, those that have it as a whole."""
        if all(getattr(wanted, name) is None for name in MatchFilter.__struct_fields__):
            return np.ones(len(self.matches), bool)
        tag = wanted.tag and name_key(wanted.tag)
        return np.array(
            [
                match.is_in(wanted) and wanted.luck in (None, band_of(luck)) and (not tag or tag in match.tags)
                for match, luck in zip(self.matches, self.net_luck.tolist(), strict=True)
            ],
            bool,
        )

    def rows_in(self, wanted: MatchFilter, matches: Mask) -> Mask:
        chosen: Mask = matches[self.match_of_row]
        return chosen & (self.rows["variant"] == index.VARIANT_KEYS.index(wanted.variant)) if wanted.variant else chosen

    def search(self, wanted: Search, tagged: Collection[Address] = (), noted: Collection[Address] = ()) -> "Found":
        """`tagged` are the single decisions that have the search's tag, and `noted` those that have its words."""
        chosen = self.rows_in(wanted, self.matches_in(replace(wanted, tag=None, text=None)))
        if wanted.tag:
            chosen &= self.matches_in(MatchFilter(tag=wanted.tag))[self.match_of_row] | self.rows_at(tagged)
        if wanted.text:
            chosen &= self.matches_in(MatchFilter(text=wanted.text))[self.match_of_row] | self.rows_at(noted)
        for condition in _conditions(self.rows, wanted):
            chosen &= condition
        if position := position_sought(wanted):
            chosen &= self.rows["variant"] == index.VARIANT_KEYS.index(wanted.variant or "standard")
            distances, numbers = index.distances(b"".join(self._shapes), position), np.flatnonzero(chosen)
            nearest = self.first(numbers, distances[numbers], MOST_ALIKE)
            return Found(self, nearest, np.arange(len(nearest)), distances)
        numbers = np.flatnonzero(chosen)
        return Found(self, numbers, -(self.rows["loss"] if wanted.order == "loss" else self.match_of_row)[numbers])

    def first(self, numbers: NDArray[np.intp], figures: NDArray[Any], count: int) -> NDArray[np.intp]:
        """By the lowest figure. Where those tie, the latest match comes first, and its decisions as they were made."""
        if count < len(numbers):  # only those that may be wanted are sorted
            close = figures <= np.partition(figures, count)[count]
            numbers, figures = numbers[close], figures[close]
        age = len(self.matches) - self.match_of_row[numbers].astype(np.int64)
        ranks = (figures.astype(np.int64) << 41) + _key(age, self.rows["place"][numbers], self.rows["action"][numbers])
        return numbers[np.argsort(ranks)[:count]]

    def rows_at(self, addresses: Collection[Address]) -> Mask:
        known = [(self._numbers[at.match], at.place, at.action) for at in addresses if at.match in self._numbers]
        keys = _key(*np.array(known, np.int64).reshape(-1, 3).T)
        return np.isin(_key(self.match_of_row, self.rows["place"], self.rows["action"]), keys)


class Found:
    def __init__(
        self,
        season: Season,
        numbers: NDArray[np.intp],
        figures: NDArray[Any],
        distances: NDArray[np.int16] | None = None,
    ) -> None:
        self._season, self._numbers, self._figures, self._distances = season, numbers, figures, distances
        self.count = len(numbers)
        self.loss = int(season.rows["loss"][numbers].sum(dtype=np.int64)) / index.LOSS_UNITS

    def hits(self, start: int, stop: int) -> list[Hit]:
        return [self._hit(number) for number in self._season.first(self._numbers, self._figures, stop)[start:].tolist()]

    def among(self, addresses: Collection[Address]) -> set[Address]:
        """Those of them that were found."""
        return set(map(self._address, self._numbers[self._season.rows_at(addresses)[self._numbers]].tolist()))

    def _address(self, number: int) -> Address:
        season, row = self._season, self._season.rows[number]
        return Address(season.matches[season.match_of_row[number]].id, int(row["place"]), int(row["action"]))

    def _hit(self, number: int) -> Hit:
        row = self._season.rows[number]
        return Hit(
            self._address(number),
            int(row["move"]),
            index.KINDS[row["kind"]],
            index.CUBE_ERRORS[row["cube_error"]],
            index.IDEAS[row["idea"]],
            None if self._distances is None else int(self._distances[number]),
        )


def position_sought(wanted: Search) -> Position | None:
    return read_situation(wanted.like, variant_named(wanted.variant or "standard")).position if wanted.like else None


def _key(match: NDArray[Any], place: NDArray[Any], action: NDArray[Any]) -> NDArray[np.int64]:
    return (match.astype(np.int64) << 21) + (place.astype(np.int64) << 12) + action.astype(np.int64)


def _conditions(rows: NDArray[Any], wanted: Search) -> Iterator[Mask]:
    listed: dict[str, Sequence[object]] = {
        "kind": index.KINDS,
        "cube_error": index.CUBE_ERRORS,
        "idea": index.IDEAS,
        "holder": index.HOLDERS,
    }
    for name, values in listed.items():
        if value := getattr(wanted, name):
            yield rows[name] == values.index(value)
    if wanted.task:
        is_cube = wanted.task == "cube"
        yield (rows["task"] == index.TASKS.index("play" if is_cube else wanted.task)) ^ is_cube
    if wanted.cube:
        yield np.left_shift(1, rows["cube_turns"], dtype=np.int32) == wanted.cube
    if wanted.dice == "doublet":
        yield (rows["high"] == rows["low"]) & (rows["high"] > 0)
    elif wanted.dice:
        yield (rows["high"] == int(max(wanted.dice))) & (rows["low"] == int(min(wanted.dice)))
    if wanted.score:
        yield _at_score(rows, wanted.score)
    for name in ("loss", "needs", "opponent_needs", "pips", "lead"):
        yield from _within(rows, name, getattr(wanted, f"{name}_from"), getattr(wanted, f"{name}_to"))


def _at_score(rows: NDArray[Any], score: str) -> Mask:
    in_match, is_crawford = rows["needs"] > 0, rows["crawford"] > 0
    at_match_point = (rows["needs"] == 1) | (rows["opponent_needs"] == 1)
    scores: dict[str, Mask] = {"money": ~in_match, "match": in_match, "crawford": is_crawford}
    return scores.get(score, at_match_point & ~is_crawford)


def _within(rows: NDArray[Any], name: str, least: float | None, most: float | None) -> Iterator[Mask]:
    if least is None and most is None:
        return
    figures = rows["opponent_pips"].astype(np.int16) - rows["pips"] if name == "lead" else rows[name]
    units = index.LOSS_UNITS if name == "loss" else 1
    if name.endswith("needs"):
        yield figures > 0
    if least is not None:
        yield figures >= round(least * units, 6)
    if most is not None:
        yield figures <= round(most * units, 6)
