"""The family of each registered game. A new game is added here."""

from backroom.games.euchre.game import Euchre
from backroom.games.tables.table.game import TablesGame
from tests.games.conformance.family import Family
from tests.games.euchre.family import EuchreFamily
from tests.games.tables.family import TablesFamily

_FAMILIES = {TablesGame: TablesFamily(), Euchre: EuchreFamily()}


def family_of(game) -> Family:
    (family,) = (family for kind, family in _FAMILIES.items() if isinstance(game, kind))
    return family
