"""What kind of position a player would call it. docs/season.md describes each kind."""

from collections.abc import Callable, Mapping
from typing import Literal

from backroom.games.backgammon.kernel.board import BAR, MOST_MEN, OFF
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Rules
from backroom.study.backgammon.coach.facts import FAR_HOME, HOME, OUTFIELD, Facts

PositionKind = Literal[
    "opening",
    "middle-game",
    "blitz",
    "prime-against-prime",
    "holding-game",
    "back-game",
    "containment",
    "race",
    "bear-off",
]

KIND_NAMES: Mapping[PositionKind, str] = {
    "opening": "Opening",
    "middle-game": "Middle game",
    "blitz": "Blitz",
    "prime-against-prime": "Prime against prime",
    "holding-game": "Holding game",
    "back-game": "Back game",
    "containment": "Containment",
    "race": "Race",
    "bear-off": "Bear-off",
}

OPENING_MOVES = 8  # four by each side

_BACK_GAME_DEFICIT = 50  # pips
_ATTACKING_ZONE = range(1, 12)
_DEEP = range(1, 3)  # men here are out of play
_ADVANCED = frozenset(range(18, 22))  # anchors
_MIDPOINT = 13


def kind_of(rules: Rules, position: Position, is_early: bool = False) -> PositionKind:
    """`position` has the mover first. `is_early` says that it is one of the opening moves from the usual start."""
    mover = Facts(rules, position)
    if mover.all_home and (mover.enemy.all_home or not mover.contact):
        return "bear-off"
    if not mover.contact:
        return "race"

    def either(plays: Callable[[Facts], bool]) -> bool:
        return plays(mover) or plays(mover.enemy)

    has_lore = mover.usual and rules.variant.men == MOST_MEN
    both_prime = _primes(mover) and _primes(mover.enemy)
    if has_lore and not both_prime and either(_blitzes):
        return "blitz"
    if is_early:
        return "opening"
    if has_lore and either(_plays_a_back_game):
        return "back-game"
    if both_prime:
        return "prime-against-prime"
    if mover.all_home and not mover.enemy.men[OFF]:
        return "bear-off"
    if either(_contains if has_lore else _walls_in):
        return "containment"
    if has_lore and either(_holds):
        return "holding-game"
    return "bear-off" if mover.enemy.all_home else "middle-game"


def _home_anchors(side: Facts) -> frozenset[int]:
    return side.anchors.intersection(FAR_HOME)


def _blitzes(side: Facts) -> bool:
    """He attacks men who have no anchor, with enough of his own at hand to close his board on them."""
    enemy = side.enemy
    if _home_anchors(enemy) or not enemy.men[BAR] or side.all_home or _has_crashed(side) or _is_spent(enemy):
        return False
    is_pressing = len(side.board) >= 2 and len(side.board) + enemy.men[BAR] >= 4
    return is_pressing and side.men_on(_ATTACKING_ZONE) >= 8 and side.back_men <= 3 and enemy.back_men >= 2


def _plays_a_back_game(side: Facts) -> bool:
    return len(_home_anchors(side)) >= 2 and side.lead <= -_BACK_GAME_DEFICIT


def _primes(side: Facts) -> bool:
    """Four points in a row, but not the low ones of a board that is giving way."""
    return len(side.wall) >= 4 and not (side.usual and (max(side.wall) < HOME[-1] or _has_crashed(side)))


def _has_crashed(side: Facts) -> bool:
    return side.men_on(_DEEP) >= 5


def _is_spent(side: Facts) -> bool:
    """Nothing is left outside but a few stragglers far behind, as after a late shot has hit."""
    return side.men[OFF] > 0 or side.men_on(HOME) >= MOST_MEN - 3


def _contains(side: Facts) -> bool:
    """He has the last men of an enemy who has little else to play with, and the means to keep them."""
    enemy = side.enemy
    if enemy.men[OFF] and not enemy.all_home:
        return True
    if _home_anchors(enemy) or not enemy.back_men or side.men[OFF] or side.men_on(_DEEP) >= 6:
        return False
    return _is_spent(enemy) or len(side.wall) >= 6 or (len(side.wall) == 5 and enemy.men_on(OUTFIELD) <= 3)


def _walls_in(side: Facts) -> bool:
    return len(side.wall) >= 6


def _holds(side: Facts) -> bool:
    """He waits on an anchor for a shot, while the enemy comes home or waits on an anchor of his own."""
    enemy = side.enemy
    if side.anchors & _ADVANCED and enemy.anchors:
        return True
    stragglers = sum(enemy.men[_MIDPOINT + 1 :])
    return bool(side.anchors) and (enemy.rearmost <= _MIDPOINT + 3 or (stragglers == 1 and not enemy.back_men))
