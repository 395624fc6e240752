"""What a hand of poker was worth once its luck is taken out. Each correction averages nothing, so no result is biased.

This is a simple form of AIVAT (Burch, Schmid, Moravčík, Morrill and Bowling, 2018).
"""

from random import Random

import numba
import numpy as np

from backroom.bots.poker.master import solved_ranges
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Ask
from backroom.engine.poker.holdings import CARD_MASKS, HANDS, MASKS, number_of
from backroom.engine.poker.solver.betting_tree import FOLD, move_of
from backroom.games.poker import betting, events
from backroom.games.poker.deal import Deal
from backroom.games.poker.odds.run_outs import SHARE, run_out
from backroom.games.poker.odds.strength import high_of, mask_of
from backroom.games.poker.variants import BOARD_CARDS


def play_hand(game, options, bots, deal_number, seed):
    """A bot for each seat. Every call with the same `deal_number` has the same cards."""
    table = LocalTable(game, game.read_options(options), len(bots), Random(f"cards {seed} {deal_number}"))
    whims = Random(f"whims {seed} {deal_number}")
    while isinstance(pending := table.advance(), Ask) and not game.rounds_played(table.state):
        prompt = pending.prompts[0]
        table.act(
            prompt.participant, bots[prompt.participant](game.view(table.state, prompt.participant), prompt, whims)
        )
    return table


def _with_deals(table):
    """Each event of the hand, with the deal as it was before."""
    deal = None
    for event in table.events:
        if deal:
            yield deal, event
        deal = Deal.begin(event) if isinstance(event, events.HandStarted) else deal and deal.evolve(event)


def gain_of_seats(table, seats, random):
    """In big blinds, less what each street's cards did to those seats' share of the pot."""
    end, holes = table.state.deal, {each.seat: each.cards for each in table.state.holes}
    gain = sum(end.at(seat).stack - end.at(seat).began for seat in seats)
    for deal, event in _with_deals(table):
        if isinstance(event, events.BoardDealt):
            live, work = [each.seat for each in deal.live], 200 * deal.pot // deal.terms.big_blind
            dead = [card for seat, cards in holes.items() if seat not in live for card in cards]
            for board, sign in ((deal.board, 1), (deal.board + event.cards, -1)):
                tally, boards, _ = run_out(
                    deal.variant, [holes[s] for s in live], board, dead, work, random.getrandbits(60)
                )
                gain += sign * deal.pot * sum(tally[live.index(s), SHARE] for s in seats if s in live) / boards
    return gain / end.terms.big_blind


def gain_against_master(table, seat, random):
    """Heads-up at hold'em, in big blinds. It is averaged over all the hands that the master would have played alike."""
    hole, weights, luck = table.state.hole_cards(seat), np.ones(HANDS), 0.0
    weights *= MASKS & mask_of(hole) == 0
    shares = None
    for deal, event in _with_deals(table):
        stake = min(each.ante + each.staked + each.bet for each in deal.entrants)
        samples = min(24 + 8 * stake // deal.terms.big_blind, 400)
        if isinstance(event, events.BoardDealt):
            shares = shares_against(hole, deal.board, samples, random) if shares is None or samples > 200 else shares
            luck -= stake * np.average(2 * shares - 1, weights=weights)
            weights *= MASKS & mask_of(event.cards) == 0
            shares = shares_against(hole, deal.board + event.cards, samples, random)
            luck += stake * np.average(2 * shares - 1, weights=weights)
        elif isinstance(event, events.Acted) and event.seat != seat:
            decision = solved_ranges(deal, event.seat).decision()
            if decision is None:  # a rule of thumb, whose other hands are unknown
                return gain_of_seats(table, [seat], random)
            called = stake + betting.to_call(deal, deal.at(event.seat))
            shares = shares_against(hole, deal.board, samples, random) if shares is None else shares
            ranges, made = weights * decision.frequencies(), decision.node.moves.index(move_of(deal, event))
            worths = np.array(
                [
                    np.full(HANDS, float(stake)) if move == FOLD else called * (2 * shares - 1)
                    for move in decision.node.moves
                ]
            )
            for place, child in enumerate(decision.node.children):
                if child:  # the solver's own value is a better guess than a showdown
                    worths[place] = decision.solution.values(child)[:, decision.classes[number_of(hole)]].max()
            luck += np.average(worths[made], weights=ranges[made]) - (ranges * worths).sum() / weights.sum()
            weights = ranges[made]
    end = table.state.deal
    gain = end.at(seat).stack - end.at(seat).began
    if len(end.live) == 2:
        gain = end.pot / 2 * np.average(2 * shares - 1, weights=weights)
    return (gain - luck) / end.terms.big_blind


def shares_against(hole, board, samples, random):
    """A hold'em hand's share of the pot against each of the 1,326, over a sample of the boards."""
    known, to_come = mask_of(board), BOARD_CARDS - len(board)
    stock = CARD_MASKS[CARD_MASKS & (known | mask_of(hole)) == 0]
    if to_come < 2:
        boards = known | stock if to_come else np.array([known])
    else:
        orders = np.random.default_rng(random.getrandbits(60)).random((samples, len(stock))).argsort()
        boards = known | stock[orders[:, :to_come]].sum(axis=1)
    return _shares(mask_of(hole), boards, MASKS)


@numba.njit
def _shares(hole, boards, hands):
    points, counts = np.zeros(len(hands)), np.zeros(len(hands))
    for board in boards:
        own = high_of(hole | board)
        for number in range(len(hands)):
            if not hands[number] & (board | hole):
                other = high_of(hands[number] | board)
                points[number] += (own > other) + (own == other) / 2
                counts[number] += 1
    for number in range(len(hands)):
        points[number] = points[number] / counts[number] if counts[number] else 0.5
    return points
