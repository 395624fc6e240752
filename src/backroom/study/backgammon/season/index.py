"""What a season needs of a reviewed game, packed so that a million decisions can be sifted in a moment.

An index is only ever a copy of what the review says. After any change to what is in it or to the rules of
`kinds.py`, raise `LAYOUT`, and the room makes its indexes again.
"""

from collections import defaultdict
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from backroom.core.records import Record
from backroom.games.backgammon.board.results import men_by_place
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import VARIANTS
from backroom.study.backgammon.advice import DECIMALS
from backroom.study.backgammon.coach.themes import THEMES
from backroom.study.backgammon.kinds import KIND_NAMES
from backroom.study.backgammon.review.decisions import CUBE_ERROR_NAMES, JudgedAction, decisions_in
from backroom.study.backgammon.review.findings import GameReview

LAYOUT = 1

Task = Literal["play", "double", "take"]
Holder = Literal["centre", "mine", "theirs"]

# A column holds a place in one of these lists.
TASKS, HOLDERS = get_args(Task), get_args(Holder)
KINDS, IDEAS, VARIANT_KEYS = tuple(KIND_NAMES), tuple(THEMES), tuple(VARIANTS)
CUBE_ERRORS = (None, *CUBE_ERROR_NAMES)

LOSS_UNITS = 10**DECIMALS  # in a point of equity. Whole numbers add up the same in any order

ROW = np.dtype(
    [
        *((name, "<u2") for name in ("place", "action", "move", "pips", "opponent_pips")),
        ("loss", "<i4"),
        *((name, "u1") for name in ("variant", "task", "kind", "cube_error", "idea", "cube_turns", "holder")),
        *((name, "u1") for name in ("needs", "opponent_needs", "crawford", "high", "low")),  # 0 where there is none
    ]
)
SHAPE_BYTES = 54

# What a place's men weigh when positions are compared: a blot and a point matter more than each spare.
_WEIGHTS = bytes([0, 2, *range(5, 19)]).ljust(256)
_PIPS_FOR_A_SPARE = 3
_GREATEST_LOSS = 400 * LOSS_UNITS  # far beyond any game's, and a search can still rank it in one number


class GameIndex(Record):
    """One player's part in one game."""

    player: int
    luck: float  # of his own throws
    net_luck: float  # of his side's throws, less that of the other side's
    rows: bytes  # a `ROW` for each of his decisions
    shapes: bytes  # and the `shape_of` each one's position


def index_game(review: GameReview, place: int) -> list[GameIndex]:
    """`place` is the game's in its match."""
    game = review.game
    sides = {player: side for side, player in enumerate(game.players)}
    by_player, by_side = defaultdict[int, float](float), [0.0, 0.0]
    for action, found in zip(game.actions, review.judgements, strict=True):
        sides.setdefault(action.player, action.side)
        by_player[action.player] += found.luck or 0
        by_side[action.side] += found.luck or 0
    decisions = defaultdict[int, list[JudgedAction]](list)
    for decision in decisions_in(review):
        decisions[decision.action.player].append(decision)
    return [
        GameIndex(
            player,
            by_player[player],
            by_side[side] - by_side[1 - side],
            np.array([_row(each, place) for each in decisions[player]], ROW).tobytes(),
            b"".join(shape_of(each.position) for each in decisions[player]),
        )
        for player, side in sides.items()
    ]


def _row(decision: JudgedAction, place: int) -> tuple[int, ...]:
    """From the side of the player who decided."""
    game, action, stage = decision.game, decision.action, decision.action.stage
    men, owner = game.seen_by(action.side, action.position), action.cube.owner
    return (
        place,
        decision.index,
        decision.move,
        men.pips,
        men.flipped().pips,
        min(round(decision.found.loss * LOSS_UNITS), _GREATEST_LOSS),
        VARIANT_KEYS.index(game.terms.variant),
        TASKS.index("play" if stage else "double" if action.kind in ("hold", "double") else "take"),
        KINDS.index(decision.kind),
        CUBE_ERRORS.index(decision.cube_error),
        IDEAS.index(decision.theme),
        action.cube.value.bit_length() - 1,
        HOLDERS.index("centre" if owner is None else "mine" if owner == action.side else "theirs"),
        *(decision.away or (0, 0)),
        bool(decision.found.stakes and decision.found.stakes.crawford),
        *((stage.high, stage.low) if stage and action.kind == "play" else (0, 0)),
    )


def shape_of(position: Position) -> bytes:
    """Two positions are as alike as these bytes are."""
    sides = position, position.flipped()
    return b"".join(
        bytes(men_by_place(side)[1:]).translate(_WEIGHTS) + bytes([side.pips // _PIPS_FOR_A_SPARE]) for side in sides
    )


def distances(shapes: bytes, position: Position) -> NDArray[np.int16]:
    differences = np.frombuffer(shapes, np.int8).reshape(-1, SHAPE_BYTES) - np.frombuffer(shape_of(position), np.int8)
    total: NDArray[np.int16] = np.einsum("ij->i", np.abs(differences, out=differences), dtype=np.int16)
    return total
