"""Whose turn it is in a round of betting, and what he may do."""

from backroom.core.events import Event
from backroom.core.prompts import Answer
from backroom.core.records import Record
from backroom.games.poker import events
from backroom.games.poker.deal import Deal, Entrant

LIMIT_BETS = 4  # a bet and three raises


class Span(Record):
    """The totals that a player may raise to."""

    least: int
    most: int


def to_act(deal: Deal) -> Entrant | None:
    """Nobody, once the round is complete."""
    if not deal.betting:
        return None
    for him in deal.round_from(deal.next_place):
        if him.stack and not him.folded and him.acted_at != deal.price:
            for other in deal.entrants:
                if other is not him and not other.folded and (other.stack or other.bet > him.bet):
                    return him
            return None
    return None


def to_call(deal: Deal, him: Entrant) -> int:
    return min(deal.price - him.bet, him.stack)


def cover(deal: Deal, him: Entrant) -> int:
    """The most that one opponent can call him for, in this round and those to come."""
    return min(him.stack + him.bet, max(each.stack + each.bet for each in deal.live if each.seat != him.seat))


def pot_raise(deal: Deal, him: Entrant, fraction: float = 1) -> int:
    """The total that calls, and then raises by so much of the pot."""
    return deal.price + int((deal.pot + deal.price - him.bet) * fraction)


def bar_to_raising(deal: Deal, him: Entrant) -> str | None:
    """Why he may not bet or raise, if he may not."""
    if him.stack + him.bet <= deal.price:
        return "calling takes the whole stack"
    if deal.terms.betting == "limit" and deal.full_bets >= LIMIT_BETS:
        return "limit allows a bet and three raises a round"
    if him.acted_at is not None and not _is_full(deal, deal.price - him.acted_at):
        return "a short all-in does not reopen the betting"
    if not any(each.stack + each.bet > deal.price for each in deal.entrants if not each.folded and each is not him):
        return "nobody has the chips to call a raise"
    return None


def raise_span(deal: Deal, him: Entrant) -> Span | None:
    if bar_to_raising(deal, him):
        return None
    least, all_in = deal.price + deal.least_raise, him.stack + him.bet
    most = {"limit": least, "pot-limit": max(least, pot_raise(deal, him)), "no-limit": all_in}[deal.terms.betting]
    return Span(min(least, all_in), min(most, all_in))


def fold(deal: Deal, him: Entrant) -> events.Acted:
    return events.Acted(him.seat, deal.street, "fold", 0, him.bet, deal.pot)


def check_or_call(deal: Deal, him: Entrant) -> events.Acted:
    paid = to_call(deal, him)
    move: events.Move = "call" if paid else "check"
    return events.Acted(him.seat, deal.street, move, paid, him.bet + paid, deal.pot, paid == him.stack)


def raise_to(deal: Deal, him: Entrant, total: int) -> events.Acted:
    paid = total - him.bet
    # In limit, short all-ins that add up to half a bet count towards the cap.
    full = _is_full(deal, total - (deal.full_price if deal.terms.betting == "limit" else deal.price))
    move: events.Move = "raise" if deal.price else "bet"
    return events.Acted(him.seat, deal.street, move, paid, total, deal.pot, paid == him.stack, full)


def answered(deal: Deal, him: Entrant, answer: Answer) -> events.Acted:
    """For an answer that his prompt allows."""
    if answer.amount is not None:
        return raise_to(deal, him, answer.amount)
    return fold(deal, him) if answer.choice == "fold" else check_or_call(deal, him)


def end_round(deal: Deal) -> list[Event]:
    """Returns what nobody called, and gathers the rest."""
    *_, second, top = sorted(deal.entrants, key=lambda each: each.bet)
    if top.bet > second.bet and not top.folded:
        return [events.BetReturned(top.seat, top.bet - second.bet), events.BetsGathered()]
    return [events.BetsGathered()]


def _is_full(deal: Deal, rise: int) -> bool:
    return rise * (2 if deal.terms.betting == "limit" else 1) >= deal.least_raise
