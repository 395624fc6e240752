"""A view has a hand only as it stands. This finds how it began, and the way from there."""

from collections.abc import Iterator

from msgspec.structs import replace

from backroom.core.events import Event
from backroom.games.poker import betting, events
from backroom.games.poker.deal import Deal
from backroom.games.poker.variants import CARDS_ON_BOARD


def as_posted(deal: Deal) -> Deal:
    """A hand whose betting goes on, as it was before anybody acted."""
    if not deal.actions:
        return deal
    stacks = tuple(events.Stack(each.participant, each.seat, each.began) for each in deal.entrants)
    blinds = {each.seat: each.bet + each.staked for each in deal.entrants}
    blinds |= {act.seat: act.bet - act.paid for act in reversed(deal.actions) if act.street == "preflop"}
    posts = [events.Posted(each.seat, "ante", each.ante, each.ante) for each in deal.entrants]
    posts += [events.Posted(seat, "post", blind, blind) for seat, blind in blinds.items()]
    posts.append(events.Posted(deal.seats[0], "big-blind", 0, deal.terms.big_blind))  # for the price, and not the chips
    if deal.straddler is not None:
        posts.append(events.Posted(deal.straddler, "straddle", 0, 2 * deal.terms.big_blind))
    start = Deal.begin(events.HandStarted(deal.number, deal.terms, deal.positions, stacks)).after(posts)
    return replace(start, next_place=deal.seats.index(deal.actions[0].seat))


def since_posted(start: Deal, deal: Deal) -> Iterator[Event]:
    """The moves and the cards that lead from one to the other."""
    for street, cards in CARDS_ON_BOARD.items():
        happenings: list[Event] = []
        if 0 < cards <= len(deal.board):
            happenings += [*betting.end_round(start), events.BoardDealt(street, deal.board[len(start.board) : cards])]
        happenings += [act for act in deal.actions if act.street == street]
        yield from happenings
        start = start.after(happenings)
