"""Which plans can be played, and the options that a plan gives its tables."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from backroom.club.arranging import Arranger
from backroom.club.clock import wall_time
from backroom.club.people.names import read_line
from backroom.club.ratings.result import is_for_two
from backroom.club.tournaments.plan import TournamentPlan
from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.games.euchre.game import Euchre
from backroom.games.registry import GAMES

LONGEST_TITLE = 80
_SET_BY_THE_PLAN = ("length", "target", "rounds", "rated", "private", "stakes", "stake", "resume")

TOURNAMENT_GAMES: Mapping[str, Game[Any, Any]] = {
    key: game for key, game in GAMES.items() if is_for_two(game) or isinstance(game, Euchre)
}


def team_size(plan: TournamentPlan) -> int:
    return TOURNAMENT_GAMES[plan.game].seats[0] // 2


def table_options(plan: TournamentPlan, length: int) -> dict[str, Any]:
    return {**plan.options, "length" if team_size(plan) == 1 else "target": length, "rated": plan.rated}


def read_plan(plan: TournamentPlan, arranger: Arranger, *, official: bool) -> TournamentPlan:
    """Every table that it could need is checked now, so that none is refused when its round comes."""
    game = TOURNAMENT_GAMES.get(plan.game)
    if game is None:
        raise BadInput(f"A tournament is of euchre or of a game for two, and {plan.game!r} is neither.")
    if taken := [name for name in _SET_BY_THE_PLAN if name in plan.options]:
        raise BadInput(f"A tournament's tables cannot be given the option {taken[0]!r}.")
    if plan.rated and plan.on_boards and not official:
        raise BadInput("Only an operator can open a rated tournament on real boards.")
    if plan.starts_at is not None and plan.starts_at * 1000 < wall_time():
        raise BadInput("The time to start has already passed.")
    for length in {*plan.lengths, plan.final_length, plan.consolation_length}:
        if length is not None:
            arranger.check(game.key, table_options(plan, length), game.seats[0])
    return replace(plan, title=read_line(plan.title, "title", LONGEST_TITLE))
