"""The rules of the opening throw, the cube and the stake, in numbers. The room and the environments share them."""

from backroom.core.native.plain import compilable
from backroom.games.backgammon.terms import MOST_CUBE_TURNS, Side

NOBODY = -1  # in place of a side

_HIGHEST_CUBE = 1 << MOST_CUBE_TURNS


@compilable
def winner_of_throw(one: int, other: int) -> Side:
    """When each side throws one die."""
    return NOBODY if one == other else int(other > one)


@compilable
def tie_raises_cube(cube: int, automatic_doubles: int) -> bool:
    return cube < 1 << automatic_doubles


@compilable
def throw_doubles_stake(one: int, other: int, stake: int, max_doublings: int) -> bool:
    return one + other == 3 and stake < 1 << max_doublings


@compilable
def cube_is_open(cube: int, owner: Side, side: Side) -> bool:
    return owner != 1 - side and cube < _HIGHEST_CUBE


@compilable
def cube_is_dead(cube: int, away: int, length: int) -> bool:
    """For a side that would win the match with the cube as it stands."""
    return length > 0 and cube >= away


@compilable
def may_beaver(offered: int, beavers: bool) -> bool:
    return beavers and offered < _HIGHEST_CUBE


@compilable
def gammons_count(cube_is_turned: bool, jacoby: bool) -> bool:
    return cube_is_turned or not jacoby


@compilable
def points_for(multiple: int, cube: int, stake: int, counts_gammons: bool) -> int:
    return cube * stake * (multiple if counts_gammons else min(multiple, 1))


@compilable
def is_crawford_game(length: int, leading_score: int, was_played: bool) -> bool:
    """In a match with the cube."""
    return length > 1 and leading_score == length - 1 and not was_played
