"""What a call costs, and what the caller can expect for it."""

from backroom.games.poker.betting import cover, to_call
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.variants import BOARD_CARDS


def pot_odds(deal: Deal, him: Entrant) -> float:
    """The equity that a call needs."""
    owed = to_call(deal, him)
    return owed / (pot_in_reach(deal, him) + owed)


def pot_in_reach(deal: Deal, him: Entrant) -> int:
    """Whatever is bet beyond his stack is not his to win."""
    matched = him.bet + to_call(deal, him)
    return deal.pot - sum(max(0, each.bet - matched) for each in deal.entrants)


def is_in_position(deal: Deal, him: Entrant) -> bool:
    return deal.live[-1].seat == him.seat


def realised(deal: Deal, him: Entrant) -> float:
    """The part of its equity that a calling hand keeps, when later bets may yet drive it out."""
    if len(deal.board) == BOARD_CARDS or deal.price >= cover(deal, him):
        return 1.0
    unheard = sum(each.acted_at is None and each.bet < deal.price for each in deal.live if each.seat != him.seat)
    return (0.92 if is_in_position(deal, him) else 0.8) - 0.03 * unheard
