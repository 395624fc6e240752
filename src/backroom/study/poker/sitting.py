"""One player's run of hands: what he won, what his all-ins were worth, and the usual figures of his style."""

from collections.abc import Iterable, Sequence

from backroom.core.records import Record
from backroom.games.cards import STANDARD_DECK, Card
from backroom.games.poker import events
from backroom.games.poker.deal import Deal
from backroom.games.poker.odds.run_outs import SHARE, run_out
from backroom.games.poker.pots import pots_of, rake_shares
from backroom.games.poker.variants import BOARD_CARDS, CARDS_ON_BOARD, Seat
from backroom.study.poker.history import HandHistory

_WORK = 200_000  # for an all-in's equities: every board from the flop on, and a sample before it
_RAISES = ("bet", "raise")


class PlayedHand(Record):
    """A finished hand, from one player's seat."""

    number: int
    start: Deal  # with its blinds posted
    end: Deal
    seat: Seat
    hole: tuple[Card, ...]
    rake: int = 0
    prizes: tuple[int, ...] = ()  # of a sit-and-go


class HandResult(Record):
    number: int
    cards: tuple[Card, ...]  # highest first
    big_blind: int
    won: int  # less what he put in
    expected: float  # the same, except that an all-in with cards to come is paid by its equity
    all_in: bool  # it had such an all-in


class StyleCount(Record):
    times: int
    chances: int


class PokerStyle(Record):
    vpip: StyleCount  # he put in chips by choice, of the hands where he had a turn before the flop
    pfr: StyleCount  # he raised, of the same hands
    three_bet: StyleCount  # he re-raised, of the times that he faced one raise before the flop
    aggression: StyleCount  # his bets and raises after the flop, and his calls
    showdowns: StyleCount  # of the flops that he saw
    showdowns_won: StyleCount  # in whole or part


class PokerSitting(Record):
    hands: tuple[HandResult, ...]
    style: PokerStyle
    seats: tuple[Seat, ...] = ()  # on a shared screen, all that are his


def own_seats(history: HandHistory) -> list[Seat]:
    return [event.seat for event in history.events if isinstance(event, events.HoleCardsDealt)]


def played_hand(history: HandHistory, seat: Seat, prizes: tuple[int, ...] = ()) -> PlayedHand:
    begun, *rest = history.events
    assert isinstance(begun, events.HandStarted)
    start = Deal.begin(begun).after(event for event in rest if isinstance(event, events.Posted))
    return PlayedHand(history.number, start, history.deal, seat, history.holes[seat], history.rake, prizes)


def sitting_of(hands: Sequence[PlayedHand], seats: tuple[Seat, ...] = ()) -> PokerSitting:
    return PokerSitting(tuple(map(_result, hands)), _style(hands), seats)


def _result(hand: PlayedHand) -> HandResult:
    me, worth = hand.end.at(hand.seat), _all_in_worth(hand)
    paid = me.ante + me.staked
    expected = round((me.won if worth is None else worth) - paid, 2)
    cards = tuple(sorted(hand.hole, key=STANDARD_DECK.number, reverse=True))
    return HandResult(hand.number, cards, hand.end.terms.big_blind, me.won - paid, expected, worth is not None)


def _all_in_worth(hand: PlayedHand) -> float | None:
    """His share of the pots when the betting ended, if it ended with cards to come and every hand was shown."""
    deal, live = hand.end, hand.end.live
    board = deal.board[: CARDS_ON_BOARD[deal.actions[-1].street] if deal.actions else 0]
    if len(board) == BOARD_CARDS or len(live) < 2 or deal.at(hand.seat).folded or not all(each.shown for each in live):
        return None
    worth, pots = 0.0, pots_of(deal)
    for pot, raked in zip(pots, rake_shares(pots, hand.rake), strict=True):
        if hand.seat in pot.seats:
            dead = [card for each in live if each.seat not in pot.seats for card in each.shown]
            tally, boards, _ = run_out(deal.variant, [deal.at(seat).shown for seat in pot.seats], board, dead, _WORK)
            worth += (pot.amount - raked) * float(tally[pot.seats.index(hand.seat), SHARE]) / boards
    return worth


def _style(hands: Sequence[PlayedHand]) -> PokerStyle:
    own = [[act for act in hand.end.actions if act.seat == hand.seat] for hand in hands]
    early = [acts for acts in ([act for act in each if act.street == "preflop"] for each in own) if acts]
    late = [act.move for acts in own for act in acts if act.street != "preflop"]
    flops = [
        hand
        for hand, acts in zip(hands, own, strict=True)
        if hand.end.board and not any(act.move == "fold" and act.street == "preflop" for act in acts)
    ]
    showdowns = [hand for hand in flops if len(hand.end.live) > 1 and not hand.end.at(hand.seat).folded]
    return PokerStyle(
        vpip=_tally(any(act.paid for act in acts) for acts in early),
        pfr=_tally(any(act.move in _RAISES for act in acts) for acts in early),
        three_bet=_tally(move in _RAISES for hand in hands for move in _answers_to_an_open(hand)),
        aggression=StyleCount(sum(move in _RAISES for move in late), late.count("call")),
        showdowns=StyleCount(len(showdowns), len(flops)),
        showdowns_won=_tally(hand.end.at(hand.seat).won > 0 for hand in showdowns),
    )


def _answers_to_an_open(hand: PlayedHand) -> Iterable[events.Move]:
    raises = 0
    for act in hand.end.actions:
        if act.street == "preflop" and act.seat == hand.seat and raises == 1:
            yield act.move
        raises += act.move in _RAISES


def _tally(chances: Iterable[bool]) -> StyleCount:
    taken = list(chances)
    return StyleCount(sum(taken), len(taken))
