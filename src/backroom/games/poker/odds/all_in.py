"""The equities that a table shows when the hands are face up with cards to come."""

from backroom.games.poker.deal import Deal
from backroom.games.poker.events import EquitiesFigured, Equity
from backroom.games.poker.odds.run_outs import SHARE, run_out

# A few milliseconds, since an action waits for it. From the flop on, that covers every board.
_WORK = 40_000


def all_in_equities(deal: Deal) -> EquitiesFigured:
    """It is given only what is public, so it cannot betray a folded card."""
    live = deal.live
    tally, boards, exact = run_out(deal.variant, [each.shown for each in live], deal.board, (), _WORK)
    shares = (round(float(total) / boards, 4) for total in tally[:, SHARE])
    equities = tuple(Equity(each.seat, share) for each, share in zip(live, shares, strict=True))
    return EquitiesFigured(deal.street, equities, exact)
