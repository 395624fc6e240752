"""A whole table, terms and dice too, as one NumPy record; and the numbers of the actions.

A play is made one step at a time, since a doublet can have 2,000 whole plays.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from backroom.games.backgammon.kernel.board import BAR, PLANES

Table = Any  # compiled code has a record's fields as its attributes
Tables = NDArray[np.void]

NOW, BEFORE, USUAL = range(3)  # the men as they stand; as the play began; at the usual start
SIDES, OPENING, ENDED = -1, -2, -3  # tasks beside the kernel's: the throws for set-ups and to start, and none
NO_OFFER, DOUBLED, BEAVERED = range(3)

FACES = 6
FIRST_NAMING = BAR * FACES  # the steps come before, by place from 1 and then by die
ROLL, DOUBLE, TAKE, DROP, BEAVER, ACTIONS = range(FIRST_NAMING + FACES, FIRST_NAMING + FACES + 6)

TABLE = np.dtype(
    [
        ("chance", np.int64, (1,)),
        ("boards", np.int64, (3, PLANES)),  # with the mover first
        ("side", np.int64),  # the mover's
        ("task", np.int64),
        # The play that is being made.
        ("dice", np.int64, (2,)),  # that the next step may use
        ("places", np.int64, (2,)),  # for each of them, the mask of those that the step may leave
        ("steps_made", np.int64),
        ("steps_to_make", np.int64),
        # The game.
        ("has_thrown", np.int64),  # a bit for each side
        ("stake", np.int64),
        ("cube", np.int64),
        ("owner", np.int64),
        ("offer", np.int64),
        # The games so far.
        ("scores", np.int64, (2,)),
        ("finished", np.int64),
        ("usual_side", np.int64),  # where set-ups differ, who has the usual one
        # The terms.
        ("rules", np.int64),
        ("length", np.int64),
        ("rounds", np.int64),
        ("automatic_doubles", np.int64),
        ("max_doublings", np.int64),
        *((flag, np.bool_) for flag in ("afresh", "has_cube", "beavers", "jacoby")),
        # More of the game's, kept here to pack well.
        *((flag, np.bool_) for flag in ("cube_is_turned", "crawford", "crawford_played")),
    ],
    align=True,
)
