"""Every order in which the steps of a stage can be made, as a graph, with the reason against each other step.

A node is a board and the dice that are left. Each of its pairings of a man with a die is one integer: the step as the
generator packs it, three flags, and above those the node that it leads to, or else the reason why it is refused.
"""

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Ints, ints
from backroom.core.native.bits import highest
from backroom.core.native.compiler import entry, kernel
from backroom.games.backgammon.kernel.bans import Ban, ban
from backroom.games.backgammon.kernel.board import (
    MARKS,
    MAY_HIT,
    MOST_MEN,
    OTHER,
    PLANES,
    Board,
    board_at,
    held,
    in_play,
    put_board,
    same,
)
from backroom.games.backgammon.kernel.generator import MOST_ROWS, SOURCE_BITS, TRAIL, steps_in
from backroom.games.backgammon.kernel.stages import unpack_stage
from backroom.games.backgammon.kernel.steps import men_kept_on_head, objection, sources, step

REFUSED, HITS, MAY_HIT_AFTER, VALUE_SHIFT = 1 << 8, 1 << 9, 1 << 10, 11
FIRST_BAN, MOST_STEPS, HIGHER_DIE = 16, 30, 31  # a reason below these is an `Objection`

# After its board, a node's row has the dice left, three bits each with the first lowest; the end of its pairings; the
# legal play that is complete there, or -1; its final number, or -1 if it leads to no play; and a ban that lies beyond.
DICE, END, PLAY, _NUMBER, _BAN_BEYOND = range(PLANES, PLANES + 5)
DIE_BITS, DIE_MASK = 3, 7
_SLOTS = 2 * MOST_ROWS
_NONE = -1

Slots = NDArray[np.int16]


def new_graph() -> tuple[Ints, Ints, Slots]:
    """Room for the nodes, for their pairings, and for a hash table of the nodes."""
    return ints(MOST_ROWS, _BAN_BEYOND + 1), ints(MOST_ROWS * MOST_MEN), np.zeros(_SLOTS, np.int16)


@kernel
def _slot_of(nodes: Ints, slots: Slots, board: Board, dice: int) -> int:
    """Where that node is, or would go."""
    mixed = (board[0] ^ 3 * board[1] ^ 5 * board[2] ^ 7 * board[3] ^ dice) * 0x2545F4914F6CDD1D
    slot = mixed >> 48 & _SLOTS - 1
    while slots[slot] != _NONE and not (nodes[slots[slot], DICE] == dice and same(board_at(nodes, slots[slot]), board)):
        slot = slot + 1 & _SLOTS - 1
    return slot


@kernel
def _add(nodes: Ints, slots: Slots, count: int, board: Board, dice: int) -> int:
    """The node's number, which is `count` if it is new."""
    slot = _slot_of(nodes, slots, board, dice)
    if slots[slot] == _NONE:
        slots[slot], nodes[count, DICE], nodes[count, PLAY] = count, dice, _NONE
        put_board(nodes, count, board)
    return int(slots[slot])


@kernel
def _flags(before: Board, after: Board) -> int:
    struck = (held(before) & ~before[MARKS] & ~(held(after) & ~after[MARKS])) >> OTHER
    return (HITS if struck else 0) | (MAY_HIT_AFTER if after[MARKS] & MAY_HIT else 0)


@kernel
def _grow(rules: int, start: Board, stage: int, nodes: Ints, pairings: Ints, slots: Slots) -> int:
    """Follows every step that is allowed when judged alone. Gives the number of nodes."""
    _, high, low, steps = unpack_stage(stage)
    kept, dice = men_kept_on_head(rules, start, high, low), low
    for _ in range(steps - 1):
        dice = dice << DIE_BITS | high
    for slot in range(_SLOTS):
        slots[slot] = _NONE
    node, count, end = _add(nodes, slots, 0, start, dice), 1, 0
    while node < count:
        board, dice = board_at(nodes, node), nodes[node, DICE]
        for place in range(0 if not dice else 2 if high != low and dice > DIE_MASK else 1):
            die, left = (dice >> DIE_BITS, dice & DIE_MASK) if place else (dice & DIE_MASK, dice >> DIE_BITS)
            men, allowed = in_play(board), sources(rules, board, die, kept)
            while men:
                source = highest(men)
                men ^= 1 << source
                if allowed >> source & 1:
                    after = step(rules, board, source, die)
                    onward = _add(nodes, slots, count, after, left)
                    count += onward == count
                    outcome = onward << VALUE_SHIFT | _flags(board, after)
                else:
                    reason = objection(rules, start, high, low, board, source, die).value
                    outcome = reason << VALUE_SHIFT | REFUSED
                pairings[end] = outcome | die << SOURCE_BITS | source
                end += 1
        nodes[node, END] = end
        node += 1
    return count


