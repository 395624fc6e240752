"""Reviews one player's hands of poker, from hand histories."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike

from backroom.library import arguments
from backroom.library.rounded_repr import RoundedRepr
from backroom.study.poker.phh_player import FileHand, hands_of
from backroom.study.poker.review import BetOption, BetReview, review_hand
from backroom.study.poker.sitting import HandResult, StyleCount, sitting_of

Source = str | PathLike[str] | bytes


@dataclass(frozen=True, repr=False, kw_only=True)
class PokerMove(RoundedRepr):
    """Amounts are in big blinds."""

    move: str  # fold, check, call, bet or raise
    amount: float  # that a call pays, or that a bet or raise comes to
    frequency: float  # with which the master makes it, holding these cards
    cost: float | None  # beside the master's play; none by a rule of thumb


@dataclass(frozen=True, repr=False, kw_only=True)
class PokerDecision(RoundedRepr):
    """It is judged on what the player could know. Amounts are in big blinds."""

    street: str
    board: tuple[str, ...]
    pot: float
    pot_odds: float  # the equity that a call needs
    equity: float  # against the likely ranges
    made: PokerMove
    options: tuple[PokerMove, ...] = field(repr=False)  # the master's favourite first
    solved: bool  # and not a rule of thumb
    mark: str | None  # doubtful, error or blunder


@dataclass(frozen=True, repr=False, kw_only=True)
class PokerHand(RoundedRepr):
    """Amounts are in big blinds."""

    source: str = field(repr=False)
    cards: tuple[str, ...]
    won: float
    expected: float  # the same, except that an all-in with cards to come is paid by its equity
    decisions: tuple[PokerDecision, ...] = field(repr=False)


@dataclass(frozen=True, repr=False, kw_only=True)
class PokerReview(RoundedRepr):
    """Amounts are in big blinds. A share is from 0 to 1, or `None` if he never had the chance."""

    player: str
    won: float
    expected: float
    vpip: float | None
    pfr: float | None
    three_bet: float | None = field(repr=False)
    aggression: float | None = field(repr=False)  # his bets and raises for each call, after the flop
    showdowns: float | None = field(repr=False)  # of the flops that he saw
    showdowns_won: float | None = field(repr=False)
    hands: tuple[PokerHand, ...] = field(repr=False)
    skipped: tuple[str, ...] = field(repr=False)  # each says which hand could not be reviewed, and why


def review_hands(sources: Source | Iterable[Source], player: str | None = None) -> PokerReview:
    """From the paths or the bytes of .phh and .phhs files. By default the player is the one whose cards they give."""
    given = [sources] if isinstance(sources, str | PathLike | bytes) else arguments.several(sources, "the files")
    files = [each if isinstance(each, bytes) else arguments.path(each, "a file") for each in given]
    found = hands_of(files, None if player is None else arguments.text(player, "the player"))
    sitting = sitting_of([each.hand for each in found.hands])
    hands = tuple(map(_hand, found.hands, sitting.hands))
    return PokerReview(
        player=found.player,
        won=sum(hand.won for hand in hands),
        expected=sum(hand.expected for hand in hands),
        **{name: _share(getattr(sitting.style, name)) for name in sitting.style.__struct_fields__},
        hands=hands,
        skipped=found.skipped,
    )


def _share(tally: StyleCount) -> float | None:
    return tally.times / tally.chances if tally.chances else None


def _hand(read: FileHand, result: HandResult) -> PokerHand:
    blind = result.big_blind
    decisions = tuple(_decision(each, blind) for each in review_hand(read.hand).decisions)
    return PokerHand(
        source=read.source,
        cards=result.cards,
        won=result.won / blind,
        expected=result.expected / blind,
        decisions=decisions,
    )


def _decision(review: BetReview, blind: int) -> PokerDecision:
    return PokerDecision(
        street=review.street,
        board=review.board,
        pot=review.pot / blind,
        pot_odds=review.pot_odds,
        equity=review.equity,
        made=_move(review.made, blind),
        options=tuple(_move(option, blind) for option in review.options),
        solved=review.solved,
        mark=review.mark,
    )


def _move(option: BetOption, blind: int) -> PokerMove:
    cost = None if option.cost is None else option.cost / blind
    return PokerMove(move=option.move, amount=option.amount / blind, frequency=option.frequency, cost=cost)
