"""One table, or a batch of them, as Python sees it."""

from collections.abc import Mapping
from functools import cache, lru_cache
from random import Random
from typing import Any, Self

from backroom.bots.bot import Bot
from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.core.native.arrays import Floats, Ints
from backroom.envs.arrays import Flags, Mask, chances
from backroom.envs.backgammon import loops, observing, playing
from backroom.envs.backgammon.record import FACES, NOW, Table
from backroom.envs.backgammon.room_state import first_record, first_state, state_of_record
from backroom.envs.batches import Batch
from backroom.envs.episode import ENDLESS, Episode
from backroom.games.backgammon.board.guide import Midway, StepOrders
from backroom.games.backgammon.board.turns import DOUBLETS
from backroom.games.backgammon.kernel.board import WAIT
from backroom.games.backgammon.match.state import MatchState
from backroom.games.backgammon.match.variant_game import MatchOptions
from backroom.games.backgammon.plays import scratch
from backroom.library.analysis import hint
from backroom.library.position import position_at
from backroom.library.table import state_seen

_PLACES = (*range(1, WAIT), "wait", "bar")
_STEPS = [f"{place} by {die}" for place in _PLACES for die in range(1, FACES + 1)]


class BackgammonEpisode(Episode):
    actions = (*_STEPS, *DOUBLETS, "roll", "double", "take", "drop", "beaver")
    size = observing.SIZE

    def __init__(self, game: Game[Any, Any], options: MatchOptions, players: int) -> None:
        super().__init__(game, options, players)
        if not options.length and not options.rounds:
            raise BadInput(ENDLESS)
        self._first_state = first_state(game, options)
        self.start = first_record(self._first_state)
        self._tables = self.start.copy()

    @staticmethod
    def with_defaults(given: Mapping[str, object]) -> Mapping[str, object]:
        return {"rounds": 1, "cube": False, **given}

    def seed(self, seed: int) -> None:
        self._tables["chance"] = chances(seed, 1)

    def begin(self) -> None:
        self.seat = playing.begin(self._tables, 0, self.start, scratch.rows)

    def act(self, action: int) -> bool:
        seat = playing.try_action(self._tables, action, scratch.rows)
        if seat == playing.REFUSED:
            return False
        self.seat = seat
        return True

    def observe(self, seat: int, numbers: Floats, mask: Mask) -> None:
        observing.observe(self._tables, 0, seat, numbers, mask)

    def rewards(self) -> list[float]:
        scores = self._tables["scores"][0].tolist()
        return [playing.reward(self.options.length, scores[seat], scores[1 - seat]) for seat in (0, 1)]

    @property
    def state(self) -> MatchState:
        return state_of_record(self._tables[0], self._first_state)

    @property
    def is_in_mid_play(self) -> bool:
        return bool(self._tables["steps_made"][0])

    def bot_action(self, bot: Bot, seed: str) -> int:
        """A step towards its play. If the steps so far rule that out, it is one towards the best play that is left."""
        state, table = self.state, self._tables[0]
        choice = _bots_choice(self.game, state, self.seat, bot, f"{seed} {table['chance']} {state.board.position}")
        if not state.board.stage:
            return self.actions.index(choice)
        steps = _steps_to_each_play(StepOrders(state.board), table)
        if choice not in steps:
            ranked = (str(each.play) for each in hint(position_at(state_seen(self.view(self.seat)))))
            choice = next(play for play in ranked if play in steps)
        return steps[choice]

    def batch(self, count: int, seed: int | None) -> Batch:
        return BackgammonBatch(self, count, seed)

    def copy(self) -> Self:
        other = super().copy()
        other._tables = self._tables.copy()
        return other


class BackgammonBatch(Batch):
    _episode: BackgammonEpisode

    def _seed(self, seed: int) -> None:
        self._tables = self._episode.start.repeat(len(self))
        self._tables["chance"] = chances(seed, len(self))

    def _begin(self) -> None:
        for row in range(len(self)):
            playing.begin(self._tables, row, self._episode.start, scratch.rows)

    def _count_legal(self, actions: Ints) -> int:
        return loops.count_legal(self._tables, actions)

    def _act(self, actions: Ints, rewards: Floats, over: Flags) -> None:
        loops.act_at_all(self._tables, actions, self._episode.start, scratch.rows, rewards, over)

    def _observe(self, numbers: Floats, masks: Mask, seats: Ints) -> None:
        loops.observe_all(self._tables, numbers, masks, seats)


@lru_cache(maxsize=1024)  # it is asked again at each step of a play
def _bots_choice(game: Game[Any, Any], state: MatchState, seat: int, bot: Bot, seed: str) -> str:
    [prompt] = game.pending(state).prompts  # type: ignore[union-attr]
    return bot(game.view(state, seat), prompt, Random(seed)).choice


def _steps_to_each_play(ways: StepOrders, table: Table) -> dict[str, int]:
    """For each play that can still be made, an action that leads to it."""

    @cache
    def plays_from(here: Midway) -> frozenset[str]:
        if (choice := ways.choice_at(here)) is not None:
            return frozenset([choice])
        return frozenset().union(*(plays_from(after) for _, after in ways.steps_from(here)))

    midway = ways.start
    if table["steps_made"]:
        place = tuple(table["boards"][NOW].tolist()), (table["dice"][0],) * (len(midway[1]) - table["steps_made"])
        midway = next(each for each in map(ways.midway, range(len(ways.nodes))) if each[:2] == place)
    return {
        play: (step.source - 1) * FACES + step.die - 1
        for step, after in ways.steps_from(midway)
        for play in plays_from(after)
    }
