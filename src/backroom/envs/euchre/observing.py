"""What a seat sees of a table, and what it may do. Seats are counted from the viewer's, to his left."""

from itertools import accumulate

from backroom.core.native.arrays import Floats
from backroom.core.native.bits import lowest
from backroom.core.native.compiler import entry, inlined
from backroom.envs.arrays import Mask
from backroom.envs.euchre.playing import PLAYERS, SUIT_COUNT, UP_CARD, Table, Tables, legal_actions
from backroom.envs.euchre.rule_tables import CARDS, DISCARDING, NONE, PHASES, UP_CARD_PLACES, Bid, Bids
from backroom.games.euchre.rules import TRICKS

# Where each part begins, and then each part of a trick.
_DISCARD, _UP_CARD, _UP_CARD_IS, _PHASE, _DEALER = accumulate((CARDS, CARDS, CARDS, len(UP_CARD_PLACES), len(PHASES)))
_PASSES, _TRUMP, _MAKER, _OUT = accumulate((_DEALER + PLAYERS, 2 * PLAYERS + 1, SUIT_COUNT, PLAYERS))
_SCORES, _TRICKS = accumulate((_OUT + PLAYERS, 2))
_LEADER, _WINNER, _TRICK_SIZE = accumulate((PLAYERS * CARDS, PLAYERS, PLAYERS))
SIZE = _TRICKS + TRICKS * _TRICK_SIZE


@inlined
def _write_own_cards(numbers: Floats, table: Table, bid: Bid, me: int) -> None:
    """All that is hidden from others is written here."""
    hand = table.hands[me]
    if me == table.dealer and bid.phase == DISCARDING:
        hand |= 1 << table.deck[UP_CARD]
    while hand:
        numbers[lowest(hand)] = 1
        hand &= hand - 1
    if me == table.dealer and table.discard != NONE:
        numbers[_DISCARD + table.discard] = 1


@inlined
def _write_bidding(numbers: Floats, bid: Bid, dealer: int) -> None:
    numbers[_UP_CARD_IS + bid.up_card_is] = numbers[_PHASE + bid.phase] = 1
    numbers[_DEALER + dealer] = numbers[_PASSES + bid.passes] = 1
    if bid.trump != NONE:
        numbers[_TRUMP + bid.trump] = numbers[_MAKER + (dealer + bid.maker) % PLAYERS] = 1
    for seat in range(PLAYERS):
        numbers[_OUT + (dealer + seat) % PLAYERS] = bid.sitting_out >> seat & 1


@inlined
def _write_trick(numbers: Floats, table: Table, trick: int, me: int) -> None:
    first = _TRICKS + trick * _TRICK_SIZE
    for seat in range(PLAYERS):
        if table.played[trick, seat] != NONE:
            numbers[first + (seat - me) % PLAYERS * CARDS + table.played[trick, seat]] = 1
            numbers[first + _LEADER + (table.leaders[trick] - me) % PLAYERS] = 1
    if trick < table.trick:
        numbers[first + _WINNER + (table.leaders[trick + 1] - me) % PLAYERS] = 1


@entry
def observe(tables: Tables, row: int, me: int, bids: Bids, numbers: Floats, mask: Mask) -> None:
    """Into arrays of zeros."""
    table = tables[row]
    bid = bids[table.bid]
    _write_own_cards(numbers, table, bid, me)
    numbers[_UP_CARD + table.deck[UP_CARD]] = 1
    _write_bidding(numbers, bid, (table.dealer - me) % PLAYERS)
    for team in range(2):
        numbers[_SCORES + team] = min(table.scores[(me + team) % 2], table.full_score) / table.full_score
    for trick in range(min(table.trick + 1, TRICKS)):
        _write_trick(numbers, table, trick, me)
    actions = legal_actions(table, bid) if me == table.turn else 0
    while actions:
        mask[lowest(actions)] = 1
        actions &= actions - 1
