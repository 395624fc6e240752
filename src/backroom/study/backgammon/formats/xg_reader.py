"""Reads eXtreme Gammon's `.xg` and `.xgp`. gammonview parses the records, which are followed through our own rules."""

import struct
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from backroom.games.backgammon.terms import Terms
from backroom.study.backgammon.formats.game_builder import GameBuilder
from backroom.study.backgammon.formats.match_builder import MatchBuilder, men_of, position_of, variant_set_up_as
from backroom.study.backgammon.formats.xg_comments import Comments
from backroom.study.backgammon.match import Details, Match, tidy_comment, tidy_name
from backroom.study.decoding import unpack_first

MAGIC = b"RGMH"

_HEADER_BYTES, _THUMBNAIL_SIZE = 8232, slice(20, 24)
_MONEY_LENGTH = 99999
_RECORD_BYTES, _KIND, _KINDS_READ = 2560, 8, 6
_REST_OF_CUBE = struct.Struct("<24x2i4x26b")  # the answers to a beaver and a raccoon, and the board
_CUBE_LIMIT = 612  # in the first record
_DROP, _TAKE, _REDOUBLE = range(3)
_DAY_ZERO, _LAST_DAY = date(1899, 12, 30), 400_000

Fields = dict[str, Any]


def read_xg(data: bytes) -> Match:
    (_, heading), *records = _records(data)
    first_board = next((fields["pos_before"] for _, fields in records if any(fields.get("pos_before", ()))), None)
    match_builder = _heading(heading, variant_set_up_as(men_of(first_board)) if first_board else "standard")
    starts = [index for index, (kind, _) in enumerate(records) if kind == "header_game"]
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(records)], strict=False), 1):
        standing, builder = records[start][1], match_builder.begin_game(number)
        before, after = standing["comments"]
        builder.comment(before)
        _play_through(records[start + 1 : end], builder)
        builder.comment(after)
        match_builder.end_game(number, builder, (standing["score1"], standing["score2"]), standing["is_crawford"])
    return match_builder.match()


def _records(data: bytes) -> list[tuple[str, Fields]]:
    """The library's, with the fields that it leaves out. It sets no limit on the unpacked size."""
    from gvformat.xg import read_xg as read_records  # it brings in pydantic, which every command would wait for

    unpacked, later_parts = unpack_first(data[_HEADER_BYTES + int.from_bytes(data[_THUMBNAIL_SIZE], "little") :])
    records: list[tuple[str, Fields]] = read_records(data)
    starts = range(0, len(unpacked) - _RECORD_BYTES + 1, _RECORD_BYTES)
    wholes = (unpacked[start : start + _RECORD_BYTES] for start in starts if unpacked[start + _KIND] < _KINDS_READ)
    comments = Comments(later_parts)
    for (kind, fields), record in zip(records, wholes, strict=True):
        fields["comments"] = comments.of(record, record[_KIND])
        if kind == "cube":
            beaver, raccoon, *board = _REST_OF_CUBE.unpack_from(record)
            fields.update(answers=(fields["take"], beaver, raccoon), pos_before=board)
    exponent = min(unpacked[_CUBE_LIMIT], 30)
    records[0][1]["cube_limit"] = 2**exponent if exponent else None  # early versions leave it empty
    return records


def _heading(fields: Fields, variant: str) -> MatchBuilder:
    day = (_DAY_ZERO + timedelta(int(fields["date"]))).isoformat() if 0 < fields["date"] < _LAST_DAY else ""
    return MatchBuilder(
        names=(fields["player1"], fields["player2"]),
        length=0 if fields["match_length"] == _MONEY_LENGTH else fields["match_length"],
        terms=Terms(variant, cube=True, jacoby=fields["jacoby"], beaver=fields["beaver"]),
        cube_limit=fields["cube_limit"],
        details=Details(tidy_name(fields["event"]), "", tidy_name(fields["location"]), day),
        comment=tidy_comment(*fields["comments"]),
    )


def _play_through(records: Sequence[tuple[str, Fields]], builder: GameBuilder) -> None:
    """The first player is 1 and the second -1."""
    for index, (kind, fields) in enumerate(records):
        builder.comment(tidy_comment(*fields["comments"]), on_next=True)
        if kind == "move":
            _move(fields, builder)
        elif kind == "cube" and fields["doubled"] == 1:
            _double(fields, builder, play_goes_on=any(later == "move" for later, _ in records[index:]))
        elif kind == "cube" and not builder.actions:
            _set_up(fields["pos_before"], fields["cube_b"], builder)
            builder.on_roll = int(fields["actif"] < 0)
        elif kind == "footer_game" and fields["winner"]:
            builder.declare(int(fields["winner"] < 0), fields["points"])


def _set_up(board: Sequence[int], exponent: int, builder: GameBuilder) -> None:
    """The cube's exponent has its owner's sign."""
    if any(board):
        builder.set_up(position_of(board, builder.terms.rules.variant))
    if exponent:
        builder.set_cube(2 ** min(abs(exponent), 64), int(exponent < 0))


def _double(fields: Fields, builder: GameBuilder, play_goes_on: bool) -> None:
    side = int(fields["actif"] < 0)
    _set_up(fields["pos_before"], fields["cube_b"], builder)
    builder.double(side)
    for answer in fields["answers"]:
        side = 1 - side
        if answer != _REDOUBLE:
            if answer in (_DROP, _TAKE):
                builder.answer(side, takes=answer == _TAKE or play_goes_on)
            return
        builder.double(side)


def _move(fields: Fields, builder: GameBuilder) -> None:
    """The board before a play has the first player's men positive, and the one after it has the mover's."""
    side, (one, other), variant = int(fields["actifp"] < 0), fields["dice"], builder.terms.rules.variant
    if not one or not other:
        return
    _set_up(fields["pos_before"], 0 if builder.actions else fields["cube_a"], builder)
    if fields["played_from"] and any(fields["pos_after"]):
        after = position_of(fields["pos_after"], variant)
        builder.play_to(side, (one, other), after.flipped() if side else after)
    else:
        builder.leave_unplayed(side, (one, other))
