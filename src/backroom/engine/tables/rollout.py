"""Rollouts: plays a position to its end many times, on all cores.

Trial n has the same dice for every candidate and on any number of cores, so a seed repeats a rollout exactly.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from backroom.core.errors import BadInput
from backroom.core.native.arrays import Floats, Ints
from backroom.core.records import Record
from backroom.engine.tables.answers import Chances, CubeAction
from backroom.engine.tables.engine import MONEY, Engine
from backroom.engine.tables.lanes import NARROW
from backroom.engine.tables.search.trials import EQUITY, run_trials
from backroom.engine.tables.stakes import Stakes
from backroom.engine.tables.workshop import desk_for, payoffs_at
from backroom.games.tables.kernel.board import Board
from backroom.games.tables.kernel.stages import EXTRA_THROW, following
from backroom.games.tables.plays import Play, Stage
from backroom.games.tables.position import Position

FEWEST_TRIALS, MOST_TRIALS = 2, 100_000
CANDIDATES, MARGIN = 5, 0.12  # the plays that are rolled out, by their 2-ply equity
BATCH, SHARE = 144, 9  # trials between looks at the result, and in one thread's piece of work
CLEAR = 3.5  # standard errors; well above 2, since the result is looked at again and again

Report = Callable[[int], None]
"""Told how many trials are done. It may raise to stop the rollout."""


class Estimate(Record):
    equity: float
    error: float  # the standard error of the equity
    chances: Chances
    trials: int


class RolledPlay(Record):
    play: Play
    estimate: Estimate


class RolledCube(Record):
    action: CubeAction
    no_double: Estimate
    take: Estimate


class Start(NamedTuple):
    board: Board
    task: int
    taken: bool = False  # the mover has just doubled


class Rollout:
    def __init__(
        self,
        engine: Engine,
        trials: int = 1296,
        seed: int = 0,
        *,
        stop_early: bool = True,
        threads: int | None = None,
        report: Report | None = None,
    ) -> None:
        if not FEWEST_TRIALS <= trials <= MOST_TRIALS:
            raise BadInput(f"A rollout has {FEWEST_TRIALS} to {MOST_TRIALS:,} trials, not {trials}.")
        if seed < 0:
            raise BadInput(f"A seed cannot be negative, as {seed} is.")
        self._engine, self._stop_early, self._report = engine, stop_early, report
        self._seeds = np.random.SeedSequence(seed).generate_state(trials, np.uint64).view(np.int64)
        self._threads = threads or os.cpu_count() or 1

    def plays(
        self, position: Position, stage: Stage, stakes: Stakes = MONEY, also: Position | None = None
    ) -> list[RolledPlay]:
        """The likeliest plays and the one that leads to `also`, best first. One that is clearly beaten stops early."""
        ranked = self._engine.plays(position, stage, stakes, limit=CANDIDATES, also=also)
        floor = ranked[0].equity - MARGIN
        plays = [e.play for rank, e in enumerate(ranked) if rank < 2 or e.equity >= floor or e.play.after == also]
        code = self._engine.rules.code
        starts = [Start(play.after.board, following(code, stage.code, len(play.steps))) for play in plays]
        results = self.run(starts, self._engine.checked(position, stakes), _still_in_contention)
        rolled = [RolledPlay(play, self._estimate(rows)) for play, rows in zip(plays, results, strict=True)]
        return sorted(rolled, key=lambda entry: -entry.estimate.equity)

    def cube(self, position: Position, stakes: Stakes = MONEY) -> RolledCube:
        barred = self._engine.cube(position, stakes, 0).barred
        starts = [Start(position.board, EXTRA_THROW), Start(position.board, EXTRA_THROW, taken=not barred)]
        held, taken = map(self._estimate, self.run(starts, stakes, _until_cube_is_clear))
        beaver = stakes.beaver and not stakes.away and not barred and taken.equity < 0
        take = max(2 * taken.equity, -2.0) if beaver else taken.equity
        return RolledCube(CubeAction(held.equity, take, held.chances, beaver, barred), held, taken)

    def run(
        self,
        starts: list[Start],
        stakes: Stakes,
        undecided: Callable[[list[Floats]], list[int]] | None = None,
        payoffs: Floats | None = None,
    ) -> list[Floats]:
        """For each start, a result for each trial. `undecided` picks the starts that need more."""
        engine, payoffs = self._engine, payoffs_at(self._engine.rules, stakes) if payoffs is None else payoffs

        def play(start: Start, seeds: Ints) -> Floats:
            rows = np.empty((len(seeds), NARROW), np.float32)
            run_trials(desk_for(engine.network, engine.rules, stakes, payoffs), *start, seeds.copy(), payoffs, rows)
            return rows

        results, running = [np.empty((0, NARROW), np.float32) for _ in starts], list(range(len(starts)))
        with ThreadPoolExecutor(self._threads) as pool:
            for done in range(0, len(self._seeds), BATCH):
                batch = self._seeds[done : done + BATCH]
                shares = np.split(batch, range(SHARE, len(batch), SHARE))
                work = {index: [pool.submit(play, starts[index], seeds) for seeds in shares] for index in running}
                for index, pieces in work.items():
                    results[index] = np.vstack([results[index], *(piece.result() for piece in pieces)])
                if self._report:
                    self._report(done + len(batch))
                if self._stop_early and undecided:
                    running = [running[i] for i in undecided([results[index][:, EQUITY] for index in running])]
                if not running:
                    break
        return results

    def _estimate(self, rows: Floats) -> Estimate:
        mean = rows.mean(0, dtype=np.float64).tolist()
        return Estimate(mean[EQUITY], _error(rows[:, EQUITY]), self._engine.chances(mean), len(rows))


def _error(samples: Floats) -> float:
    return float(samples.std(ddof=1, dtype=np.float64) / len(samples) ** 0.5)


def _is_clear(differences: Floats) -> bool:
    return abs(float(differences.mean())) > CLEAR * _error(differences)


def _still_in_contention(equities: list[Floats]) -> list[int]:
    best = max(equities, key=np.mean)
    close = [index for index, samples in enumerate(equities) if not _is_clear(best - samples)]
    return close if len(close) > 1 else []


def _until_cube_is_clear(equities: list[Floats]) -> list[int]:
    held, taken = equities
    doubled = taken if taken.mean() < 1 else np.ones_like(taken)
    return [] if _is_clear(taken - 1) and _is_clear(doubled - held) else [0, 1]
