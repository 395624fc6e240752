"""One variant, played for money or as a match."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from backroom.core.events import Sitter
from backroom.games.tables.match.game import TwoPlayerGame
from backroom.games.tables.match.state import MatchState
from backroom.games.tables.options import ScoringOptions
from backroom.games.tables.table.state import opening_state
from backroom.games.tables.variants import Variant


class MatchOptions(ScoringOptions):
    length: Annotated[int, Meta(ge=0, le=25)] = 5  # 0 for money play


class VariantGame(TwoPlayerGame[MatchOptions]):
    options_type = MatchOptions

    def __init__(self, variant: Variant) -> None:
        self.variant, self.key, self.name = variant, variant.key, variant.name

    def read_options(self, given: Mapping[str, object]) -> MatchOptions:
        """A number of games with no length asks for money play."""
        return super().read_options({"length": 0, **given} if given.get("rounds") else given)

    def fill(self, options: MatchOptions) -> MatchOptions:
        return replace(options.filled(self.variant), rounds=0 if options.length else options.rounds)

    def start(self, options: MatchOptions, sitters: Sequence[Sitter]) -> MatchState:
        options = self.fill(options)
        terms = options.terms(self.variant, for_money=not options.length)
        return MatchState(**opening_state(sitters, terms, options.position, options.rounds), length=options.length)
