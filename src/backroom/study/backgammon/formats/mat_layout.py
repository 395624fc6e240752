"""Cuts the text of a Jellyfish transcript into its heading, games and cells. What they mean is for `mat_reader`."""

import re
from dataclasses import dataclass, field

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.games.backgammon.terms import Side
from backroom.study.backgammon.match import MOST_GAME_ACTIONS, MOST_GAMES

LONGEST_LINE = 600

GAME = re.compile(r"game\s*#?\s*([0-9]{1,6})\b", re.I)
_LENGTH = re.compile(r"\b([0-9]{1,5})[\s-]*(?:points?|pts?)\s+match\b", re.I)
_MONEY = re.compile(r"money (?:game|session|play)|unlimited (?:game|session|match)", re.I)
_TAG = re.compile(r"""[;#]?\s*\[\s*([a-z][a-z0-9 ]*)["“”'](.*)["“”']\s*\]""", re.I)
_SET_UP = re.compile(r";\s*set\s+pos\s*=\s*(.*)", re.I)
_SCORES = re.compile(r"(.*?):\s*(-?[0-9]{1,9})\s(.*):\s*(-?[0-9]{1,9})(?:\s[^:]*)?")
_ROW_NUMBER = re.compile(r"\s*[0-9*]{1,4}\s*\)")
_ROW_OF_A_THROW = re.compile(r" *[0-9]{1,4}\) +[0-9]{2}:")
_ROW_AGAIN = re.compile(r"(?<![(0-9])[0-9]{1,4}\)(?=\s+los)", re.I)  # Galaxy's, for a resignation after a play
_COMMENT = re.compile(r"(?:^|\s)(?:;|#|//).*")
_CELL = re.compile(
    r"(?P<throw>[0-9]-?[0-9])\s*:"  # a long play can run right up to it
    r"|(?<![a-z])(?:(?P<double>(?:re)?double|beaver|rac+oon|otter)[sd]?"
    r"|(?P<take>take|accept)s?"
    r"|(?P<drop>drop|pass|passe|reject|refuse)s?"
    r"|(?P<win>win|won)s?"
    r"|(?P<loss>los+e|resign|resigned|forfeit)s?)\b",
    re.I,
)
_DUMP = re.compile(r"\([^()]*;[^()]*\)")  # a position, with names that could be anything
_RIGHT_INDENT = 12  # a lone cell this far from its row's number is in the right-hand column
_UNNUMBERED_INDENT = 20  # and likewise from the margin


class Cell(Record):
    line: int
    kind: str  # a group of _CELL, or "set_up"
    word: str
    rest: str
    side: Side | None  # none where the spacing does not prove it
    indent: int = 0


@dataclass
class GameText:
    number: int
    line: int
    names: tuple[str, str] | None = None
    score: tuple[int, int] | None = None
    cells: list[Cell] = field(default_factory=list)
    remarks: list[int] = field(default_factory=list)  # lines of free text
    repeats: list[int] = field(default_factory=list)  # lines that have a part of the heading again
    has_columns: bool = False  # its spacing has survived


@dataclass
class Layout:
    length: int | None = None
    tags: dict[str, str] = field(default_factory=dict)  # by name, in lower case without spaces
    games: list[GameText] = field(default_factory=list)


def read_layout(text: str) -> Layout:
    layout = Layout()
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                _read_line(layout, number, line.rstrip())
            except BadInput as error:
                raise BadInput(f"Line {number}: {error}") from None
    return layout


def _read_line(layout: Layout, number: int, line: str) -> None:
    game = layout.games[-1] if layout.games else None
    if game and _ROW_OF_A_THROW.match(line):  # as most lines are
        _read_rows(game, number, line)
        return
    words = " ".join(line[:LONGEST_LINE].split())
    awaits_scores = game is not None and game.score is None and not game.cells and not _ROW_NUMBER.match(words)
    if tag := _TAG.match(words):
        layout.tags.setdefault(tag[1].lower().replace(" ", ""), tag[2].strip())
    elif game and (set_up := _SET_UP.match(words)):
        game.cells.append(Cell(number, "set_up", "", set_up[1], None))
    elif game and awaits_scores and words[:1] != ";" and (scores := _SCORES.fullmatch(words.partition(" ;")[0])):
        game.names, game.score = (scores[1].strip(), scores[3].strip()), (int(scores[2]), int(scores[4]))
    elif words.startswith((";", "#", "//")):
        return
    elif heading := GAME.match(words):
        if len(layout.games) + len(game.repeats if game else ()) >= MOST_GAMES:
            raise BadInput(f"A file holds at most {MOST_GAMES} games.")
        if game and not game.cells and game.number == int(heading[1]):
            game.repeats.append(number)
        else:
            layout.games.append(GameText(int(heading[1]), number))
    elif (length := _LENGTH.search(words)) and not _CELL.search(words):
        if game and (layout.games[0].cells or layout.length != int(length[1])):
            raise BadInput("A second match begins here; give each match a file of its own.")
        if game:
            game.repeats.append(number)
        layout.length = int(length[1])
    elif game:
        _read_rows(game, number, line)
    elif layout.length is None and _MONEY.search(words):
        layout.length = 0


def _read_rows(game: GameText, number: int, line: str) -> None:
    if len(line) > LONGEST_LINE or len(game.cells) + len(game.remarks) + len(game.repeats) > MOST_GAME_ACTIONS:
        raise BadInput(f"A line has at most {LONGEST_LINE} characters, and a game at most {MOST_GAME_ACTIONS} lines.")
    line = line.expandtabs()
    if (cleared := _without_scores(game, line)) != line:
        game.repeats.append(number)
    first = _ROW_NUMBER.match(cleared)
    again = _ROW_AGAIN.search(cleared, first.end()) if first else None
    for row in (cleared[: again.start()], cleared[again.start() :]) if again else (cleared,):
        _read_row(game, number, row)


def _without_scores(game: GameText, line: str) -> str:
    """Spaces stand for a player's name and score, so that the columns stay where they are."""
    for name, score in zip(game.names or (), game.score or (), strict=False):
        if name and name.split()[0] in line:
            words = r"\s+".join(map(re.escape, name.split()))
            line = re.sub(rf"(?<![^\s)]){words}\s*:\s*{score}(?!\S)", lambda found: " " * len(found[0]), line)
    return line


def _read_row(game: GameText, number: int, line: str) -> None:
    numbered = _ROW_NUMBER.match(line)
    row = line[numbered.end() :] if numbered else line
    masked = _COMMENT.sub("", _DUMP.sub(lambda dump: "_" * len(dump[0]), row))
    starts = list(_CELL.finditer(masked))
    if stray := masked[: starts[0].start() if starts else None].strip():
        if numbered or (starts and starts[0]["throw"] and "/" in masked):
            raise BadInput(f"{stray[:30]!r} is not a throw, a cube action or a result.")
        game.remarks.append(number)
        return
    ends = [start.start() for start in starts[1:]] + [len(masked)]
    for index, (start, end) in enumerate(zip(starts, ends, strict=False)):
        kind, indent = start.lastgroup or "", start.start()
        side = (
            min(index, 1)
            if len(starts) > 1
            else 1
            if indent >= (_RIGHT_INDENT if numbered else _UNNUMBERED_INDENT)
            else None
        )
        game.has_columns |= side == 1 and masked[:indent].endswith("   ")
        game.cells.append(Cell(number, kind, start[kind].lower(), row[start.end() : end].strip(), side, indent))
