"""Turns equity, pot odds, position and stack into a move."""

from backroom.bots.poker.reading import is_short, opening_share, players_behind
from backroom.bots.poker.spot import Spot
from backroom.core.prompts import Answer
from backroom.games.poker.variants import BOARD_CARDS

# Parts of the pot. Bluffs and value bets draw on the same sizes, so that a size tells little.
_BET_SIZES = (0.4, 0.55, 0.66, 0.75, 1.0)
_RAISE_SIZES = (0.66, 0.8, 1.0)


def decide(spot: Spot) -> Answer:
    if not spot.deal.board and not spot.raises:
        return _open(spot)
    return _face_a_bet(spot) if spot.to_call else _bet_or_check(spot)


def _open(spot: Spot) -> Answer:
    """Before the flop, with no raise yet, by the hand's place among all hands."""
    deal, style = spot.deal, spot.style
    limpers = sum(act.move == "call" for act in deal.actions)
    better = 1 - spot.field.standings(spot.field.any_hand(), 0)[0] + spot.random.gauss(0, 0.02 + style.looseness)
    share = opening_share(deal, spot.me.seat)
    shoving = is_short(deal, spot.depth) and deal.terms.betting == "no-limit"
    if better < (min(share, 0.58) if shoving else share) / (1 + 0.3 * limpers) and not spot.chance(style.limping):
        blinds = spot.random.choice((2.2, 2.5, 3.0)) + limpers + (not spot.in_position) / 2
        return spot.raise_to(spot.depth if shoving else blinds * deal.terms.big_blind)
    cheap = spot.pot_odds < 0.2 or (players_behind(deal, spot.me.seat) == 1 and limpers)
    return spot.stay() if better < share + 0.2 * cheap + 3 * style.looseness else spot.give_up()


def _size(spot: Spot, sizes: tuple[float, ...]) -> float:
    if spot.limit:
        return spot.deal.least_raise / (spot.deal.pot + spot.to_call)
    return spot.random.choice(sizes)


def _bet_or_check(spot: Spot) -> Answer:
    size, style = _size(spot, _BET_SIZES), spot.style
    to_come = len(spot.deal.board) < BOARD_CARDS
    edge = spot.edge_when_called(size)
    if edge > style.timidity + (0 if to_come else 0.05):
        trapping = edge > 0.3 and to_come and not spot.in_position and spot.chance(0.15)
        return spot.stay() if trapping else spot.raise_by(max(size, 0.66) if edge > 0.25 else size)
    # A hand that may win by checking makes a poor bluff; a draw, with its second way to win, makes the best.
    rate = (0.45 if spot.equity > 0.25 else 0.3) if to_come else 0.35 if spot.equity < 0.2 else 0.0
    rate *= (1.5 if spot.has_initiative else 0.8) * (1.2 if spot.in_position else 0.7) / len(spot.opponents) ** 2
    can_fold = all(each.stack for each in spot.opponents)
    return spot.raise_by(size) if can_fold and spot.chance(rate * style.bluffing) else spot.stay()


def _face_a_bet(spot: Spot) -> Answer:
    size, style = _size(spot, _RAISE_SIZES), spot.style
    to_come = len(spot.deal.board) < BOARD_CARDS
    if spot.raising and spot.edge_when_called(size) > style.timidity + (
        0.05 if spot.limit else 0.04 + 0.04 * spot.raises
    ):
        return spot.stay() if to_come and spot.chance(0.1) else spot.raise_by(size)
    margin = spot.equity * _realised(spot) + style.looseness - spot.pot_odds
    deep = spot.depth > 4 * spot.deal.pot and all(each.stack for each in spot.opponents)
    if (
        deep
        and spot.raises == 1
        and len(spot.ranges) == 1
        and abs(margin) < 0.06
        and spot.chance(0.15 * style.bluffing)
    ):
        return spot.raise_by(size)
    return spot.stay() if margin > 0 else spot.give_up()


def _realised(spot: Spot) -> float:
    """The part of its equity that a calling hand keeps, when later bets may yet drive it out."""
    if len(spot.deal.board) == BOARD_CARDS or spot.deal.price >= spot.depth:
        return 1.0
    unheard = sum(each.acted_at is None and each.bet < spot.deal.price for each in spot.opponents)
    return (0.92 if spot.in_position else 0.8) - 0.03 * unheard
