"""Plays in Scarne's notation, which names the side of the board: `B12-W7, B1-B3 (2)`. It serves the opposed route."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

from backroom.games.tables.kernel.board import OFF
from backroom.games.tables.notation import ENTRY, Move, find_play, moves_of, split_moves, write_move
from backroom.games.tables.plays import Play, Step

Colour = Literal["white", "black"]

_POINTS_A_SIDE = 12
_OWN_AND_FAR_SIDE = {"white": "WB", "black": "BW"}


def write_scarne(steps: Iterable[Step], mover: Colour) -> str:
    return ", ".join(
        write_move(move, partial(_write_point, mover), "-") + (f" ({men})" if men > 1 else "")
        for move, men in moves_of(steps)
    )


def read_scarne_moves(text: str, mover: Colour) -> list[Move]:
    return split_moves(text, partial(_read_point, mover))


def read_scarne(text: str, mover: Colour, plays: Sequence[Play]) -> Play:
    """The one of the legal plays that a text means."""
    return find_play(read_scarne_moves(text, mover), plays)


def _write_point(mover: Colour, point: int) -> str:
    if point in (ENTRY, OFF):
        return "bar" if point == ENTRY else "off"
    own, far = _OWN_AND_FAR_SIDE[mover]
    return f"{own}{point}" if point <= _POINTS_A_SIDE else f"{far}{ENTRY - point}"


def _read_point(mover: Colour, word: str) -> int | None:
    if not re.fullmatch(r"[wb]([1-9]|1[0-2])", word):
        return {"bar": ENTRY, "off": OFF}.get(word)
    number = int(word[1:])
    return number if word[0] == mover[0] else ENTRY - number
