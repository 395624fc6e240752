"""Reviews many files at once, a game at a time on every core."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

from backroom.core.errors import BadInput
from backroom.engine.tables.engine import DEEPEST, Engine
from backroom.games.tables.plays import Stage
from backroom.games.tables.position import Position
from backroom.study.formats.files import load_match
from backroom.study.match import Match
from backroom.study.processes import end_with_parent
from backroom.study.review.findings import GameReview
from backroom.study.review.judge import review_game
from backroom.study.review.summary import Outline, Summary, summarise, tally

_GAMES_AHEAD = 4  # for each core; reading no further ahead keeps the memory small
_FILES_WORTH_PROCESSES = 8  # each takes a second or two to start, and threads share all but Python's part of the work


@dataclass(frozen=True)
class Reviewed:
    match: Match
    games: Sequence[GameReview]

    @property
    def summary(self) -> Summary:
        return summarise(Outline.of(self.match), dict(enumerate(map(tally, self.games))))


_Started = tuple[Match, list[Future[GameReview]]] | BadInput


def review_files(paths: Sequence[Path], plies: int, report: Callable[[float], None]) -> Iterator[Reviewed | BadInput]:
    """One result for each file, in their order. `report` is told how many are done, with a fraction."""
    if not 0 <= plies <= DEEPEST:
        raise BadInput(f"The search goes from 0 to {DEEPEST} plies deep, not {plies}.")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    pool = _pool(cores, len(paths))
    unread, started = deque(paths), deque[_Started]()
    try:
        for done in range(len(paths)):
            while unread and sum(len(each[1]) for each in started if isinstance(each, tuple)) < _GAMES_AHEAD * cores:
                started.append(_start(pool, unread.popleft(), plies))
            first = started.popleft()
            if isinstance(first, BadInput):
                yield first
                continue
            match, futures = first
            for count, future in enumerate(futures, 1):
                future.result()
                report(done + count / len(futures))
            yield Reviewed(match, [future.result() for future in futures])
    finally:
        pool.shutdown(cancel_futures=True)


def _pool(cores: int, files: int) -> Executor:
    if cores == 1 or files < _FILES_WORTH_PROCESSES:
        return ThreadPoolExecutor(cores)
    Engine().plays(Position.start(), Stage.thrown(2, 1), plies=0)  # so that a first run compiles once, not on each core
    return ProcessPoolExecutor(cores, get_context("spawn"), end_with_parent)


def _start(pool: Executor, path: Path, plies: int) -> _Started:
    try:
        match = load_match(path)
    except BadInput as error:
        return error
    return match, [pool.submit(review_game, game, match.length, plies) for game in match.games]
