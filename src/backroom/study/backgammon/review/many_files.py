"""Reviews many files at once, a game at a time on every core or on a cluster."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

from backroom.core.errors import BadInput
from backroom.engine.backgammon.depth import depth_of
from backroom.engine.backgammon.engine import Engine
from backroom.engine.workers import Job, Workers, cores, on_this_machine
from backroom.games.backgammon.plays import Stage
from backroom.games.backgammon.position import Position
from backroom.study.backgammon.formats.sgf_writer import write_sgf
from backroom.study.backgammon.match import Match, MatchGame
from backroom.study.backgammon.review.findings import GameReview
from backroom.study.backgammon.review.judge import review_game
from backroom.study.backgammon.review.summary import Outline, Summary, summarise, tally
from backroom.study.child_process import end_with_parent

_FILES_WORTH_PROCESSES = 8  # each takes a second or two to start, and threads share all but Python's part of the work


@dataclass(frozen=True)
class Reviewed:
    match: Match
    games: Sequence[GameReview]

    @property
    def summary(self) -> Summary:
        return summarise(Outline.of(self.match), dict(enumerate(map(tally, self.games))))

    def as_sgf(self) -> str:
        """With the analysis, which GNU Backgammon shows as it would its own."""
        return write_sgf(self.match, dict(enumerate(self.games)))


_Started = tuple[Match, list[Job[GameReview]]] | BadInput


def review_matches(
    matches: Iterable[Match | BadInput],
    count: int,
    plies: int,
    level: str | None,
    report: Callable[[float], None],
    workers: Workers | None = None,
) -> Iterator[Reviewed | BadInput]:
    """One result for each, in their order, of about `count`. `report` is told how many are done, with a fraction."""
    review = partial(review_game, plies=plies, level="deep" if depth_of(plies, level) == "deep" else None)
    unread, started = iter(matches), deque[_Started]()
    if not (first := list(itertools.islice(unread, 1))):
        return  # with no process started
    unread = itertools.chain(first, unread)
    with nullcontext(workers) if workers else _own_workers(count) as judges:
        for done in itertools.count():
            while sum(len(each[1]) for each in started if isinstance(each, tuple)) < judges.backlog:
                if (following := next(unread, None)) is None:
                    break
                started.append(_start(judges, following, review))
            if not started:
                return
            oldest = started.popleft()
            if isinstance(oldest, BadInput):
                yield oldest
                continue
            (match, jobs), games, told = oldest, [], set[str]()
            for job in jobs:
                games.append(job.result().without_repeats(told))
                report(done + len(games) / len(jobs))
            yield Reviewed(match, games)


def _own_workers(files: int) -> AbstractContextManager[Workers]:
    if cores() == 1 or files < _FILES_WORTH_PROCESSES:
        return on_this_machine()
    Engine().plays(Position.start(), Stage.thrown(2, 1), depth=0)  # so that a first run compiles once, not on each core
    return on_this_machine(pool=lambda width: ProcessPoolExecutor(width, get_context("spawn"), end_with_parent))


def _start(judges: Workers, match: Match | BadInput, review: Callable[[MatchGame, int], GameReview]) -> _Started:
    if isinstance(match, BadInput):
        return match
    return match, [judges.executor.submit(partial(review, game, match.length)) for game in match.games]
