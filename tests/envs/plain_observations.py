"""The manual's table of observations, written plainly from the view that the room gives a seat."""

from typing import get_args

from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.plays import StageKind
from backroom.games.cards import EUCHRE_DECK, STANDARD_DECK, SUITS
from backroom.games.euchre.deal import Phase, Trick, UpCardPlace
from backroom.games.poker.ranking import HAND_RANKS, hand_rank
from backroom.games.poker.variants import STREETS

FACES = range(1, 7)


def one_hot(value, among):
    return [each == value for each in among]


def many_hot(values, among):
    return [each in values for each in among]


def backgammon(view, midway=None):
    """`midway` is the men and the dice that are left, for a viewer who has begun his play."""
    board, me = view.board, view.board.side
    whole_stage = board.stage.dice if board.stage else ()
    men, dice = midway or (board.seen_by(me), whole_stage)
    cube, away, numbers = board.cube or Cube(), board.away or (0, 0), []
    for side in (men, men.flipped()):
        for count in map(side.men, range(27)):
            numbers += [count > 0, count > 1, count > 2, max(count - 3, 0) / 12]
        numbers += [*map(side.is_pinned, range(1, 25)), side.may_hit]
    return [
        *numbers,
        *(dice.count(face) / 4 for face in FACES),
        *one_hot(board.stage and board.stage.kind, get_args(StageKind)),
        *(board.turn == me, board.due == "name", board.first_throw, 1 / board.stake),
        *(board.cube is not None, 1 / cube.value, *one_hot(cube.owner, (me, 1 - me)), cube.turned),
        *one_hot(board.offer and board.offer.kind, ("double", "beaver")),
        *(away[me] / 25, away[1 - me] / 25, board.crawford),
        *many_hot(whole_stage, FACES),
    ]


def euchre(view):
    deal, cards, seats = view.deal, EUCHRE_DECK.cards, [(view.seat + steps) % 4 for steps in range(4)]
    numbers = [
        *(*many_hot(view.hand, cards), *one_hot(view.discard, cards), *one_hot(deal.up_card, cards)),
        *(*one_hot(deal.up_card_is, get_args(UpCardPlace)), *one_hot(deal.phase, get_args(Phase))),
        *(*one_hot(deal.dealer, seats), *one_hot(deal.passes, range(9)), *one_hot(deal.trump, SUITS)),
        *(*one_hot(deal.contract and deal.contract.maker, seats), *many_hot(deal.sitting_out, seats)),
        *(min(view.scores[seat % 2] / (4 * view.options.deals or view.options.target), 1) for seat in seats[:2]),
    ]
    for trick in (*deal.tricks, deal.trick, *[Trick()] * 5)[:5]:
        played = {play.seat: play.card for play in trick.plays}
        numbers += [number for seat in seats for number in one_hot(played.get(seat), cards)]
        numbers += [*one_hot(next(iter(played), None), seats), *one_hot(trick.winner, seats)]
    return numbers


def poker(view):
    deal, count = view.deal, len(view.players)
    chips, board = sum(each.began for each in deal.entrants), (deal.board[:3], deal.board[3:4], deal.board[4:])
    numbers = [
        *(number for cards in (view.hand, *board) for number in many_hot(cards, STANDARD_DECK.cards)),
        *one_hot(deal.street, STREETS.values()),
        *one_hot(hand_rank(view.reading.high) if view.reading and deal.board else None, HAND_RANKS),
        bool(view.reading and view.reading.low),
        *(min(amount / chips, 1) for amount in (deal.pot, view.to_call or 0, deal.terms.big_blind)),
    ]
    for seat in ((view.seat + steps) % count for steps in range(count)):
        if seat not in deal.seats:
            numbers += [0] * 14
            continue
        him = deal.at(seat)
        numbers += [not him.folded, seat == deal.positions.button, seat == deal.positions.big_blind]
        numbers += [amount / chips for amount in (him.stack, him.bet, him.staked + him.ante)]
        for street in STREETS.values():
            acts = [act for act in deal.actions if (act.seat, act.street) == (seat, street)]
            raises = sum(act.move in ("bet", "raise") for act in acts)
            numbers += [min(raises / 4, 1), sum(act.paid for act in acts) / chips]
    return numbers
