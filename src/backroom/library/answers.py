"""What the engine says. An equity is the mover's, in units of the cube as it stands; in a match, scaled like money."""

from dataclasses import dataclass, field

from backroom.library.brief import Brief
from backroom.library.position import Play


@dataclass(frozen=True, repr=False, kw_only=True)
class Chances(Brief):
    """From 0 to 1, without the cube. A win includes gammons, and a gammon includes backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float
    draw: float


@dataclass(frozen=True, repr=False, kw_only=True)
class Evaluation(Brief):
    """Of a position before the throw, if the mover does not double."""

    equity: float
    cubeless_equity: float
    chances: Chances


@dataclass(frozen=True, repr=False, kw_only=True)
class Hint(Brief):
    """A play and its worth."""

    play: Play
    equity: float
    chances: Chances = field(repr=False)
    plies: int | None = field(default=None, repr=False)  # in a search; plays far behind are left shallower
    error: float | None = None  # in a rollout, the standard error of the equity
    trials: int | None = None

    def _repr_svg_(self) -> str:
        return self.play._repr_svg_()


@dataclass(frozen=True, repr=False, kw_only=True)
class CubeAction(Brief):
    """The equities are scaled so that a passed double is worth 1."""

    verdict: str
    no_double: float
    take: float  # or the beaver, where that is the better answer
    double: bool = field(repr=False)
    accept: bool = field(repr=False)
    chances: Chances = field(repr=False)
    errors: tuple[float, float] | None = field(default=None, repr=False)  # in a rollout, of the two equities
    trials: int | None = None
