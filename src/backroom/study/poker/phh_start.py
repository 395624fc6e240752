"""From a PHH hand's fields to a deal with its antes and blinds posted."""

from decimal import Decimal

from backroom.games.poker import events
from backroom.games.poker.deal import Deal
from backroom.study.poker.phh import CODES, in_posting_order
from backroom.study.poker.phh_reader import LARGEST_AMOUNT, PhhHand, in_chips


def posted_deal(hand: PhhHand, decimals: int) -> Deal:
    """Player n has seat n - 1, so the last is on the button."""
    stacks = (Decimal(LARGEST_AMOUNT) if each.is_infinite() and each > 0 else each for each in hand.starting_stacks)
    chips = [in_chips(each, decimals, "starting_stacks", least=1) for each in stacks]
    seats = in_posting_order(range(len(chips)))
    antes = [in_chips(each, decimals, "antes") if each else 0 for each in hand.antes]
    blinds = [
        in_chips(each.copy_abs(), decimals, "blinds_or_straddles") if each else 0 for each in hand.blinds_or_straddles
    ]
    posts = [each < 0 for each in hand.blinds_or_straddles]
    # The last of the largest blinds or straddles acts last, as the big blind does.
    last = max(range(len(chips)), key=lambda place: (not posts[place], blinds[place], place))

    variant, betting = CODES[hand.variant]
    names = ("small_bet", "big_bet") if betting == "limit" else ("min_bet", "min_bet")
    small_bet, big_bet = (in_chips(getattr(hand, name), decimals, name, least=1) for name in names)
    terms = events.Terms(variant, betting, blinds[0], blinds[last], max(antes), small_bet, big_bet)
    positions = events.Positions(len(chips) - 1, seats[0], seats[last])
    entrants = tuple(events.Stack(seat, seat, each) for seat, each in enumerate(chips))
    deal = Deal.begin(events.HandStarted(1, terms, positions, entrants))

    for seat, due in zip(seats, antes, strict=True):
        if due:
            paid = min(due, chips[seat])
            deal = deal.evolve(events.Posted(seat, "ante", paid, due if hand.ante_trimming_status else paid))
    for place, (seat, due) in enumerate(zip(seats, blinds, strict=True)):
        if due:
            kind: events.Forced = "post" if posts[place] else "big-blind" if place == last else "small-blind"
            deal = deal.evolve(events.Posted(seat, kind, min(due, deal.at(seat).stack), due))
    return deal
