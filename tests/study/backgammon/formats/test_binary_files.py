"""Small .xg and .bgf files, laid out here as those programs lay them out."""

import gzip
import json
import struct
import zlib

import pytest

from backroom.core.errors import BadInput
from backroom.study.backgammon.formats.files import read_match, read_position
from backroom.study.backgammon.position_ids import read_situation
from tests.study.backgammon.matches import story

START = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
FIVE_POINT_MADE = [*START[:5], 2, 4, 0, 2, *START[9:]]
BGF_HEADER = b'{"format":"BGF","version":"1.0","compress":true}\n'
TWIN = read_match(
    b"0 point match\nGame 1\nAnn : 0   Bob : 0\n"
    b"1) 31: 8/5 6/5   Doubles => 2\n2) Beavers => 4   Takes\n3)                   65: ???\n      Wins 4 points"
)


def xg_record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into(f"<{layout}", record, offset, *values)
    return bytes(record)


def xg_file(packed):
    return b"RGMH".ljust(8232, b"\0") + packed


def test_an_xg_beaver_is_not_a_pass():
    records = [
        xg_record(0, (9, "4p", b"Ann"), (50, "4p", b"Bob"), (92, "i", 99999)),
        xg_record(1),
        xg_record(3, (9, "26b", *START), (35, "26b", *FIVE_POINT_MADE), (64, "2i", 1, 7), (100, "2i", 3, 1)),
        xg_record(2, (12, "3i", -1, 1, 2)),
        xg_record(3, (9, "26b", *FIVE_POINT_MADE), (64, "2i", -1, -1), (100, "2i", 6, 5)),
        xg_record(4, (24, "2i", 1, 4)),
    ]
    match = read_match(xg_file(zlib.compress(b"".join(records))))
    assert (match.players, match.length, match.scores, match.warnings) == (("Ann", "Bob"), 0, (4, 0), ())
    assert story(match) == story(TWIN)


def test_an_xgs_comments_are_kept_as_plain_text():
    records = [
        xg_record(0, (9, "4p", b"Ann"), (50, "4p", b"Bob"), (92, "i", 3), (576, "2i", 2, -1)),
        xg_record(1, (56, "2i", -1, 3)),
        xg_record(
            3, (9, "26b", *START), (35, "26b", *FIVE_POINT_MADE), (64, "2i", 1, 7), (100, "2i", 3, 1), (2524, "i", 1)
        ),
        xg_record(2, (12, "3i", -1, 1, 0), (292, "i", 0)),
    ]
    lines = [
        rb"{\rtf1\ansi{\fonttbl{\f0 Tahoma;}}Tr\'e8s t\'f4t\par " + b"\x01\x02\\u1046?}",
        b"Good",
        b"The final",
        b"Oh",
    ]
    parts = b"".join(records), records[0] * 2, b"\r\n".join(lines) + b"\r\n", b"\x08temp.xgc".ljust(532, b"\0")
    match = read_match(xg_file(b"".join(map(zlib.compress, parts)) + bytes(36)))
    assert [match.comment, *(each.comment for each in match.games[0].actions)] == [
        "The final",
        "Good",
        "Très tôt\nЖ",
        "Oh",
    ]


RACE = [0, 0, 0, 2, 0, 0, 3, *[0] * 13, -4, 0, 0, 0, -1, 0]


def xg_game(*records, length=7):
    heading = xg_record(0, (9, "4p", b"Ann"), (50, "4p", b"Bob"), (92, "i", length))
    return xg_file(zlib.compress(b"".join([heading, xg_record(1, (12, "2i", 1, 3)), *records])))


def xg_cube(player, doubled, answers, exponent):
    return xg_record(2, (12, "6i", player, doubled, *(*answers, -1, -1, -1)[:3], exponent), (36, "26b", *RACE))


def test_an_xg_game_can_start_with_a_redouble():
    match = read_match(xg_game(xg_cube(-1, 1, [0], -1), xg_record(4, (24, "2i", -1, 2))))
    told = [(each.kind, each.position, each.cube.value, each.cube.owner) for each in match.games[0].actions]
    assert told == [(kind, "6x3 3x2 | 5x4 1", 2, 1) for kind in ("double", "drop")]
    assert (match.scores, match.warnings) == ((1, 5), ())


def test_an_xg_raccoon_has_its_answer():
    [game] = read_match(xg_game(xg_cube(1, 1, [2, 2, 0], 0), length=99999)).games
    assert [(each.kind, each.side) for each in game.actions[2:]] == [("beaver", 0), ("drop-beaver", 1)]


@pytest.mark.parametrize(
    ("records", "dice"),
    [
        ([xg_cube(-1, -1, [], -1)], "00"),
        ([xg_cube(-1, 1, [], -1)], "D"),
        ([xg_cube(-1, -2, [], -1), xg_record(3, (9, "26b", *RACE), (64, "i", -1), (100, "3i", 2, 5, -1))], "52"),
    ],
    ids=["cube", "doubled", "play"],
)
def test_an_xgp_is_a_position(records, dice):
    wanted = read_situation(f"XGID=-A---D-------------c--b---:1:1:1:{dice}:3:1:0:7:10")
    assert read_position(xg_game(*records))[1] == wanted
    with pytest.raises(BadInput, match="is a position"):
        read_match(xg_game(*records))


def bgf_turn(player, red, green, sources=(-1,), targets=(-1,)):
    return {"player": player, "red": red, "green": green, "from": sources, "to": targets}


def test_a_bgf_is_followed_through_our_rules():
    moves = [bgf_turn(-1, 3, 1, [8, 6, -1], [5, 5, -1]), bgf_turn(1, 1, 7), bgf_turn(-1, 3, 7), bgf_turn(1, 4, 7)]
    game = {"initial": {"points": [*START[24:0:-1], 0, 0]}, "moves": moves, "wonPoints": 1}
    contents = {"games": [game], "matchlen": 5, "nameGreen": "Ann", "nameRed": "Bob", "finalRed": 1}
    match = read_match(BGF_HEADER + gzip.compress(json.dumps(contents).encode()))
    assert (match.players, match.length, match.scores, match.warnings) == (("Ann", "Bob"), 5, (0, 1), ())
    assert [(action.kind, action.side, action.play) for action in match.games[0].actions] == [
        ("play", 0, "8/5 6/5"),
        ("double", 1, ""),
        ("drop", 0, ""),
    ]


@pytest.mark.parametrize("wrap", [xg_file, BGF_HEADER.__add__, bytes], ids=["xg", "bgf", "gzip"])
def test_the_unpacked_size_is_limited(wrap):
    with pytest.raises(BadInput, match="unpacks to more than the limit of 16 MB"):
        read_match(wrap(gzip.compress(bytes(17 * 1024 * 1024), 1)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xg_file(zlib.compress(bytes(9000))[:-6]), "cut short"),
        (xg_file(b"not packed"), "damaged"),
        (xg_file(zlib.compress(b"")), "eXtreme Gammon file is damaged"),
        (BGF_HEADER + b":)\n\x01" + b"\xf8" * 5000, "BGBlitz file is damaged"),
        (b"PK\x03\x04", "zip archive"),
        (b"(;FF[4]GM[1]SZ[19];B[dd])", "Line 1: This SGF holds another game"),
        (b"(;FF[4]GM[6]\n;W[31hefe]\n;B[6", "Line 3: The file ends"),
        (b"(;FF[4]GM[6]\n;W[71hefe])", "Line 2: '71hefe' is not a play"),
        (b"Game 1" + bytes(8 * 1024 * 1024), "at most 8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_names_the_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_match(data)
