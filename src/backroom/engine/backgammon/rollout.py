"""Rollouts: plays positions out many times, on all cores or on a cluster.

Trial n has the same dice for every candidate and on any number of workers, so a seed repeats a rollout exactly.
"""

from collections import deque
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from backroom.core.native.arrays import Floats, Ints, floats
from backroom.core.native.simd import NARROW
from backroom.engine.backgammon.depth import LONGEST_TRIAL, Rollout
from backroom.engine.backgammon.network.files import shipped_path
from backroom.engine.backgammon.questions import context_for
from backroom.engine.backgammon.search.context import CUBE_LANE
from backroom.engine.backgammon.search.cube import CUBELESS
from backroom.engine.backgammon.search.trials import EQUITY, SET_THROWS, run_trials
from backroom.engine.backgammon.stakes import Stakes
from backroom.engine.workers import Job, Workers, on_this_machine
from backroom.games.backgammon.kernel.board import Board
from backroom.games.backgammon.variants import Rules

BATCH, SHARE = 144, 9  # trials between looks at the result, and in one job
CLEAR = 3.5  # standard errors; well above 2, since the result is looked at again and again

Undecided = Callable[[list[Floats]], list[int]]
"""From each start's equities so far, it picks those that need more trials."""


class Start(NamedTuple):
    board: Board
    task: int
    taken: bool = False  # the mover has just doubled
    cubeless: bool = False  # nobody doubles in this game


class Conditions(NamedTuple):
    """What every trial of a rollout shares."""

    rules: Rules
    network: Path | None  # none for the shipped one, wherever a worker keeps it
    stakes: Stakes
    payoffs: Floats


@dataclass(frozen=True)
class TrialRunner:
    """Where trials are played: by the workers, or else on so many of this machine's cores, or on all."""

    threads: int | None = None
    workers: Workers | None = None
    report: Callable[[int], None] | None = None  # told how many trials are done; it may raise to stop them

    def run(
        self, conditions: Conditions, plan: Rollout, starts: list[Start], undecided: Undecided | None = None
    ) -> list[Floats]:
        """For each start, a result for each trial."""
        play = partial(_play_trials, conditions, plan)
        batches = np.split(_dice(plan), range(BATCH, plan.trials, BATCH))
        results, running = [np.empty((0, NARROW), np.float32) for _ in starts], list(range(len(starts)))
        sent = [deque[list[Job[Floats]]]() for _ in starts]  # for each, the batches that are not yet taken in
        with nullcontext(self.workers) if self.workers else on_this_machine(self.threads) as workers:
            for number in range(len(batches)):
                # Many workers run on past the next look. What a stopped start has played since then is left out.
                ahead = workers.width * SHARE // (BATCH * len(running))
                for index in running:
                    for batch in batches[number + len(sent[index]) : number + ahead + 1]:
                        shares = np.split(batch, range(SHARE, len(batch), SHARE))
                        sent[index].append([workers.executor.submit(partial(play, starts[index], s)) for s in shares])
                for index in running:
                    results[index] = np.vstack([results[index], *(job.result() for job in sent[index].popleft())])
                if self.report:
                    self.report(len(results[running[0]]))
                if plan.stop_early and undecided:
                    running = [running[i] for i in undecided([results[index][:, EQUITY] for index in running])]
                if not running:
                    break
        return results


def _dice(plan: Rollout) -> Ints:
    """A row for each trial. In every 36 trials, each of the first throws comes up in all its 36 ways."""
    seeds = np.random.SeedSequence(plan.seed).generate_state(plan.trials, np.uint64).view(np.int64)
    rounds = np.tile(np.arange(36), (-(-plan.trials // 36), SET_THROWS, 1))
    throws = np.random.default_rng(plan.seed).permuted(rounds, axis=2).transpose(0, 2, 1).reshape(-1, SET_THROWS)
    return np.column_stack([seeds, throws[: plan.trials]])


def _play_trials(conditions: Conditions, plan: Rollout, start: Start, dice: Ints) -> Floats:
    context = context_for(
        conditions.network or shipped_path(conditions.rules.key),
        conditions.rules,
        conditions.stakes,
        conditions.payoffs,
    )
    if start.cubeless:
        context.terms[CUBE_LANE] = CUBELESS
    rows = floats(len(dice), NARROW)
    run_trials(context, start[:3], plan.plies, plan.truncate or LONGEST_TRIAL, dice.copy(), conditions.payoffs, rows)
    return rows


def standard_error(samples: Floats) -> float:
    return float(samples.std(ddof=1, dtype=np.float64) / len(samples) ** 0.5)


def _is_clear(differences: Floats) -> bool:
    return abs(float(differences.mean())) > CLEAR * standard_error(differences)


def still_in_contention(equities: list[Floats]) -> list[int]:
    best = max(equities, key=np.mean)
    close = [index for index, samples in enumerate(equities) if not _is_clear(best - samples)]
    return close if len(close) > 1 or len(equities) == 1 else []


def until_cube_is_clear(equities: list[Floats]) -> list[int]:
    held, taken = equities
    doubled = taken if taken.mean() < 1 else np.ones_like(taken)
    return [] if _is_clear(taken - 1) and _is_clear(doubled - held) else [0, 1]
