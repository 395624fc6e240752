"""How a game ends, and how badly it still could."""

from functools import cache, lru_cache
from typing import Literal

from backroom.core.records import Record
from backroom.games.backgammon.board.state import Board
from backroom.games.backgammon.kernel.board import BAR, HEAD, MARKS, OFF, SIDE, across
from backroom.games.backgammon.plays import points_won
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import Side
from backroom.games.backgammon.variants import Contact, Rules

Departure = Literal["walked-out", "timed-out"]
How = Literal["borne-off", "mother-pinned", "drawn", "dropped", "resigned", "walked-out", "timed-out"]


class Verdict(Record):
    winner: Side | None
    how: How
    multiple: int = 1  # of the stake, before the cube: 2 for a gammon


DRAWN = Verdict(None, "drawn", 0)
_BITS = bytes.maketrans(b"01", b"\0\1")


def verdict_on(board: Board) -> Verdict:
    """For a board on which nothing more is due."""
    position = board.seen_by(board.turn)
    points = points_won(board.terms.rules, position)
    if not points:
        return DRAWN
    return Verdict(board.turn, "mother-pinned" if position.pips else "borne-off", points)


@lru_cache(maxsize=4096)  # every view of a board asks for these several times
@lru_cache(maxsize=4096)  # every view asks several times, and men move only in a play
def men_by_place(position: Position) -> tuple[int, ...]:
    """The first side's, from `OFF` to `BAR`."""
    # Each plane's binary digits are read as bytes, so one sum adds up all the places at once.
    ones, twos, fours, eights = [
        int.from_bytes(f"{plane & SIDE:b}".encode().translate(_BITS)) for plane in position.board[:MARKS]
    ]
    return tuple((ones + 2 * twos + 4 * fours + 8 * eights).to_bytes(BAR + 1, "little"))


def in_contact(board: Board) -> bool:
    """Whether a point lies on both sides' way. If not, the game is a pure race."""
    return _ways_cross(board.terms.rules, _rearmost(board.seen_by(0)), _rearmost(board.seen_by(1)))


def largest_loss(board: Board, side: Side) -> int:
    """The largest multiple that a side can still lose: what it would as its men stand, unless one can yet be hit."""
    rules, men = board.terms.rules, men_by_place(board.seen_by(side))
    if men[OFF] == rules.variant.men:
        return 0
    if rules.variant.contact == Contact.HIT and not men[OFF] and in_contact(board):
        return rules.largest_result
    return _loss_as_it_stands(rules, men)


def _rearmost(position: Position) -> int:
    ones, twos, fours, eights, _ = position.board
    return min(((ones | twos | fours | eights) & SIDE).bit_length() - 1, HEAD)


@cache
def _ways_cross(rules: Rules, own_rearmost: int, other_rearmost: int) -> bool:
    return any(across(rules.code, point) <= other_rearmost for point in range(1, own_rearmost + 1))


@lru_cache(maxsize=4096)
def _loss_as_it_stands(rules: Rules, men: tuple[int, ...]) -> int:
    return points_won(rules, Position.of({}, dict(enumerate(men)), rules.variant)) or 1
