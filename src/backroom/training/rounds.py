"""A round of self-play, and where rounds come from: this thread, or a cluster."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from backroom.core.native.arrays import Floats, Ints, floats, ints
from backroom.core.native.chance import seeded
from backroom.core.native.simd import NARROW, Weights
from backroom.engine.backgammon.network.layout import Layers, pack
from backroom.engine.backgammon.outcomes import OUTCOMES
from backroom.engine.backgammon.payoffs import money_payoffs
from backroom.engine.backgammon.phases import BACK_GAME, CONTAINMENT, ORDINARY
from backroom.engine.backgammon.search.context import SearchContext
from backroom.engine.backgammon.search.cube import CUBELESS
from backroom.engine.workers import Job, Workers
from backroom.games.backgammon.kernel.board import Board
from backroom.games.backgammon.kernel.flags import NO_GAMMONS
from backroom.games.backgammon.kernel.generator import new_rows
from backroom.games.backgammon.kernel.stages import OPPONENTS_TURN
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Contact, Rules
from backroom.training.gradients import WORTH
from backroom.training.selfplay import LONGEST_GAME, UNDER_BAR_RULE, find_phases, play_game
from backroom.training.starts import Start, Starts

ROUND = 4096  # targets, or a game's worth more
HEAT, CARELESS = 0.015, 0.06  # the noise, in equity, of games that make targets, and the most in those that make starts
GATHERED_SHARES = {BACK_GAME: 0.15, CONTAINMENT: 0.04}  # of such boards in a careless game


@dataclass
class Round:
    games: int = 0
    boards: list[Ints] = field(default_factory=list)  # by game
    targets: list[Floats] = field(default_factory=list)
    notes: list[tuple[Start, Board]] = field(default_factory=list)  # what `Starts` was told


class SelfPlayer:
    """It plays with `weights` as they are at each moment, and makes targets for one of their networks."""

    def __init__(self, variant_key: str, weights: Weights, specialist: bool, starts: Starts, seed: int) -> None:
        self._context, self._specialist, self._starts = SearchContext.over(weights), specialist, starts
        self._dice, self._generator = seeded(seed), np.random.default_rng([seed, 1])
        self._record = new_rows(LONGEST_GAME), floats(LONGEST_GAME, NARROW), floats(LONGEST_GAME, NARROW)
        self._rules, self._gathered = deque(_rules_by_turns(variant_key)), list[Start]()

    def play(self, depth: int) -> Round:
        (boards, values, targets), played, made = self._record, Round(), 0
        while made < ROUND:
            self._rules.rotate()
            start = self._starts.draw() or self._gather()
            special = self._play_game(start, depth, HEAT if depth else 0.0, self._specialist) != ORDINARY
            is_own = special == self._specialist if len(self._context.network.weights) > 1 else special | True
            # A network judges the plays of its own positions, wherever they lead.
            rows = np.flatnonzero(is_own | np.roll(is_own, 1))
            played.games += 1
            made += len(rows)
            if len(rows):
                targets[rows, UNDER_BAR_RULE] = self._rules[0].triple == "bar"
                played.boards.append(boards[rows])
                played.targets.append(targets[rows])
                worst = rows[np.abs((targets[rows] - values[rows])[:, :OUTCOMES] @ WORTH).argmax()]
                played.notes.append((self._start_at(worst), self._start_at(self._generator.choice(rows))[0]))
                self._starts.note(*played.notes[-1])
        return played

    def _play_game(self, start: Start, depth: int, heat: float, stays_special: bool) -> Ints:
        """The phase of each board that it has recorded."""
        rules = self._rules[0]
        self._context.ask(rules.code, money_payoffs(rules, turns=0), CUBELESS)
        phases = ints(play_game(self._context, start, depth, heat, stays_special, self._dice, self._record))
        find_phases(rules.code, self._record[0][: len(phases)], phases)
        return phases

    def _gather(self) -> Start:
        """Careless players fall into back games as people do, and their games cost little since nothing is searched."""
        while not self._gathered:
            position = Position.start(self._rules[0].variant)
            if self._generator.random() < 0.3:
                position = self._starts.knock_back(position)
            phases = self._play_game((position.board, OPPONENTS_TURN), 0, self._generator.uniform(0, CARELESS), False)
            for phase, share in GATHERED_SHARES.items():
                rows = np.flatnonzero(phases == phase)
                early = rows[: len(rows) * 2 // 3 + 1]  # the late boards are reached from these anyway
                self._gathered += map(self._start_at, early[self._generator.random(len(early)) < share])
        return self._gathered.pop()

    def _start_at(self, row: int) -> Start:
        *board, task = self._record[0][row].tolist()
        return tuple(board), task


def _rules_by_turns(variant_key: str) -> list[Rules]:
    """The options that change the rules, so that one network knows them all."""
    usual = Rules(variant_key)
    if usual.variant.flags & NO_GAMMONS:
        return [Rules(variant_key, bar_first=first, per_man=each) for first in (False, True) for each in (False, True)]
    has_bar_rule = usual.variant.contact == Contact.HIT and usual.largest_result == 3
    return [usual] * 7 + [Rules(variant_key, "bar")] * has_bar_rule


class DistantPlayers:
    """Keeps every worker playing a round, each with the network as it was when that round was sent."""

    def __init__(self, variant_key: str, workers: Workers, specialist: bool, starts: Starts, seed: int) -> None:
        self._variant_key, self._workers, self._specialist, self._starts = variant_key, workers, specialist, starts
        self._seeds, self._depth, self._out = np.random.default_rng([seed, 2]), 0, deque[Job[Round]]()

    def collect(self, networks: list[Layers], depth: int, most: int) -> list[Round]:
        """Waits for one round, and takes others that are ready."""
        while self._out and depth != self._depth:
            self._out.pop().cancel()
        self._depth = depth
        self._send(networks)
        rounds = [self._out.popleft().result()]
        while len(rounds) < most and self._out and self._out[0].done():
            rounds.append(self._out.popleft().result())
        for note in (note for played in rounds for note in played.notes):
            self._starts.note(*note)
        self._send(networks)
        return rounds

    def _send(self, networks: list[Layers]) -> None:
        while len(self._out) <= self._workers.width:
            seed = int(self._seeds.integers(2**62))
            work = partial(
                _play_round, self._variant_key, networks, self._specialist, self._starts.branch(seed), seed, self._depth
            )
            self._out.append(self._workers.executor.submit(work))


def _play_round(
    variant_key: str, networks: list[Layers], specialist: bool, starts: Starts, seed: int, depth: int
) -> Round:
    return SelfPlayer(variant_key, pack(networks), specialist, starts, seed).play(depth)
