"""How a poker table is played. Amounts are hundredths of a chip."""

from typing import Annotated, Literal

from msgspec import Meta

from backroom.core.records import Options
from backroom.core.stakes import CHIP, MOST_CHIPS, BuyIn, Rake
from backroom.games.poker.schedule import LONGEST_SCHEDULE, MOST_LEVELS, Level, read_schedule
from backroom.games.poker.variants import Betting

Format = Literal["ring", "sit-and-go"]
Prizes = Literal["usual", "winner-takes-all", "top-two", "top-three"]

DEEPEST_STACK = 1000  # big blinds
HIGHEST_BLIND = MOST_CHIPS // DEEPEST_STACK
MOST_ROUNDS = 10_000
MOST_REBUYS = 10

_USUAL_BUY_IN = 100  # big blinds
_Blind = Annotated[int, Meta(ge=0, le=HIGHEST_BLIND)]
_Depth = Annotated[int, Meta(ge=1, le=DEEPEST_STACK)]
_Schedule = Annotated[str, Meta(max_length=LONGEST_SCHEDULE)]
_ONLY_IN = {"ring": ("straddle", "run_twice"), "sit-and-go": ("schedule", "rebuys", "late_entry")}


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
    schedule: Annotated[_Schedule, Meta(description="Levels by the clock, as in 1/2 15m, break 5m, 2/4.")] = ""
    rebuys: Annotated[int, Meta(ge=0, le=MOST_REBUYS, description="For each player of a sit-and-go.")] = 0
    late_entry: Annotated[bool, Meta(description="Empty seats may be taken after a sit-and-go has begun.")] = False
    open_levels: Annotated[int, Meta(ge=1, le=MOST_LEVELS, description="Rebuys and late entry last so long.")] = 3
    straddle: Annotated[bool, Meta(description="The player left of the big blind may post twice as much.")] = False
    run_twice: Annotated[bool, Meta(description="Players who are all in may agree on two boards.")] = False
    dealers_choice: Annotated[bool, Meta(description="The player on the button names each hand's game.")] = False
    rake: Rake = Rake()

    def __post_init__(self) -> None:
        if self.small_blind > self.big_blind:
            raise ValueError("the small blind is above the big blind")
        if self.least_buy_in > self.most_buy_in:
            raise ValueError("the least buy-in is above the most")
        for only, names in _ONLY_IN.items():
            for name in names if only != self.format else ():
                if getattr(self, name):
                    raise ValueError(f"`{name}` needs the format {only}")

    @property
    def tournament(self) -> bool:
        return self.format == "sit-and-go"

    @property
    def levels(self) -> tuple[Level, ...]:
        """None, unless they go by the clock."""
        return read_schedule(self.schedule)

    @property
    def first_stack(self) -> int:
        """In a sit-and-go: at the start, on entering late, and after a rebuy."""
        return self.starting_stack * (self.levels[0].big_blind if self.levels else self.big_blind)

    @property
    def buy_in(self) -> BuyIn:
        if self.tournament:
            return BuyIn(self.entry, self.entry, self.entry)
        usual = min(max(_USUAL_BUY_IN, self.least_buy_in), self.most_buy_in)
        return BuyIn(*(blinds * self.big_blind for blinds in (self.least_buy_in, usual, self.most_buy_in)))
