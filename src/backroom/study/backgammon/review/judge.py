"""Judges a game's actions one by one. docs/study.md says which of them count as decisions."""

from collections.abc import Iterator
from statistics import fmean

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.engine.backgammon.answers import Chances, CubeAction
from backroom.engine.backgammon.depth import Level
from backroom.engine.backgammon.engine import Engine
from backroom.engine.backgammon.rollout import TrialRunner
from backroom.engine.backgammon.stakes import LONGEST_MATCH, Stakes
from backroom.games.backgammon.plays import Stage
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import MOST_DOUBLINGS, Side
from backroom.study.backgammon.advice import DECIMALS, Analysis, Candidate, CubeAdvice, candidate, cube_advice
from backroom.study.backgammon.coach import remark_on_cube, remark_on_naming, remark_on_play
from backroom.study.backgammon.coach.plays import Remark
from backroom.study.backgammon.coach.wording import without_repeats
from backroom.study.backgammon.match import MatchAction, MatchGame
from backroom.study.backgammon.review.findings import GameReview, Judgement, mark_for
from backroom.study.backgammon.situation import owner_seen_by

LISTED = 5  # candidates, besides the play that was made
NO_DIFFERENCE = 0.001
OBVIOUS = 0.2  # by which holding the cube beats doubling
HOPELESS = -0.9

_NOTHING_KNOWN = Analysis()
_ROUGH_MARGIN = 0.15  # more than a deeper search changes a cube decision that is far from close


def review_game(game: MatchGame, length: int, plies: int, level: Level | None = None) -> GameReview:
    """With a level, each decision that the plies have marked is judged again at it."""
    review = GameReview(game, plies, tuple(judgements_of(game, length, plies)))
    while level and review.due_a_second_look:
        review = look_again(review, length)
    return review


def judgements_of(game: MatchGame, length: int, plies: int, first: int = 0) -> Iterator[Judgement]:
    return map(_Judge(game, length, plies).judge, range(first, len(game.actions)))


def look_again(review: GameReview, length: int) -> GameReview:
    """Judges the next marked decision at the level `deep`."""
    for index in review.due_a_second_look[:1]:
        review = judge_again(review, length, index, "deep", deep=True)
    return review


def judge_again(review: GameReview, length: int, index: int, by: Level | Analysis, **basis: int) -> GameReview:
    """`basis` gives the fields of the judgement that say what it now rests on."""
    old, found, maxims = review.judgements[index], judge_by(review.game, length, index, by), set[str]()
    without_repeats(found.remark, maxims)
    remark = without_repeats(found.remark, {maxim for maxim in maxims if maxim not in old.remark})
    return review.with_judgement(index, replace(found, remark=remark, rollout=old.rollout, **basis))


def judge_by(game: MatchGame, length: int, index: int, by: Level | Analysis) -> Judgement:
    """At a level, or from figures that are known already."""
    return (_Judge(game, length, 2, by) if isinstance(by, Analysis) else _Judge(game, length, by)).judge(index)


def explain(game: MatchGame, action: MatchAction, found: Judgement) -> Remark:
    """Why an action that has been judged was not the best."""
    rules, position, stakes = game.terms.rules, game.seen_by(action.mover, action.position), found.stakes or Stakes()
    if action.stage and found.made is not None:
        made, best = found.candidates[found.made], found.candidates[0]
        if action.kind == "name":
            return remark_on_naming(rules, position, made, best, stakes)
        return remark_on_play(rules, position, action.stage, made, best, stakes)
    if found.cube and action.kind in ("hold", "double", "take", "drop", "beaver"):
        return Remark(remark_on_cube(rules, position, stakes, found.cube, action.kind))
    return Remark()


def doublers_equities(cube: CubeAction) -> dict[str, float]:
    """After each answer to his double."""
    take = cube.take / 2 if cube.beaver and cube.take > -2 else min(cube.take, -1) if cube.beaver else cube.take
    return {"take": take, "drop": cube.drop, "beaver": max(2 * take, -2)}


