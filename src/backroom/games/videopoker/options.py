"""How a session at a machine is played."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from backroom.core.records import Options
from backroom.games.videopoker.machines import MACHINES

MOST_ROUNDS = 100_000

if TYPE_CHECKING:
    MachineKey = str
else:
    MachineKey = Literal[tuple(MACHINES)]


class VideoPokerOptions(Options):
    machine: Annotated[MachineKey, Meta(description="The pay table, and which cards are wild.")] = "jacks-or-better"
    coin: Annotated[Literal[1, 5, 25, 100, 500], Meta(description="One coin's worth, in hundredths of a chip.")] = 25
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS, description="The hands to play; 0 is no end.")] = 0
