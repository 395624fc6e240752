"""Plays each sampled layout to its end, and counts the results.

`gains[alone, lone defender, tricks]` is what the makers score. A tally counts layouts by what the viewer's team
scores, with `MOST_POINTS` added so that a loss has an index. `hands` is room to work in.
"""

from typing import NamedTuple

from backroom.core.native.arrays import Ints
from backroom.core.native.compiler import entry, kernel
from backroom.engine.euchre.bidding import (
    LAST_TURN,
    ROUND,
    Auction,
    best_trump,
    bidder,
    margin,
    must_call,
    must_go_alone,
    usual_discard,
)
from backroom.engine.euchre.masks import ranked
from backroom.engine.euchre.solver import Terms, Trick, fresh_trick, next_in_play, scoring_tricks

MOST_POINTS = 4
USUAL_DISCARD = 0


class Trial(NamedTuple):
    layouts: Ints
    viewer: int
    gains: Ints
    hands: Ints
    tally: Ints


@entry
def try_auction(trial: Trial, auction: Auction) -> None:
    """From the turn after `auction.passes`, everybody bids in the usual way."""
    for index in range(len(trial.layouts)):
        layout, gain = trial.layouts[index], 0
        for turn in range(auction.passes, LAST_TURN + 1):
            seat = bidder(auction, turn)
            trump = best_trump(layout[seat], auction, turn)
            together = margin(layout[seat], auction, turn, trump, False) > 0 or must_call(auction, turn)
            alone = margin(layout[seat], auction, turn, trump, True) > 0
            if alone or (together and not must_go_alone(auction, turn)):
                terms = Terms(trump, seat, alone << (seat ^ 2))
                gain = _play_out(trial, layout, auction, terms, turn < ROUND, USUAL_DISCARD)
                break
        trial.tally[MOST_POINTS + gain] += 1


@entry
def try_contract(trial: Trial, auction: Auction, terms: Terms, discard: int) -> None:
    """From the moment when trump is made, at the turn after `auction.passes`."""
    for index in range(len(trial.layouts)):
        gain = _play_out(trial, trial.layouts[index], auction, terms, auction.passes < ROUND, discard)
        trial.tally[MOST_POINTS + gain] += 1


@entry
def try_play(trial: Trial, terms: Terms, played: int, trick: Trick, won: int, lost: int) -> None:
    """From within the play. The cards of `trick` are printed, and `won` and `lost` are the makers'."""
    led, best = ranked(trick.led, terms.trump), ranked(trick.best, terms.trump)
    trick = Trick(trick.turn, trick.waiting, led, best, trick.holder)
    for index in range(len(trial.layouts)):
        _take_up(trial.hands, trial.layouts[index], terms, played)
        trial.tally[MOST_POINTS + _gain(trial, terms, scoring_tricks(trial.hands, terms, trick, won, lost))] += 1


@kernel
def _play_out(trial: Trial, layout: Ints, auction: Auction, terms: Terms, ordered: bool, discard: int) -> int:
    _take_up(trial.hands, layout, terms, 0)
    if ordered and not terms.out >> auction.dealer & 1:
        if discard == USUAL_DISCARD:
            discard = usual_discard(layout[auction.dealer], auction.up_card)
        trial.hands[auction.dealer] ^= ranked(auction.up_card | discard, terms.trump)
    first_trick = fresh_trick(next_in_play(auction.dealer, terms), terms)
    return _gain(trial, terms, scoring_tricks(trial.hands, terms, first_trick, 0, 0))


@kernel
def _take_up(hands: Ints, layout: Ints, terms: Terms, played: int) -> None:
    for seat in range(4):
        hands[seat] = 0 if terms.out >> seat & 1 else ranked(layout[seat] & ~played, terms.trump)


@kernel
def _gain(trial: Trial, terms: Terms, tricks: int) -> int:
    makers_partner = 1 << (terms.maker ^ 2)
    gain = int(trial.gains[int(terms.out & makers_partner != 0), int(terms.out & ~makers_partner != 0), tricks])
    return -gain if (trial.viewer ^ terms.maker) & 1 else gain
