"""A training run: self-play and learning by turns, on one core, for a set time."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from backroom.core.native.arrays import floats
from backroom.core.native.chance import seeded
from backroom.engine.tables.lanes import NARROW
from backroom.engine.tables.network.layout import Layers
from backroom.engine.tables.outcomes import OUTCOMES
from backroom.engine.tables.payoffs import money_payoffs
from backroom.engine.tables.search.cube import CUBELESS
from backroom.engine.tables.search.desk import Desk
from backroom.games.tables.kernel.generator import new_rows
from backroom.games.tables.variants import Rules, variant_named
from backroom.training.gradients import WORTH
from backroom.training.learner import BATCH, Learner, untrained, widened
from backroom.training.replay import Replay
from backroom.training.selfplay import LONGEST_GAME, TASK, play_game
from backroom.training.starts import Starts

ROUND = 4096  # fresh targets between updates
USES = 4  # of each target
PLAIN_TD_TARGETS = 1_500_000  # a new network first learns from single throws, which are cheap


@dataclass(frozen=True)
class Plan:
    variant: str
    minutes: float
    seed: int = 1
    blocks: int = 4  # of a new network; a narrower one is widened to it
    rate: float = 0.004
    depth: int = 1  # throws that a target looks ahead
    rare_starts: bool = True


@dataclass(frozen=True)
class Progress:
    seconds: float
    games: int
    misfit: float  # the root mean square distance from value to target, in equity


class Run:
    def __init__(self, plan: Plan, layers: Layers | None = None) -> None:
        variant, self._generator = variant_named(plan.variant), np.random.default_rng(plan.seed)
        self._plan, self._is_new, self._games = plan, layers is None, 0
        if layers and layers.blocks < plan.blocks:
            layers = widened(layers, plan.blocks, self._generator)
        self.learner = Learner(variant, layers or untrained(plan.blocks, self._generator))
        self._desk, self._dice = Desk.over(self.learner.weights), seeded(plan.seed)
        self._starts = Starts(variant, Random(plan.seed), plan.rare_starts)
        self._game = new_rows(LONGEST_GAME), floats(LONGEST_GAME, NARROW), floats(LONGEST_GAME, NARROW)
        # Options that change the rules are played by turns, so that one network knows them all.
        choices = (False, True) if variant.key == "acey-deucey" else (False,)
        self._rules = [Rules(variant.key, bar_first=first, per_man=per_man) for first in choices for per_man in choices]

    def rounds(self) -> Iterator[Progress]:
        """Trains until the plan's CPU time is used, with a rate that falls to almost nothing."""
        seconds, misfit, replay = 60 * self._plan.minutes, 0.0, Replay(self._generator)
        with threadpool_limits(1):
            self._play(Replay(self._generator), 0)  # so that compiling is not counted
            began, plain = time.process_time(), self._is_new
            while (used := time.process_time() - began) < seconds:
                if plain and (replay.added > PLAIN_TD_TARGETS or used > seconds / 4):
                    plain, replay = False, Replay(self._generator)
                fresh = self._play(replay, 0 if plain else self._plan.depth)
                rate = self._plan.rate * min(1, 0.02 + 1.25 * (1 - used / seconds))
                for _ in range((1 if plain else USES) * ROUND // BATCH):
                    misfit += 0.02 * (self.learner.step(*replay.sample(BATCH, fresh if plain else None), rate) - misfit)
                self.learner.publish()
                yield Progress(used, self._games, misfit**0.5)

    def _play(self, replay: Replay, depth: int) -> int:
        """Adds a round of targets, and counts them."""
        (boards, values, targets), before = self._game, replay.added
        while replay.added < before + ROUND:
            rules = self._rules[self._games % len(self._rules)]
            self._desk.ask(rules.code, money_payoffs(rules, cube=False), CUBELESS)
            length = play_game(self._desk, *self._starts.draw(), depth, self._dice, boards, values, targets)
            self._games += 1
            if length:
                replay.add(boards[:length], targets[:length])
                worst = np.abs((targets - values)[:length, :OUTCOMES] @ WORTH).argmax()
                surprise, ordinary = boards[[worst, self._generator.integers(length)]].tolist()
                self._starts.note((tuple(surprise[:TASK]), surprise[TASK]), tuple(ordinary[:TASK]))
        return replay.added - before
