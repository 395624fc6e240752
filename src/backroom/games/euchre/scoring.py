"""What a deal is worth."""

from backroom.games.euchre.options import Scoring

TRICKS = 5
TRICKS_TO_MAKE = 3


def makers_gain(scoring: Scoring, tricks: int, *, alone: bool, lone_defender: bool = False) -> int:
    """The makers' points for taking so many tricks, or, below zero, the defenders'."""
    house = scoring == "house"
    if tricks == TRICKS:
        return 4 if alone else 2
    if tricks >= TRICKS_TO_MAKE:
        return 2 if alone and house else 1
    return -4 if lone_defender or (house and tricks == 0) else -2
