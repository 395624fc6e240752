"""How a game ends, and how badly it still could."""

from typing import Literal

from backroom.core.records import Record
from backroom.games.tables.board.state import Board
from backroom.games.tables.kernel.board import BAR, HEAD, OFF, across
from backroom.games.tables.plays import points_won
from backroom.games.tables.position import Position
from backroom.games.tables.terms import Side
from backroom.games.tables.variants import Contact

Departure = Literal["walked-out", "timed-out"]
How = Literal["borne-off", "mother-pinned", "drawn", "dropped", "resigned", "walked-out", "timed-out"]


class Verdict(Record):
    winner: Side | None
    how: How
    multiple: int = 1  # of the stake, before the cube: 2 for a gammon


DRAWN = Verdict(None, "drawn", 0)


def verdict_on(board: Board) -> Verdict:
    """For a board on which nothing more is due."""
    position = board.seen_by(board.turn)
    points = points_won(board.terms.rules, position)
    if not points:
        return DRAWN
    return Verdict(board.turn, "mother-pinned" if position.pips else "borne-off", points)


def in_contact(board: Board) -> bool:
    """Whether a point lies on both sides' way. If not, the game is a pure race."""
    own, other = (range(1, min(max(_men_in_play(board, side), default=0), HEAD) + 1) for side in (0, 1))
    return any(across(board.terms.rules.code, point) in other for point in own)


def largest_loss(board: Board, side: Side) -> int:
    """The largest multiple that a side can still lose: what it would as its men stand, unless one can yet be hit."""
    rules = board.terms.rules
    if rules.variant.contact == Contact.HIT and not board.seen_by(side).men(OFF) and in_contact(board):
        return rules.largest_result
    return points_won(rules, Position.of({}, _men_in_play(board, side), rules.variant)) or 1


def _men_in_play(board: Board, side: Side) -> dict[int, int]:
    position = board.seen_by(side)
    return {place: men for place in range(1, BAR + 1) if (men := position.men(place))}
