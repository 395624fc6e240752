"""Remarks on the cube. Chances are the engine's; the race, the boards and the threats are counted."""

from typing import Literal

from msgspec.structs import replace

from backroom.engine.backgammon.stakes import HIGHEST_CUBE, Stakes
from backroom.games.backgammon.kernel.board import BAR, OFF
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Rules
from backroom.study.backgammon.advice import CubeAdvice
from backroom.study.backgammon.coach.comparison import pays
from backroom.study.backgammon.coach.facts import FAR_HOME, Facts
from backroom.study.backgammon.coach.ideas.points import SHORTEST_WALL
from backroom.study.backgammon.coach.wording import counted, listed, number, percent, pips, race, sentence

CubeChoice = Literal["hold", "double", "take", "drop", "beaver"]

_GAMMONISH = 0.2
_MANY_SHOTS = 11
_LONG_RACE = 60  # pips; in a shorter one the men left matter more than the count


def remark_on_cube(rules: Rules, position: Position, stakes: Stakes, advice: CubeAdvice, did: CubeChoice) -> str:
    """Why what was done was wrong, or nothing. All but `did` is told from the doubler's side, even for an answer."""
    doubler, should_double = Facts(rules, position), min(advice.take, 1) > advice.no_double
    parts: tuple[str, ...]
    if did == "hold":
        parts = (_missed_double(advice, stakes), _assets(doubler, "you")) if should_double else ()
    elif did == "double" and advice.no_double > 1:
        parts = (_too_good(advice, stakes),)
    elif did == "double":
        parts = (
            () if should_double else (_early_double(advice, stakes), _resources(doubler.enemy, "he") or _score(stakes))
        )
    elif did == "drop":
        parts = (_odds(advice, stakes, takes=True), _resources(doubler.enemy, "you")) if advice.take < 1 else ()
    elif advice.take > 1:
        parts = (_odds(advice, stakes, takes=False), _assets(doubler, "he"))
    else:
        parts = (_beaver(advice, did),)
    return " ".join(sentence(part) for part in parts if part)


def _is_gammonish(advice: CubeAdvice, stakes: Stakes) -> bool:
    """Whether the doubler wins many gammons, which will still count once the cube is turned."""
    taken = replace(stakes, cube=min(2 * stakes.cube, HIGHEST_CUBE), owner="opponent", crawford=False)
    return advice.chances.win_gammon >= _GAMMONISH and pays(taken)


def _wins(advice: CubeAdvice, stakes: Stakes) -> str:
    gammons = f" ({percent(advice.chances.win_gammon)} with a gammon)" * _is_gammonish(advice, stakes)
    return f"{percent(advice.chances.win)} of games{gammons}"


def _missed_double(advice: CubeAdvice, stakes: Stakes) -> str:
    wins = _wins(advice, stakes)
    if stakes.away and stakes.away[1] <= stakes.cube:
        return "the opponent takes the match with any win, so a double costs you nothing"
    if advice.take >= 1 and stakes.jacoby and stakes.owner == "centre":
        return f"you win {wins} and he should pass; under the Jacoby rule no gammon counts until you double"
    if advice.take >= 1:
        return f"you win {wins} and he should pass, so take the point rather than give him a free roll"
    if stakes.away and _score_matters(*stakes.away, stakes.cube) and advice.chances.win < 0.66:
        return f"trailing {_away(stakes)} you should double early, and winning {wins} is enough"
    return f"you win {wins}: double while he still has a take, as after a good roll he will pass"


def _too_good(advice: CubeAdvice, stakes: Stakes) -> str:
    if advice.chances.win_gammon < 0.05 or not pays(stakes):
        return ""
    gain = f"playing on wins a gammon {percent(advice.chances.win_gammon)} of the time"
    risk = f"loses {percent(advice.chances.lose)} of games"
    return f"you are too good to double: {gain} and {risk}, while a double lets him off with a pass"


def _early_double(advice: CubeAdvice, stakes: Stakes) -> str:
    if advice.chances.win < 0.49:
        return f"you win only {percent(advice.chances.win)} of games, so a double would raise the stakes against you"
    wins = _wins(advice, stakes)
    cost = "gives up a cube that only you could use" if stakes.owner == "mover" else "hands him the cube"
    if advice.take > 0.85:
        return f"you win {wins}, but he still has a take, and you lose little by waiting a roll"
    answer = "he should beaver" if advice.verdict.endswith("beaver") else "he has an easy take"
    return f"winning {wins} is not yet enough: {answer}, and doubling {cost}"


def _score(stakes: Stakes) -> str:
    if stakes.away and _score_matters(stakes.away[1], stakes.away[0], stakes.cube):
        return f"leading {_away(stakes)}, you have less to gain from a bigger cube than he has"
    return ""


