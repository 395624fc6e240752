"""The family of each registered game. A new game is added here."""

from backroom.games.tables.table.game import TablesGame
from tests.games.conformance.family import Family
from tests.games.tables.family import TablesFamily

_FAMILIES = {TablesGame: TablesFamily()}


def family_of(game) -> Family:
    (family,) = (family for kind, family in _FAMILIES.items() if isinstance(game, kind))
    return family
