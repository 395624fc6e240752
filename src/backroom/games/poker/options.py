"""How a poker table is played. Amounts are hundredths of a chip."""

from typing import Annotated, Literal

from msgspec import Meta

from backroom.core.records import Options
from backroom.core.stakes import CHIP, MOST_CHIPS, BuyIn, Rake
from backroom.games.poker.variants import Betting

Format = Literal["ring", "sit-and-go"]
Prizes = Literal["usual", "winner-takes-all", "top-two", "top-three"]

DEEPEST_STACK = 1000  # big blinds
HIGHEST_BLIND = MOST_CHIPS // DEEPEST_STACK
MOST_ROUNDS = 10_000

_USUAL_BUY_IN = 100  # big blinds
_Blind = Annotated[int, Meta(ge=0, le=HIGHEST_BLIND)]
_Depth = Annotated[int, Meta(ge=1, le=DEEPEST_STACK)]


class PokerOptions(Options):
    betting: Annotated[Betting, Meta(description="How much may be bet.")] = "no-limit"
    format: Annotated[Format, Meta(description="A ring game, or a tournament at one table.")] = "ring"
    big_blind: Annotated[int, Meta(ge=2, le=HIGHEST_BLIND, description="In limit it is the small bet too.")] = CHIP
    small_blind: Annotated[_Blind, Meta(description="0 is half the big blind.")] = 0
    ante: Annotated[_Blind, Meta(description="Dead money from each player, before the blinds.")] = 0
    big_blind_ante: Annotated[bool, Meta(description="Only the big blind pays the ante.")] = False
    least_buy_in: Annotated[_Depth, Meta(description="In a ring game, in big blinds.")] = 20
    most_buy_in: Annotated[_Depth, Meta(description="In a ring game, in big blinds.")] = 200
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS, description="The hands to play; 0 is no end.")] = 0
    entry: Annotated[int, Meta(ge=1, le=MOST_CHIPS, description="What a sit-and-go costs to enter.")] = 10 * CHIP
    starting_stack: Annotated[_Depth, Meta(description="In a sit-and-go, in big blinds.")] = 75
    level_hands: Annotated[int, Meta(ge=1, le=100, description="A sit-and-go's blinds rise after so many hands.")] = 10
    prizes: Annotated[Prizes, Meta(description="Usually one is paid, two from five players, three from 7.")] = "usual"
    rake: Rake = Rake()

    def __post_init__(self) -> None:
        if self.small_blind > self.big_blind:
            raise ValueError("the small blind is above the big blind")
        if self.least_buy_in > self.most_buy_in:
            raise ValueError("the least buy-in is above the most")

    @property
    def tournament(self) -> bool:
        return self.format == "sit-and-go"

    @property
    def buy_in(self) -> BuyIn:
        if self.tournament:
            return BuyIn(self.entry, self.entry, self.entry)
        usual = min(max(_USUAL_BUY_IN, self.least_buy_in), self.most_buy_in)
        return BuyIn(*(blinds * self.big_blind for blinds in (self.least_buy_in, usual, self.most_buy_in)))