def stakes_of(game: MatchGame, length: int, action: MatchAction, mover: Side) -> Stakes:
    """The nearest that the engine knows to whatever a file has recorded."""
    away = length - game.score[mover], length - game.score[1 - mover]
    in_match = all(0 < points <= LONGEST_MATCH for points in away)
    crawford, cube = game.crawford and in_match and 1 in away, action.cube
    has_cube = game.terms.cube and game.terms.rules.variant.cube
    is_turned = has_cube and not crawford and cube.owner is not None and cube.value > 1
    return Stakes(
        cube=cube.value if is_turned else 1,
        owner=owner_seen_by(mover, cube) if is_turned else "centre",
        away=away if in_match else None,
        crawford=crawford,
        jacoby=game.terms.jacoby and not in_match,
        beaver=game.terms.beaver and not in_match,
        cubeless=not has_cube,
        limit=game.cube_limit,
    )


def _doublings_left(game: MatchGame, index: int) -> int | None:
    if not game.terms.rules.variant.acey_deucey_doubles:
        return None
    thrown = sum(action.dice in ((2, 1), (1, 2)) for action in game.actions[: index + 1])
    return max(min(game.terms.max_doublings, MOST_DOUBLINGS) - thrown, 0)


class _Judge:
    def __init__(self, game: MatchGame, length: int, depth: int | Level, known: Analysis = _NOTHING_KNOWN) -> None:
        self._game, self._length, self._depth, self._known = game, length, depth, known
        # Whoever reviews has a game for each core.
        self._engine = Engine(game.terms.rules, runner=TrialRunner(threads=1))

    def judge(self, index: int) -> Judgement:
        action = self._game.actions[index]
        follows_beaver = index > 0 and self._game.actions[index - 1].kind == "beaver"
        if follows_beaver and (action.kind == "beaver" or action.cube.owner == action.side):
            return Judgement()  # a raccoon, which our rules do not have
        mover = action.mover
        position, stakes = (
            self._game.seen_by(mover, action.position),
            replace(stakes_of(self._game, self._length, action, mover), doublings=_doublings_left(self._game, index)),
        )
        try:
            if action.stage is None:
                found = self._cube(action, position, stakes)
            elif action.kind == "name":
                found = self._naming(action.stage, position, stakes)
            else:
                found = self._play(action, action.stage, position, stakes)
        except BadInput:  # a file can set up a position in which the game is already over
            return Judgement()
        growth = self._engine.growth(position, stakes)
        loss = round(max(found.loss, 0) / growth, DECIMALS) if found.counts else 0.0
        luck = found.luck and round(found.luck / growth, DECIMALS)
        standing = found.standing and round(found.standing, DECIMALS)
        if mover and standing is not None:
            standing = round(1 - standing, DECIMALS)
        found = replace(found, stakes=stakes, loss=loss, luck=luck, mark=mark_for(loss), standing=standing)
        if not found.mark:
            return found
        remark = explain(self._game, action, found)
        return replace(found, remark=remark.text, idea=remark.idea if action.stage else None)

    def _play(self, action: MatchAction, stage: Stage, position: Position, stakes: Stakes) -> Judgement:
        luck = luck_of(self._engine, position, stage, stakes, action.opening) if action.dice else None
        after = None if action.after is None else self._game.seen_by(action.side, action.after)
        candidates = self._known.candidates
        if not candidates:
            ranked = self._engine.plays(position, stage, stakes, self._depth, limit=LISTED, also=after)
            candidates = tuple(map(candidate, ranked))
        made = next((rank for rank, each in enumerate(candidates) if after and each.after == str(after)), None)
        found = self._choice(candidates, made, stakes)
        if made is not None and not found.counts and len(candidates) >= LISTED:
            equities = [entry.equity for entry in self._engine.plays(position, stage, stakes, 0)]
            found = replace(found, counts=max(equities) - min(equities) >= NO_DIFFERENCE)
        return replace(found, luck=luck)

    def _naming(self, named: Stage, position: Position, stakes: Stakes) -> Judgement:
        candidates = self._known.candidates or tuple(
            candidate(best, die) for die, best in self._engine.doublets(position, stakes, self._depth)
        )
        return self._choice(candidates, [each.play for each in candidates].index(f"{named.high}-{named.high}"), stakes)

    def _choice(self, candidates: tuple[Candidate, ...], made: int | None, stakes: Stakes) -> Judgement:
        if made is None:
            return Judgement(candidates=candidates)
        best, chosen = candidates[0], candidates[made]
        return Judgement(
            counts=best.equity - min(entry.equity for entry in candidates) >= NO_DIFFERENCE,
            loss=best.equity - chosen.equity,
            standing=self._standing(stakes, chosen.equity, chosen.chances),
            candidates=candidates,
            made=made,
        )

    def _cube(self, action: MatchAction, position: Position, stakes: Stakes) -> Judgement:
        if action.kind in ("take-beaver", "drop-beaver"):
            choices = {
                "take-beaver": 2 * self._engine.evaluate(position, stakes, self._depth).equity,
                "drop-beaver": -1,
            }
            return Judgement(counts=True, loss=max(choices.values()) - choices[action.kind])
        if stakes.bar_to_doubling:
            return Judgement()
        known = self._known.cube
        cube, advice = (known.action, known) if known else self._search_cube(action, position, stakes)
        gain = _gain_by_doubling(cube)
        if action.kind == "hold":
            is_obvious = gain < -OBVIOUS or abs(gain) < NO_DIFFERENCE or (cube.no_double < HOPELESS and gain < 0)
            return Judgement(counts=not is_obvious, loss=gain, cube=advice)
        if action.kind == "double":
            return Judgement(counts=abs(gain) >= NO_DIFFERENCE, loss=-gain, cube=advice)

        doublers_equity = doublers_equities(cube)[action.kind]
        return Judgement(
            counts=abs(cube.take - cube.drop) >= NO_DIFFERENCE,
            loss=doublers_equity - min(cube.take, cube.drop),
            standing=self._standing(stakes, doublers_equity, cube.chances),
            cube=advice,
        )

    def _search_cube(self, action: MatchAction, position: Position, stakes: Stakes) -> tuple[CubeAction, CubeAdvice]:
        cube, plies = self._engine.cube(position, stakes, 0), 0
        if action.kind != "hold" or _gain_by_doubling(cube) > -OBVIOUS - _ROUGH_MARGIN:
            cube, plies = self._engine.cube(position, stakes, self._depth), 2 if self._depth == "deep" else self._depth
        return cube, cube_advice(self._engine, stakes, cube, plies)

    def _standing(self, stakes: Stakes, equity: float, chances: Chances) -> float:
        return self._engine.match_chance(stakes, equity) if stakes.away else chances.win + chances.draw / 2


def _gain_by_doubling(cube: CubeAction) -> float:
    return min(cube.take, cube.drop) - cube.no_double


def luck_of(engine: Engine, position: Position, throw: Stage, stakes: Stakes, is_opening: bool) -> float:
    """How much better a throw is than the average throw, each played as well as the network can see."""
    if not is_opening and not throw.first_throw:
        return round(engine.luck(position, (throw.high, throw.low), stakes), DECIMALS)
    values = _values_of_throws(engine, position, stakes, throw.first_throw)
    if is_opening:  # either side might have started, and neither with a doublet
        others = _values_of_throws(engine, position.flipped(), stakes.flipped(), throw.first_throw)
        mean = fmean((values[dice] - others[dice]) / 2 for dice in values if dice[0] != dice[1])
    else:
        mean = fmean(values.values(), [1 if high == low else 2 for high, low in values])
    return round(values[throw.high, throw.low] - mean, DECIMALS)


def _values_of_throws(
    engine: Engine, position: Position, stakes: Stakes, first_throw: bool
) -> dict[tuple[int, int], float]:
    return {dice: best.equity for dice, best in engine.rolls(position, stakes, 0, first_throw).items()}
