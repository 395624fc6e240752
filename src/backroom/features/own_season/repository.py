"""Reads a player's season from his reviews. It stores nothing of its own."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Text, cast, func, literal, select

from backroom.core.records import Record
from backroom.features.reviews import notes
from backroom.features.reviews.repository import finished_game
from backroom.store.schema.reviews import review_games, review_indexes, review_readers, reviews
from backroom.study.backgammon.match import MatchAction, MatchGame
from backroom.study.backgammon.notes import Note
from backroom.study.backgammon.review.decisions import JudgedAction
from backroom.study.backgammon.review.findings import Judgement
from backroom.study.backgammon.review.summary import Outline
from backroom.study.backgammon.season.filters import MatchFilter, Search
from backroom.study.backgammon.season.index import LAYOUT
from backroom.study.backgammon.season.matches import OwnMatch
from backroom.study.backgammon.season.season import Address, Found, Part, Season
from backroom.study.names import name_key

_readers, _indexes = review_readers.c, review_indexes.c
_read_outline, _read_sides = msgspec.json.Decoder(Outline).decode, msgspec.json.Decoder(tuple[int, ...]).decode

# `played_as` is a JSON list of numbers, and neither database can be asked about one as the other can.
_SIDES = func.replace(func.replace(_readers.played_as, "[", ","), "]", ",")
_IS_HIS = _SIDES.like(literal("%,") + cast(_indexes.player, Text) + ",%")


class Listed(Record):
    match: OwnMatch
    table_id: str | None
    added_at: int
    is_sure: bool  # of which player he was
    unjudged: int  # games
    is_indexed: bool

    @property
    def is_waiting(self) -> bool:
        return self.unjudged > 0 or not self.is_indexed

    @property
    def is_unclaimed(self) -> bool:
        return not self.match.played_as and not self.is_sure


class OwnSeason:
    """All that several searches of one player's decisions need, read once."""

    def __init__(self, connection: Connection, player_id: str, filters: Collection[MatchFilter]) -> None:
        needs_notes = any(each.text or each.tag for each in filters)
        needs_shapes = any(isinstance(each, Search) and each.like for each in filters)
        self._notes = notes.of_player(connection, player_id) if needs_notes else []
        self.listed = listed(connection, player_id, (each for each in self._notes if each[1].at is None))
        indexed = (each.match for each in self.listed if each.is_indexed)
        self.season = Season(indexed, parts(connection, player_id, with_shapes=needs_shapes))

    def search(self, wanted: Search) -> Found:
        tag = name_key(wanted.tag or "")
        tagged = [Address(match, *note.at) for match, note in self._notes if note.at and tag in note.tags]
        return self.season.search(wanted, tagged, self._noted_with(wanted.text) if wanted.text else ())

    def _noted_with(self, text: str) -> list[Address]:
        """Some of the words may be the match's, such as the opponent's name."""
        matches = {match.id: match for match in self.season.matches}
        return [
            Address(match, *note.at)
            for match, note in self._notes
            if note.at and match in matches and matches[match].has_words(text, note.text, *note.tags)
        ]


def listed(connection: Connection, player_id: str, noted: Iterable[tuple[str, Note]] = ()) -> list[Listed]:
    """In the order that they were added. They can be sought by the words and tags of the notes that are given."""
    words, tags = defaultdict[str, list[str]](list), dict[str, tuple[str, ...]]()
    for review_id, note in noted:
        words[review_id] += [note.text, *note.tags]
        if note.at is None:
            tags[review_id] = note.tags
    about = reviews.c.table_id, _readers.added_at, _readers.is_sure, reviews.c.unjudged, reviews.c.layout == LAYOUT
    query = select(reviews.c.id, reviews.c.outline, _readers.played_as, *about).join_from(review_readers, reviews)
    rows = connection.execute(query.where(_readers.player_id == player_id).order_by(_readers.added_at, reviews.c.id))
    return [
        Listed(
            OwnMatch(key, _read_outline(outline), _read_sides(sides), tags.get(key, ()), " ".join(words[key])),
            table_id,
            added_at,
            is_sure,
            unjudged,
            is_indexed,
        )
        for key, outline, sides, table_id, added_at, is_sure, unjudged, is_indexed in rows
    ]


def second_looks(connection: Connection, player_id: str) -> int:
    """How many marked decisions of his list wait for one."""
    games = review_games.c
    query = select(func.sum(games.second_looks))
    query = query.join_from(review_readers, review_games, games.review_id == _readers.review_id)
    return int(connection.scalar(query.where(_readers.player_id == player_id, games.second_looks > 0)) or 0)


def parts(
    connection: Connection, player_id: str, among: Sequence[str] | None = None, *, with_shapes: bool = False
) -> Sequence[Part]:
    shapes = _indexes.shapes if with_shapes else literal(b"")
    query = select(_indexes.review_id, _indexes.luck, _indexes.net_luck, _indexes.rows, shapes)
    query = query.join_from(review_readers, review_indexes, _indexes.review_id == _readers.review_id)
    query = query.where(_readers.player_id == player_id, _IS_HIS)
    return connection.execute(query if among is None else query.where(_readers.review_id.in_(among))).all()


class _Game(MatchGame):
    actions: tuple[msgspec.Raw, ...]  # type: ignore[assignment]


class _Review(Record):
    """A `GameReview`, of which only one action need be taken apart."""

    game: _Game
    judgements: tuple[msgspec.Raw, ...]


def decisions_at(connection: Connection, addresses: Iterable[Address]) -> Iterator[tuple[Address, JudgedAction]]:
    """Without those whose match has been deleted. Their moves are not counted."""
    in_order = sorted(addresses, key=lambda at: (at.match, at.place))
    for (review_id, place), group in groupby(in_order, lambda at: (at.match, at.place)):
        if body := finished_game(connection, review_id, place):
            review = msgspec.json.decode(body, type=_Review)
            game = MatchGame(*msgspec.structs.astuple(replace(review.game, actions=())))
            for at in group:
                action = msgspec.json.decode(review.game.actions[at.action], type=MatchAction)
                found = msgspec.json.decode(review.judgements[at.action], type=Judgement)
                yield at, JudgedAction(game, action, found, at.action, move=0)
