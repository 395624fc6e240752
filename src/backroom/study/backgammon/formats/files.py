"""Reads a match or a position, whose format is told by its content, and writes a match in the format of a suffix."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import VARIANTS, Variant
from backroom.study.backgammon import position_ids
from backroom.study.backgammon.formats import bgf_reader, xg_reader
from backroom.study.backgammon.formats.json_record import read_record, write_record
from backroom.study.backgammon.formats.mat_reader import read_mat
from backroom.study.backgammon.formats.mat_writer import write_mat
from backroom.study.backgammon.formats.sgf_reader import read_sgf
from backroom.study.backgammon.formats.sgf_writer import write_sgf
from backroom.study.backgammon.match import Match, MatchGame
from backroom.study.backgammon.situation import Situation, owner_seen_by
from backroom.study.decoding import LARGEST_FILE, MEGABYTE, ZIP, decode_text, read_file, ungzipped

WRITERS: Mapping[str, Callable[[Match], str]] = {
    ".mat": write_mat,
    ".txt": write_mat,
    ".sgf": write_sgf,
    ".json": write_record,
}

_SGF = re.compile(r"^[ \t]*+\(\s*+;\s*+[A-Za-z]{1,2}\s*+\[", re.M)
_MAT = re.compile(r"^[ \t]*+game[ \t#]*+[0-9]", re.I | re.M)


class OnlyAPosition(BadInput):
    """A match was wanted."""


def read_match(data: bytes, encoding: str | None = None) -> Match:
    """Raises `BadInput`, which names the cause and, in a text format, the line."""
    found, guessed = _read(data, encoding)
    if isinstance(found, str) and not position_ids.holds_an_id(found[: position_ids.LONGEST_PASTE]):
        raise BadInput("No line begins a game, as 'Game 1' does, and this is not .sgf, .xg, .bgf or Backroom's .json.")
    if isinstance(found, str) or _is_only_a_position(found):
        raise OnlyAPosition("This is a position, not a match; open it on the analysis board, or with `backroom hint`.")
    if guessed:
        guess = f"The file is not Unicode, and was read as {guessed}. If a name is wrong, give the file's encoding."
        return replace(found, warnings=(guess, *found.warnings))
    return found


def load_match(path: Path, encoding: str | None = None) -> Match:
    return read_match(read_file(path), encoding)


def read_position(
    data: bytes, variant: Variant = VARIANTS["standard"], encoding: str | None = None
) -> tuple[Variant, Situation]:
    """From a saved position, or a file with an ID or position text. `variant` serves where the file names none."""
    found, _ = _read(data, encoding)
    if isinstance(found, str):
        return variant, position_ids.read_situation(found[: position_ids.LONGEST_PASTE], variant)
    game, *others = found.games
    if others or len({action.position for action in game.actions}) != 1:
        raise BadInput("This is a match, not a position; ask for its review, as with `backroom analyse`.")
    if game.terms.variant != "standard" or not position_ids.has_ids(variant):
        variant = game.terms.rules.variant
    return variant, _first_situation(game, found.length, variant)


def write_match(match: Match, suffix: str) -> str:
    if suffix.lower() not in WRITERS:
        raise BadInput(f"A match is written as {', '.join(WRITERS)}, not as {suffix[:20] or 'a file with no suffix'}.")
    return WRITERS[suffix.lower()](match)


def _read(data: bytes, encoding: str | None) -> tuple[Match | str, str | None]:
    """The match, or the text itself if it is in none of the formats; and the encoding, if that had to be guessed."""
    if len(data) > LARGEST_FILE:
        raise BadInput(f"A match file is at most {LARGEST_FILE // MEGABYTE} MB.")
    data = ungzipped(data)
    if data.startswith(xg_reader.MAGIC):
        return _read_binary(xg_reader.read_xg, data, "eXtreme Gammon"), None
    if bgf_reader.MAGIC.match(data):
        return _read_binary(bgf_reader.read_bgf, data, "BGBlitz"), None
    if data.startswith(ZIP):
        raise BadInput("This is a zip archive; unpack it, and give the match files inside.")
    decoded = decode_text(data, encoding)
    if not (text := decoded.text).strip():
        raise BadInput("The file is empty.")
    if text.lstrip().startswith("{"):
        return read_record(text), decoded.guessed
    if _SGF.search(text):
        return read_sgf(text), decoded.guessed
    return read_mat(text) if _MAT.search(text) else text, decoded.guessed


def _read_binary(read: Callable[[bytes], Match], data: bytes, program: str) -> Match:
    try:
        return read_record(write_record(read(data)))  # which checks every figure that the library passed on
    except BadInput:
        raise
    except Exception as error:  # the library raises whatever the damage happens to cause
        raise BadInput(f"This {program} file is damaged, or of a kind that cannot be read.") from error


def _is_only_a_position(match: Match) -> bool:
    """One turn, in which no man has moved and no double has been answered."""
    game, *others = match.games
    if others or game.result or match.warnings or len(game.actions) != 1:
        return False
    return game.actions[0].after in (None, game.actions[0].position)


def _first_situation(game: MatchGame, length: int, variant: Variant) -> Situation:
    action = game.actions[0]
    mover, cube = action.side, action.cube
    return Situation(
        position=Position.parse(str(game.seen_by(mover, action.position)), variant),
        dice=action.dice and (max(action.dice), min(action.dice)),
        cube=cube.value,
        owner=owner_seen_by(mover, cube),
        length=length,
        score=(game.score[mover], game.score[1 - mover]),
        crawford=game.crawford,
        doubled=action.kind == "double" and len(game.actions) == 1,
        jacoby=game.terms.jacoby,
        beaver=game.terms.beaver,
        cube_limit=game.cube_limit,
    )
