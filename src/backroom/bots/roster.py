"""The bots of one kind of game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from backroom.bots.bot import Bot
from backroom.core.game import Game
from backroom.core.local_table import LocalTable


@dataclass(frozen=True)
class Bout:
    """One round of a duel. The first contestant has the even seats."""

    options: Mapping[str, object]
    players: int
    margin: Callable[[LocalTable], float]  # the even seats' points less the odd seats', once the round is over
    unit: str = "points a game"


@dataclass(frozen=True)
class Roster:
    levels: Mapping[str, Bot]  # weakest first
    default: str
    bout: Callable[[Game[Any, Any]], Bout]
    warm_up: Callable[[], None]  # compiles, or loads from the cache, all that the bots need to answer at once
