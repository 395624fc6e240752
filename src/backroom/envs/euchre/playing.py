"""Takes a table, which is one NumPy record, from one decision to the next."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.chance import below
from backroom.core.native.compiler import entry, kernel
from backroom.core.native.plain import compilable
from backroom.envs.euchre.rule_tables import (
    ACTIONS,
    BEATERS,
    CARDS,
    DISCARDING,
    ENDED,
    FARMERS_CARDS,
    FOLLOWERS,
    NONE,
    PLAYING,
    REDEAL,
    Bid,
    Bids,
)
from backroom.games.cards import SUITS
from backroom.games.euchre.rules import SEATS, TRICKS, is_last_deal

Table = Any  # compiled code has a record's fields as its attributes
Tables = NDArray[np.void]

PLAYERS, ACTION_COUNT, SUIT_COUNT = len(SEATS), len(ACTIONS), len(SUITS)
UP_CARD = PLAYERS * TRICKS  # its place in the deck
REFUSED = -2  # in place of the seat that is to act

TABLE = np.dtype(
    [
        ("chance", np.int64, (1,)),
        ("hands", np.int64, (PLAYERS,)),
        *((name, np.int64) for name in ("bid", "dealer", "turn", "discard", "trick", "winning", "actions_taken")),
        ("scores", np.int64, (2,)),
        ("scores_before", np.int64, (2,)),  # this deal
        *((name, np.int64) for name in ("deals_counted", "target", "deals", "full_score")),
        ("played", np.int8, (TRICKS, PLAYERS)),  # by trick and seat
        ("leaders", np.int8, (TRICKS + 1,)),  # by trick, so each after the first is a winner
        ("deck", np.int8, (CARDS,)),
        ("history", np.int8, (2 * CARDS,)),  # the actions of this deal
    ],
    align=True,
)


@compilable
def reward(lead: int, target: int, deals: int) -> float:
    """The lead in points, but 1 or -1 in a game to a target above 1."""
    return float(lead if deals or target == 1 else max(-1, min(lead, 1)))


@kernel
def legal_actions(table: Table, bid: Bid) -> int:
    hand = table.hands[table.turn]
    if bid.phase == DISCARDING:
        return int(hand)  # the up-card joins it afterwards
    if bid.phase == PLAYING:
        led = table.played[table.trick, table.leaders[table.trick]]
        return int(hand if led == NONE or not hand & FOLLOWERS[bid.trump, led] else hand & FOLLOWERS[bid.trump, led])
    return int(bid.actions & ~(1 << REDEAL) if hand & ~FARMERS_CARDS else bid.actions)


@kernel
def is_legal(table: Table, action: int, bids: Bids) -> bool:
    return 0 <= action < ACTION_COUNT and legal_actions(table, bids[table.bid]) >> action & 1 != 0


@kernel
def _go_to(table: Table, number: int, bids: Bids) -> None:
    table.bid, table.turn = number, (table.dealer + bids[number].turn) % PLAYERS
    if bids[number].phase == PLAYING:
        table.leaders[0] = table.turn


@kernel
def _deal(table: Table, bids: Bids) -> None:
    """Five cards at a time from the dealer's left; the next is turned up."""
    for place in range(CARDS):
        other = below(table.chance, place + 1)
        table.deck[place] = table.deck[other]
        table.deck[other] = place
    for seat in range(PLAYERS):
        table.hands[seat] = 0
        for trick in range(TRICKS):
            table.played[trick, seat] = NONE
    for place in range(UP_CARD):
        table.hands[(table.dealer + 1 + place // TRICKS) % PLAYERS] |= 1 << table.deck[place]
    table.scores_before[0], table.scores_before[1] = table.scores[0], table.scores[1]
    table.discard, table.trick, table.actions_taken = NONE, 0, 0
    _go_to(table, table.deck[UP_CARD] % SUIT_COUNT, bids)


@kernel
def _play(table: Table, card: int, bid: Bid) -> None:
    seat, trick = table.turn, table.trick
    table.hands[seat] ^= 1 << card
    table.played[trick, seat] = card
    if seat == table.leaders[trick] or BEATERS[bid.trump, table.played[trick, table.winning]] >> card & 1:
        table.winning = seat
    seat = (seat + 1) % PLAYERS
    while bid.sitting_out >> (seat - table.dealer) % PLAYERS & 1:
        seat = (seat + 1) % PLAYERS
    table.turn = seat
    if seat == table.leaders[trick]:
        table.trick, table.turn, table.leaders[trick + 1] = trick + 1, table.winning, table.winning


@kernel
def _score(table: Table, bid: Bid) -> None:
    makers, tricks = (table.dealer + bid.maker) % 2, 0
    for trick in range(TRICKS):
        tricks += table.leaders[trick + 1] % 2 == makers
    gain = bid.gains[tricks]
    table.scores[makers if gain > 0 else 1 - makers] += abs(gain)


@kernel
def act(table: Table, action: int, bids: Bids) -> None:
    """With an action that is legal. At the end of the game it is nobody's turn."""
    bid = bids[table.bid]
    table.history[table.actions_taken] = action
    table.actions_taken += 1
    if bid.phase == DISCARDING:
        table.hands[table.turn] ^= 1 << action | 1 << table.deck[UP_CARD]
        table.discard = action
    elif bid.phase == PLAYING:
        _play(table, action, bid)
        if table.trick < TRICKS:
            return
        _score(table, bid)
    _go_to(table, bid.next[action], bids)
    if bids[table.bid].phase == ENDED:
        table.deals_counted += bids[table.bid].counts
        if is_last_deal(table.target, table.deals, max(table.scores[0], table.scores[1]), table.deals_counted):
            table.turn = NONE
        else:
            table.dealer = table.turn
            _deal(table, bids)


@entry
def begin(tables: Tables, row: int, bids: Bids) -> int:
    """It gives the seat that is to act."""
    table = tables[row]
    table.scores[0] = table.scores[1] = table.deals_counted = 0
    table.dealer = below(table.chance, PLAYERS)
    _deal(table, bids)
    return int(table.turn)


@entry
def try_action(tables: Tables, action: int, bids: Bids) -> int:
    """At the first table. It gives the seat that is then to act, or `REFUSED`."""
    if not is_legal(tables[0], action, bids):
        return REFUSED
    act(tables[0], action, bids)
    return int(tables[0].turn)
