"""Reads the SGF of GNU Backgammon. White is side 0, and a point is a letter counted from his ace point."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from backroom.core.errors import BadInput
from backroom.games.backgammon.board.events import Dice
from backroom.games.backgammon.kernel.board import BAR, HEAD, OFF
from backroom.games.backgammon.notation import ENTRY, Stop
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import Side, Terms
from backroom.study.backgammon.formats.game_builder import GameBuilder
from backroom.study.backgammon.formats.match_builder import MatchBuilder
from backroom.study.backgammon.match import MOST_GAME_ACTIONS, Details, Match, tidy_comment, tidy_name

COLOURS = "WB"
LETTERS = "abcdefghijklmnopqrstuvwx"
BAR_LETTER, OFF_LETTER = "y", "z"
RULE_WORDS = {"nackgammon": "Nackgammon", "hypergammon": "Hypergammon3"}

_TOKEN = re.compile(r"[();]|[A-Za-z]++|\[(?:[^\]\\]|\\.)*+\]?", re.S)
_PLAY = re.compile(r"([1-6])([1-6])((?:[a-y][a-z]){0,8})")


@dataclass
class _Node:
    line: int
    values: dict[str, list[str]] = field(default_factory=dict)

    def first(self, name: str) -> str:
        return next(iter(self.values.get(name, ())), "").strip()


def read_sgf(text: str) -> Match:
    match_builder = MatchBuilder()
    for root, *nodes in _main_lines(text):
        if root.first("GM") != "6":
            raise BadInput(f"Line {root.line}: This SGF holds another game than backgammon, which is GM[6].")
        standing = {name: int(value) for name, value in re.findall(r"(\w+): *([0-9]{1,9})", _joined(root, "MI"))}
        rules = _joined(root, "RU").replace(":", " ").split()
        if not match_builder.games:
            _read_heading(root, standing.get("length", 0), rules, match_builder)
        if (about := tidy_comment(root.first("GC"))) not in match_builder.comment:
            match_builder.comment = tidy_comment(match_builder.comment, about)
        number = standing.get("game", len(match_builder.games)) + 1
        builder = match_builder.begin_game(number)
        _play_through([root, *nodes], builder)
        if result := re.match(r"([WB])\+([0-9]{1,12})", root.first("RE").upper()):
            builder.declare(COLOURS.index(result[1]), int(result[2]))
        score = standing.get("ws", match_builder.score[0]), standing.get("bs", match_builder.score[1])
        match_builder.end_game(number, builder, score, "crawfordgame" in rules if rules else None)
    return match_builder.match()


def _joined(node: _Node, name: str) -> str:
    return " ".join(node.values.get(name, ()))[:200].lower()


def _main_lines(text: str) -> Iterator[list[_Node]]:
    """The nodes of each game, without its variations."""
    nodes: list[_Node] = []
    depth, line, counted, name, is_main = 0, 1, 0, "", True
    for token in _TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        word = token[0]
        if word == "(":
            depth += 1
        elif word == ")" and depth:
            depth, is_main = depth - 1, depth == 1
            if not depth and nodes:
                yield nodes
                nodes = []
        elif depth and is_main and word == ";":
            if len(nodes) > MOST_GAME_ACTIONS:
                raise BadInput(f"Line {line}: A game has at most {MOST_GAME_ACTIONS} nodes.")
            nodes.append(_Node(line))
        elif nodes and is_main and word.startswith("["):
            nodes[-1].values.setdefault(name, []).append(re.sub(r"\\(.)", r"\1", word[1:-1], flags=re.S))
        else:
            name = word.upper()
    if nodes:
        raise BadInput(f"Line {line}: The file ends in the middle of a game's brackets.")


def _read_heading(root: _Node, length: int, rules: list[str], match_builder: MatchBuilder) -> None:
    if {"hypergammon1", "hypergammon2"} & set(rules):
        raise BadInput(f"Line {root.line}: Hypergammon is played here with three men only.")
    variant = next((key for key, word in RULE_WORDS.items() if word.lower() in rules), "standard")
    date = re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", root.first("DT"))
    event, stage, site = (tidy_name(root.first(name)) for name in ("EV", "RO", "PC"))
    match_builder.names, match_builder.length = (root.first("PW"), root.first("PB")), length
    match_builder.terms = Terms(variant, cube="nocube" not in rules, jacoby="jacoby" in rules)
    match_builder.details = Details(event, stage, site, date[0] if date else "")


def _play_through(nodes: list[_Node], builder: GameBuilder) -> None:
    """Dice that are set, and not then played by the same side, are a throw with no play or with an illegal one."""
    turn, waiting, is_set_up = 0, None, False
    for node in nodes:
        builder.line = node.line
        try:
            mover = next((side for side, colour in enumerate(COLOURS) if colour in node.values), None)
            if "AW" in node.values or "AB" in node.values:
                position = _set_up(node, builder)
                if waiting and builder.actions:
                    builder.play_to(*waiting, position)
                builder.set_up(position)
                waiting, is_set_up = None, True
            _set_cube(node, builder)
            turn = COLOURS.index(node.first("PL").upper()) if node.first("PL").upper() in ("W", "B") else turn
            dice = _PLAY.fullmatch(node.first("DI"))
            if waiting and ((dice and turn != waiting[0]) or mover == 1 - waiting[0]):
                builder.leave_unplayed(*waiting)
            if mover is not None:
                _act(mover, node.first(COLOURS[mover]).lower(), builder)
                turn, waiting = 1 - mover, None
            elif dice:
                waiting = turn, _dice(dice)
            if comment := node.first("C"):
                builder.comment(comment, on_next=mover is None)
        except BadInput as error:
            raise BadInput(f"Line {node.line}: {error}") from None
    if waiting:
        builder.leave_unplayed(*waiting)
    builder.comment("")  # which places any that came after the last action
    builder.on_roll = turn if is_set_up else None


def _dice(found: re.Match[str]) -> Dice:
    return int(found[1]), int(found[2])


def _act(side: Side, word: str, builder: GameBuilder) -> None:
    if word in ("double", "beaver", "raccoon"):
        builder.double(side)
    elif word in ("take", "drop"):
        builder.answer(side, takes=word == "take")
    elif play := _PLAY.fullmatch(word):
        stops = [Stop(min(_place(letter, side), ENTRY)) for letter in play[3]]
        if stops:
            builder.play(side, _dice(play), list(zip(stops[::2], stops[1::2], strict=True)))
        else:
            builder.leave_unplayed(side, _dice(play))
    elif not word.startswith(("resign", "accept", "reject")):
        raise BadInput(f"{word[:30]!r} is not a play or a cube action.")


def _place(letter: str, side: Side) -> int:
    if letter in (BAR_LETTER, OFF_LETTER):
        return BAR if letter == BAR_LETTER else OFF
    if len(letter) != 1 or letter not in LETTERS:
        raise BadInput(f"{letter[:10]!r} is not a point.")
    return HEAD - LETTERS.index(letter) if side else LETTERS.index(letter) + 1


def _set_up(node: _Node, builder: GameBuilder) -> Position:
    """GNU Backgammon always clears the board and lists every man."""
    white, black = (
        Counter(_place(letter.strip(), side) for letter in node.values.get(f"A{colour}", ()) if letter.strip())
        for side, colour in enumerate(COLOURS)
    )
    return Position.of(white, black, builder.terms.rules.variant)


def _set_cube(node: _Node, builder: GameBuilder) -> None:
    if value := re.fullmatch(r"[0-9]{1,12}", node.first("CV")):
        builder.set_cube(int(value[0]), builder.cube.owner)
    if owner := node.first("CP") or node.first("CO"):  # as GNU Backgammon writes it, and as the specification does
        builder.set_cube(builder.cube.value, {"w": 0, "b": 1}.get(owner.lower()))