@kernel
def _dice_in(dice: int) -> int:
    return (highest(dice) + DIE_BITS) // DIE_BITS if dice else 0


@kernel
def _mark_plays(nodes: Ints, slots: Slots, plays: Ints, spare: int, high: int, low: int) -> None:
    """A play is complete with `spare` dice left, or with any number once the last man is off."""
    for play in range(len(plays)):
        board, all_dice = board_at(plays, play), nodes[0, DICE]
        for dice in (0, low, high, all_dice >> 2 * DIE_BITS, all_dice >> DIE_BITS):
            if _dice_in(dice) == spare or not in_play(board):
                node = slots[_slot_of(nodes, slots, board, dice)]
                if node != _NONE:
                    nodes[node, PLAY] = play


@kernel
def _look_ahead(rules: int, nodes: Ints, pairings: Ints, count: int, spare: int) -> None:
    """Finds which nodes lead to a play, and for the others whether a ban is what spoils them."""
    for node in range(count - 1, -1, -1):
        leads = nodes[node, PLAY] != _NONE
        beyond = ban(rules, board_at(nodes, node)).value if _dice_in(nodes[node, DICE]) <= spare else Ban.NONE.value
        for index in range(nodes[node - 1, END] if node else 0, nodes[node, END]):
            if not pairings[index] & REFUSED:
                onward = pairings[index] >> VALUE_SHIFT
                leads = leads or nodes[onward, _NUMBER] != _NONE
                beyond = beyond or nodes[onward, _BAN_BEYOND]
        nodes[node, _NUMBER], nodes[node, _BAN_BEYOND] = 0 if leads or not node else _NONE, beyond


@entry
def build_graph(
    rules: int, start: Board, stage: int, plays: Ints, nodes: Ints, pairings: Ints, slots: Slots
) -> tuple[int, int]:
    """Keeps the nodes that lead to one of the legal `plays`. Gives their number, and a mask of the reasons used."""
    _, high, low, steps = unpack_stage(stage)
    count, spare = _grow(rules, start, stage, nodes, pairings, slots), steps
    for play in range(len(plays)):
        spare = min(spare, steps - steps_in(plays[play, TRAIL]))
    _mark_plays(nodes, slots, plays, spare, high, low)
    _look_ahead(rules, nodes, pairings, count, spare)
    kept = 0
    for node in range(count):
        if nodes[node, _NUMBER] != _NONE:
            nodes[node, _NUMBER] = kept
            kept += 1

    first, end, reasons = 0, 0, 0
    for node in range(count):
        last, number = nodes[node, END], nodes[node, _NUMBER]
        for index in range(first, last if number != _NONE else first):
            pairing = pairings[index]
            value, byte = pairing >> VALUE_SHIFT, pairing & REFUSED - 1
            if not pairing & REFUSED:
                if nodes[value, _NUMBER] != _NONE:
                    pairing = nodes[value, _NUMBER] << VALUE_SHIFT | pairing & (1 << VALUE_SHIFT) - 1
                elif nodes[value, _BAN_BEYOND]:
                    pairing = FIRST_BAN + nodes[value, _BAN_BEYOND] << VALUE_SHIFT | REFUSED | byte
                else:
                    plays_one = spare == 1 and not node and byte >> SOURCE_BITS < high
                    pairing = (HIGHER_DIE if plays_one else MOST_STEPS) << VALUE_SHIFT | REFUSED | byte
            if pairing & REFUSED:
                reasons |= 1 << (pairing >> VALUE_SHIFT)
            pairings[end] = pairing
            end += 1
        if number != _NONE:  # its steps all lead to later nodes, so no row that is still needed is written over
            put_board(nodes, number, board_at(nodes, node))
            nodes[number, DICE], nodes[number, END], nodes[number, PLAY] = nodes[node, DICE], end, nodes[node, PLAY]
        first = last
    return kept, reasons
