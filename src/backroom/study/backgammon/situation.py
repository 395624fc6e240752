"""A position with everything else that a decision depends on."""

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.engine.backgammon.stakes import Owner, Stakes
from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import Side


def owner_seen_by(mover: Side, cube: Cube) -> Owner:
    return "centre" if cube.owner is None else "mover" if cube.owner == mover else "opponent"


class Situation(Record):
    """Everything is told from the side of the mover: the player on roll, or the one who has just doubled."""

    position: Position
    dice: tuple[int, int] | None = None
    cube: int = 1  # before any double that is pending
    owner: Owner = "centre"
    length: int = 0  # 0 is money play
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    doubled: bool = False  # the opponent must now take or drop
    jacoby: bool = False
    beaver: bool = False
    mover_on_top: bool = False  # IDs also tell where the players sit, which changes no decision
    cube_limit: int | None = None

    def __post_init__(self) -> None:
        if self.dice and not all(1 <= die <= 6 for die in self.dice):
            raise BadInput(f"A die shows 1 to 6, so {self.dice[0]}-{self.dice[1]} cannot be thrown.")
        if self.length and max(self.score) >= self.length:
            raise BadInput(f"A match to {self.length} is already over when one side has {max(self.score)}.")
        if self.doubled and (self.dice or self.owner == "opponent"):
            raise BadInput("The mover cannot have doubled: he has thrown, or the cube is not his to turn.")

    @property
    def away(self) -> tuple[int, int] | None:
        """The points that the mover and the opponent still need, in a match."""
        return (self.length - self.score[0], self.length - self.score[1]) if self.length else None

    @property
    def stakes(self) -> Stakes:
        return Stakes(
            cube=self.cube,
            owner=self.owner,
            away=self.away,
            crawford=self.crawford,
            jacoby=self.jacoby,
            beaver=self.beaver,
            limit=self.cube_limit,
        )
