"""How a tournament is to be played, and which plans can be. A plan is the body that opens one, and a stored format."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.features.accounts.names import read_line
from backroom.runtime.clock import wall_time
from backroom.runtime.requests import Request, Word
from backroom.runtime.table_admin import TableAdmin

Format = Literal["knockout", "league", "swiss", "double-elimination", "social"]

MOST_ENTRANTS = 128
MOST_IN_A_LEAGUE = 20
MOST_ROUNDS = 15  # of a Swiss or a social
FORTNIGHT_MINUTES = 14 * 24 * 60
_YEAR_2100 = 4_102_444_800

Length = Annotated[int, Meta(ge=1, le=100)]
_Lengths = Annotated[
    tuple[Length, ...],
    Meta(
        min_length=1,
        max_length=20,
        description="By round, the points that win a match, or the deals of a social. The last serves the rest.",
    ),
]
_ConsolationLength = Annotated[Length, Meta(description="Also of a losers' bracket. By default, the first round's.")]

LONGEST_TITLE = 80


class TournamentPlan(Request):
    title: Word
    game: Word
    format: Format = "knockout"
    lengths: _Lengths = (5,)
    final_length: Annotated[Length, Meta(description="For the final of a knockout or a double elimination.")] | None = (
        None
    )
    consolation: Annotated[bool, Meta(description="In a knockout, for all who lose their first match.")] = True
    consolation_length: _ConsolationLength | None = None
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS, description="Of a Swiss or a social; 0 suits the entry.")] = 0
    seeding: Literal["rating", "random"] = "rating"
    rated: bool = False
    on_boards: Annotated[bool, Meta(description="No table opens, and the director enters each result.")] = False
    starts_at: Annotated[int, Meta(ge=0, le=_YEAR_2100, description="Unix seconds.")] | None = None
    no_show_minutes: Annotated[int, Meta(ge=1, le=FORTNIGHT_MINUTES, description="To sit down at a table.")] = 10
    options: Annotated[dict[str, Any], Meta(description="Of each table, such as its clock.")] = field(
        default_factory=dict
    )
    last_chance: Annotated[bool, Meta(description="For all who lose their first match in the consolation.")] = False
    last_chance_length: Annotated[Length, Meta(description="By default, the consolation's.")] | None = None

    @property
    def has_brackets(self) -> bool:
        return self.format in ("knockout", "double-elimination")

    @property
    def is_drawn_by_round(self) -> bool:
        """Each round is drawn when the one before is over, so entrants can come and go."""
        return self.format in ("swiss", "social")


def team_size(game: Game[Any, Any], plan: TournamentPlan) -> int:
    """The players in one entry. At a social, partners are given."""
    return 1 if plan.format == "social" else game.team_size or 1


def table_options(game: Game[Any, Any], plan: TournamentPlan, length: int) -> dict[str, Any]:
    extent = {game.deals_option or "": length} if plan.format == "social" else game.match_options(length)
    return {**plan.options, **extent, "rated": plan.rated}


def read_plan(plan: TournamentPlan, table_admin: TableAdmin, *, official: bool) -> TournamentPlan:
    """Every table that it could need is checked now, so that none is refused when its round comes."""
    game = table_admin.games.get(plan.game)
    if game is None or game.team_size is None:
        raise BadInput(f"A tournament is of a game that two sides play to a set score, which {plan.game!r} is not.")
    if plan.format == "social" and not (game.deals_option and game.team_size == 2):
        raise BadInput(f"A social is of a game that two pairs can play for so many deals, which {game.name} is not.")
    if plan.format == "knockout" and plan.last_chance and not plan.consolation:
        raise BadInput("A last chance follows the consolation, so it needs one.")
    set_elsewhere = ("rated", "private", "listed", "stakes", game.deals_option, *game.match_options(1))
    if taken := [name for name in set_elsewhere if name in plan.options]:
        raise BadInput(f"A tournament's tables cannot be given the option {taken[0]!r}.")
    if plan.rated and plan.on_boards and not official:
        raise BadInput("Only an operator can open a rated tournament on real boards.")
    if plan.starts_at is not None and plan.starts_at * 1000 < wall_time():
        raise BadInput("The time to start has already passed.")
    for length in {*plan.lengths, plan.final_length, plan.consolation_length, plan.last_chance_length}:
        if length is not None:
            table_admin.check(game.key, table_options(game, plan, length), game.seats[0])
    return replace(plan, title=read_title(plan))


def read_title(plan: TournamentPlan) -> str:
    return read_line(plan.title, "title", LONGEST_TITLE)
