"""Which games have an environment, and how each is put into numbers."""

from collections.abc import Mapping

from backroom.envs.encoding import Encoding
from backroom.envs.euchre import EuchreEncoding
from backroom.envs.poker import PokerEncoding
from backroom.envs.tables import TablesEncoding
from backroom.games.poker import variants as poker
from backroom.games.tables import variants as tables

ENCODINGS: Mapping[str, type[Encoding]] = {
    **dict.fromkeys(tables.VARIANTS, TablesEncoding),
    "euchre": EuchreEncoding,
    **dict.fromkeys(poker.VARIANTS, PokerEncoding),
}

KEYS = tuple(ENCODINGS)
