"""The doubling cube, and what players do with it.

In a chouette an event's `shares` are the team members whose cubes it concerns. At a table of two it is empty.
"""

from typing import Literal

from backroom.core.events import Event, Participant
from backroom.core.prompts import Choice
from backroom.core.records import Record
from backroom.games.backgammon.board.state import Board
from backroom.games.backgammon.table_rules import NOBODY, cube_is_open, gammons_count, points_for
from backroom.games.backgammon.terms import Side

ROLL = Choice("roll", "Roll")


class Cube(Record):
    value: int = 1
    owner: Side | None = None
    turned: bool = False  # a double has been offered, which ends the Jacoby rule

    def is_open_to(self, side: Side) -> bool:
        return cube_is_open(self.value, NOBODY if self.owner is None else self.owner, side)

    def counts_gammons(self, board: Board) -> bool:
        return gammons_count(self.turned, board.terms.jacoby)

    def points(self, board: Board, multiple: int = 1) -> int:
        """What a result is worth with this cube."""
        return points_for(multiple, self.value, board.stake, self.counts_gammons(board))


class Offer(Record):
    """Something that the other side must answer before play goes on."""

    kind: Literal["double", "beaver", "resignation"]
    side: Side  # that made it
    value: int  # of the cube if it is taken, or the multiple resigned


class CubeEvent(Event):
    side: Side
    participant: Participant


class CubeHeld(CubeEvent):
    """He could have doubled, and did not."""


class Doubled(CubeEvent):
    value: int  # of the cube if it is taken
    shares: tuple[Participant, ...] = ()


class Beavered(CubeEvent):
    """He takes, which leaves `cube`, and at once offers it at twice that without giving it up."""

    cube: Cube


class Taken(CubeEvent):
    cube: Cube
    shares: tuple[Participant, ...] = ()


class Dropped(CubeEvent):
    shares: tuple[Participant, ...] = ()


def take_or_drop(value: int, points: str, cost: str | None) -> tuple[Choice, ...]:
    return Choice("take", f"Take at {value}"), Choice("drop", f"Drop and lose {points}", cost=cost)
