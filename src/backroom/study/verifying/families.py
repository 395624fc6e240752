"""Which witness reads which game."""

from typing import Any

from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.core.records import Options
from backroom.games.euchre.game import Euchre
from backroom.games.poker.game import Poker
from backroom.games.tables.match.variant_game import MatchOptions
from backroom.games.tables.table.game import TablesGame
from backroom.games.videopoker.machines import MACHINES
from backroom.games.videopoker.options import VideoPokerOptions
from backroom.study.verifying.dice import DiceWitness
from backroom.study.verifying.euchre import EuchreWitness
from backroom.study.verifying.poker import PokerWitness
from backroom.study.verifying.videopoker import VideoPokerWitness
from backroom.study.verifying.witness import Witness


def witness_for(game: Game[Any, Any], options: Options) -> Witness:
    match game:
        case TablesGame():
            return DiceWitness(options.resume if isinstance(options, MatchOptions) else None)
        case Euchre():
            return EuchreWitness()
        case Poker():
            return PokerWitness(game.variant)
        case _ if isinstance(options, VideoPokerOptions):
            return VideoPokerWitness(MACHINES[options.machine].deck)
    raise BadInput(f"This version of Backroom cannot check {game.name}.")
