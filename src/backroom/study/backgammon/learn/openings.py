"""The opening plays that John Scarne taught, beside those that the engine finds today."""

from functools import cache

from backroom.core.records import Record
from backroom.engine.backgammon.engine import STANDARD, Engine
from backroom.games.backgammon.notation import read_play, write_scarne
from backroom.games.backgammon.plays import Stage, legal_plays
from backroom.games.backgammon.position import Position
from backroom.study.backgammon.advice import DECIMALS, Candidate, candidate
from backroom.study.backgammon.coach import remark_on_play
from backroom.study.backgammon.coach.shots import Throw
from backroom.study.backgammon.learn.decision_exercises import PLIES
from backroom.study.backgammon.review.findings import Mark, mark_for

SCARNE: dict[Throw, tuple[str, ...]] = {
    (2, 1): ("24/23 13/11",),
    (3, 1): ("8/5 6/5",),
    (3, 2): ("24/21 13/11",),
    (4, 1): ("24/23 24/20",),
    (4, 2): ("8/4 6/4",),
    (4, 3): ("24/21 24/20",),
    (5, 1): ("24/18",),
    (5, 2): ("13/11 13/8",),
    (5, 3): ("13/10 13/8",),
    (5, 4): ("24/20 13/8",),
    (6, 1): ("13/7 8/7",),
    (6, 2): ("24/18 24/22",),
    (6, 3): ("24/18 13/10",),
    (6, 4): ("24/18 13/9",),
    (6, 5): ("24/13",),
    (1, 1): ("8/7(2) 6/5(2)",),
    (2, 2): ("24/20(2)",),
    (3, 3): ("8/5(2) 6/3(2)", "13/7(2)"),
    (4, 4): ("24/20(2) 13/9(2)",),
    (5, 5): ("13/3(2)",),
    (6, 6): ("24/18(2) 13/7(2)", "24/18 13/7(3)"),
}


class BookPlay(Record):
    play: Candidate
    as_written: str  # in Scarne's notation, for White
    loss: float
    mark: Mark | None
    remark: str  # why the engine's is better, where the difference matters


class BookEntry(Record):
    dice: Throw
    best: Candidate
    scarne: tuple[BookPlay, ...]


def all_openings() -> list[BookEntry]:
    return [opening(dice) for dice in SCARNE]


@cache
def opening(dice: Throw) -> BookEntry:
    """For money, from the starting position, although a doublet can only come as a reply."""
    start, stage = Position.start(), Stage.thrown(*dice)
    taught = [read_play(text, legal_plays(STANDARD, start, stage)) for text in SCARNE[dice]]
    rankings = [Engine().plays(start, stage, depth=PLIES, limit=1, also=play.after) for play in taught]
    best = candidate(max((ranking[0] for ranking in rankings), key=lambda ranked: ranked.equity))

    def judged(index: int) -> BookPlay:
        play = candidate(rankings[index][-1])
        loss = round(best.equity - play.equity, DECIMALS)
        remark = remark_on_play(STANDARD, start, stage, play, best).text if mark_for(loss) else ""
        return BookPlay(play, write_scarne(taught[index].steps, "white"), loss, mark_for(loss), remark)

    return BookEntry(dice, best, tuple(map(judged, range(len(taught)))))
