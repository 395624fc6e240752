"""What happens at a poker table. `HoleCardsDealt` and `ShowingChosen` are private, and nobody sees `BoardSetAside`.

The events of a hand name a player by his seat in that hand's `HandStarted`, even if he has left it since.
"""

from typing import Literal

from backroom.core.events import Event, Joined, Left, Participant
from backroom.core.records import Record
from backroom.core.stakes import CashedOut, Raked, ToppedUp
from backroom.games.cards import Card
from backroom.games.poker.variants import Betting, Seat, Street, VariantKey

Forced = Literal["ante", "small-blind", "big-blind", "post", "straddle"]
Move = Literal["fold", "check", "call", "bet", "raise"]
Half = Literal["whole", "high", "low"]
GameEnding = Literal["rounds", "one-stack", "won", "closed"]


class Terms(Record):
    """What one hand is played for."""

    variant: VariantKey
    betting: Betting
    small_blind: int
    big_blind: int
    ante: int
    small_bet: int  # the least bet before the turn, and in limit the only one
    big_bet: int  # likewise from the turn on


class Positions(Record):
    """The button and the small blind may be dead: at a seat that is not dealt in."""

    button: Seat
    small_blind: Seat
    big_blind: Seat


class Stack(Record):
    participant: Participant
    seat: Seat
    chips: int


class Share(Record):
    seat: Seat
    amount: int
    name: str = ""  # of the hand that won it at a showdown
    cards: tuple[Card, ...] = ()  # its five
    short_name: str = ""


class Equity(Record):
    seat: Seat
    share: float  # of one pot that all the hands contest, from 0 to 1


class HandStarted(Event):
    number: int  # from 1
    terms: Terms
    positions: Positions
    stacks: tuple[Stack, ...]  # of those dealt in, from the button's left
    missed: tuple[Participant, ...] = ()  # who has a blind pass him by
    level: int | None = None  # of a sit-and-go, from 1; its first release did not record it


class Posted(Event):
    seat: Seat
    kind: Forced
    amount: int
    due: int  # more than the amount if he is short


class HoleCardsDealt(Event):
    participant: Participant
    seat: Seat
    cards: tuple[Card, ...]


class BoardSetAside(Event):
    """The five cards that the board will have, if the hand gets so far. Five more follow if it may be run twice."""

    cards: tuple[Card, ...]


class Acted(Event):
    seat: Seat
    street: Street
    move: Move
    paid: int  # by this move
    bet: int  # all that he now has in front of him
    pot: int  # before the move, with the bets
    all_in: bool = False
    full: bool = False  # it counts as a full bet or raise
    absent: bool = False  # it was made for him


class BetReturned(Event):
    """Nobody called this much of it."""

    seat: Seat
    amount: int


class BetsGathered(Event):
    """A round of betting is over."""


class BoardDealt(Event):
    street: Street
    cards: tuple[Card, ...]  # the new ones


class RunsOffered(Event):
    """The betting is over with cards to come. If all these agree, the rest of the board is dealt twice."""

    seats: tuple[Seat, ...]


class RunsChosen(Event):
    seat: Seat
    twice: bool
    absent: bool = False  # it was chosen for him


class SecondBoardDealt(Event):
    """After the whole of the first board. The two share the cards that were out before the agreement."""

    street: Street
    cards: tuple[Card, ...]  # the new ones


class CardsShown(Event):
    seat: Seat
    cards: tuple[Card, ...]


class Mucked(Event):
    seat: Seat


class EquitiesFigured(Event):
    """The hands are face up with cards to come. Only they and the board are counted as out of the deck."""

    street: Street
    equities: tuple[Equity, ...]
    exact: bool


class PotAwarded(Event):
    pot: int  # 0 is the main pot
    half: Half
    shares: tuple[Share, ...]
    run: int = 0  # 1 or 2 where there are two boards, each for half of the pot


class HandEnded(Event):
    number: int
    stacks: tuple[Stack, ...]
    rake: int = 0
    void: bool = False  # it was called off or its table was closed, and the bets went back


class WentOn(Event):
    """He is ready for the next hand."""

    participant: Participant


class SatOut(Event):
    participant: Participant


class SatIn(Event):
    participant: Participant


class PostingChosen(Event):
    """Whether he will post a big blind to be dealt in, or wait for it."""

    participant: Participant
    posts: bool


class ShowingChosen(Event):
    """Whether he will show this hand at its end, even if he need not."""

    participant: Participant
    shows: bool


class StraddlingChosen(Event):
    """Whether he will straddle whenever he may, until he says otherwise."""

    participant: Participant
    straddles: bool


class ChoiceOfGameGiven(Event):
    """As things stand he has the next button, and so names the next hand's game."""

    participant: Participant


class GameChosen(Event):
    participant: Participant
    variant: VariantKey


class LevelBegan(Event):
    """By the clock. It ends any break, and holds from the next hand."""

    level: int  # from 1
    terms: Terms


class BreakDue(Event):
    """It begins once the hand in play is over."""


class BreakBegan(Event):
    seconds: int


class RebuyOffered(Event):
    """Nobody is placed until he has answered."""

    participant: Participant


class Rebought(Event):
    """He has a new stack in a sit-and-go. The `ToppedUp` before it is the price, which goes to the prizes."""

    participant: Participant
    chips: int


class RebuyDeclined(Event):
    participant: Participant


class LeaveAsked(Event):
    """He is in a hand, so he folds at his turn, and goes when he can."""

    participant: Participant


class Placed(Event):
    """His tournament is over."""

    participant: Participant
    place: int  # from 1; a tie shares the better place
    prize: int
    provisional: bool = False  # each player who still enters late moves it down by one


class GameEnded(Event):
    how: GameEnding


EVENTS = (
    *(HandStarted, Posted, HoleCardsDealt, BoardSetAside, Acted, BetReturned, BetsGathered),
    *(BoardDealt, CardsShown, Mucked, EquitiesFigured, PotAwarded, HandEnded),
    *(WentOn, SatOut, SatIn, PostingChosen, ShowingChosen, LeaveAsked, Placed, GameEnded),
    *(RunsOffered, RunsChosen, SecondBoardDealt, StraddlingChosen, ChoiceOfGameGiven, GameChosen),
    *(LevelBegan, BreakDue, BreakBegan, RebuyOffered, Rebought, RebuyDeclined),
    *(Joined, Left, ToppedUp, CashedOut, Raked),
)