def _score_matters(trailer: int, leader: int, cube: int) -> bool:
    """Whether the leader is near enough to the end that a bigger cube is worth less to him."""
    return trailer > leader and leader <= 4 * cube


def _away(stakes: Stakes) -> str:
    return "{}-away to {}-away".format(*stakes.away or ())


def _odds(advice: CubeAdvice, stakes: Stakes, *, takes: bool) -> str:
    """For the player who was doubled. The take point is quoted only where it agrees with the verdict."""
    wins, gammons = advice.chances.lose, advice.chances.win_gammon
    words = f"you {'still win' if takes else 'win only'} {percent(wins)} of games"
    if not takes and _is_gammonish(advice, stakes):
        words = f"you win {percent(wins)} of games but lose a gammon {percent(gammons)} of the time"
    needed = advice.take_point.live if advice.take_point else wins
    if percent(needed) != percent(wins) and (wins > needed) == takes:
        return (
            f"{words}, and a take needs {'only ' * takes}{percent(needed)} {'at this score' if stakes.away else 'here'}"
        )
    return (
        f"{words}, {'which makes playing on cheaper than a pass' if takes else 'so a pass is cheaper than playing on'}"
    )


def _beaver(advice: CubeAdvice, did: CubeChoice) -> str:
    wins = percent(advice.chances.lose)
    if did == "beaver":
        return f"a beaver needs you to be the favourite once you own the cube, and you win {wins}" * (advice.take > 0)
    return f"you win {wins} and will own the cube, which makes you the favourite: beaver" * ("beaver" in advice.verdict)


def _assets(doubler: Facts, who: Literal["you", "he"]) -> str:
    """What the doubler has in his favour."""
    if not doubler.contact:
        return _pure_race(doubler if who == "you" else doubler.enemy)
    enemy, found = doubler.enemy, []
    theirs = "of his" if who == "you" else "of yours"
    if enemy.costly_shots >= _MANY_SHOTS:
        found.append(f"{enemy.costly_shots} rolls that {'pin' if doubler.pins else 'hit'}")
    elif doubler.usual and (targets := len(enemy.blots & set(FAR_HOME))) and len(doubler.board) >= 3:
        found.append(f"{counted(targets, 'blot')} to attack at home")
    if doubler.hits and enemy.men[BAR]:
        found.append(
            f"{counted(enemy.men[BAR], 'man')} {theirs} on the bar against {counted(len(doubler.board), 'point')}"
        )
    if len(doubler.wall) >= SHORTEST_WALL:
        found.append(f"{number(len(doubler.wall))} points in a row in front of {counted(doubler.trapped, 'man')}")
    if doubler.pinning:
        found.append(f"{counted(len(doubler.pinning), 'man')} {theirs} pinned")
    if doubler.lead >= 10 and not doubler.pins:
        found.append(f"a lead of {doubler.lead} pips")
    if doubler.hits and not enemy.men[BAR] and len(doubler.board) > len(enemy.board) + 1:
        found.append(f"{number(len(doubler.board))} points closed to {number(len(enemy.board)).replace('no', 'none')}")
    return f"{_has(who)} {listed(found[:3])}" if found else ""


def _resources(taker: Facts, who: Literal["you", "he"]) -> str:
    """What keeps the taker in the game."""
    if not taker.contact:
        return _pure_race(taker if who == "you" else taker.enemy)
    found = []
    if anchors := sum(point in FAR_HOME for point in taker.anchors):
        found.append("an anchor" if anchors == 1 else f"{number(anchors)} anchors")
    if taker.hits and len(taker.board) >= 4:
        found.append(f"{number(len(taker.board))} points closed")
    if taker.lead > 0 and not taker.pins:
        found.append(f"a lead of {pips(taker.lead)}")
    clauses = [f"{_has(who)} {listed(found)}"] if found else []
    if taker.usual and (back := taker.enemy.back_men):
        clauses.append(f"{'he still has' if who == 'you' else 'you still have'} {counted(back, 'back man')} to free")
    return ", and ".join(clauses)


def _has(who: str) -> str:
    return "you have" if who == "you" else "he has"


def _pure_race(you: Facts) -> str:
    mine, theirs = you.position.pips, you.enemy.position.pips
    if min(mine, theirs) < _LONG_RACE and you.all_home and you.enemy.all_home:
        left, his = (each.rules.variant.men - each.men[OFF] for each in (you, you.enemy))
        return f"you have {counted(left, 'man')} left to his {number(his)}, and {mine} pips to his {theirs}"
    return f"know the race by cancelling the men on matching points: {race(you.lead)}, {mine} to {theirs}"
