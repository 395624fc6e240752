"""Many games that take a step together."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from backroom.core.errors import BadInput
from backroom.core.native.arrays import Floats, Ints, ints
from backroom.envs.arrays import Flags, Mask, Observation
from backroom.envs.episode import Episode, checked_seed
from backroom.library.arguments import whole

MOST_GAMES = 100_000


class Batch(ABC):
    """Each array has a row for each game, and is the caller's to keep."""

    action_names: tuple[str, ...]
    seats: NDArray[np.int64]  # who acts next
    rewards: NDArray[np.float32]  # of the last step, with a column for each seat

    def __init__(self, episode: Episode, count: int, seed: int | None) -> None:
        if not 1 <= (count := whole(count, "the count")) <= MOST_GAMES:
            raise BadInput(f"A batch has 1 to {MOST_GAMES:,} games, not {count}.")
        self._episode, self._rows, self._has_begun = episode, np.arange(count), False
        self.action_names, self.seats, self.rewards = episode.actions, ints(count), self._no_rewards()
        self._seed(checked_seed(seed))

    def __len__(self) -> int:
        return len(self._rows)

    def reset(self, seed: int | None = None) -> Observation:
        """Starts every game again, and gives what the player to act sees. Without a seed, the dice go on."""
        if seed is not None:
            self._seed(checked_seed(seed))
        self._begin()
        self._has_begun, self.rewards = True, self._no_rewards()
        return self._seen()

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_]]:
        """What the next player sees, the reward of the one who has just acted, and whether he ended the game.

        A game that is over starts again, so what is seen is of the new one. An illegal action changes no game.
        """
        numbers = self._checked(actions)
        if (row := self._count_legal(numbers)) < len(numbers):
            raise BadInput(f"Action {numbers[row]} is not legal now in game {row}; see its row of the action_mask.")
        acted, self.rewards, over = self.seats, self._no_rewards(), np.zeros(len(numbers), np.bool_)
        self._act(numbers, self.rewards, over)
        return self._seen(), self.rewards[self._rows, acted], over

    def _checked(self, actions: ArrayLike) -> Ints:
        if not self._has_begun:
            raise BadInput("Reset the batch before its first step.")
        try:
            given: NDArray[Any] = np.asarray(actions)
        except ValueError:  # rows of different lengths
            given = np.empty(0, object)
        if given.dtype.kind not in "iu" or given.shape != self._rows.shape:
            wanted = f"{len(self)} whole numbers, one for each game"
            raise BadInput(f"Give the actions as {wanted}, not {given.dtype} of shape {given.shape}.")
        return np.array(given, np.int64)

    def _no_rewards(self) -> Floats:
        return np.zeros((len(self), self._episode.players), np.float32)

    def _seen(self) -> Observation:
        numbers = np.empty((len(self), self._episode.size), np.float32)
        masks, self.seats = np.empty((len(self), len(self.action_names)), np.int8), ints(len(self))
        self._observe(numbers, masks, self.seats)
        return {"observation": numbers, "action_mask": masks}

    @abstractmethod
    def _seed(self, seed: int) -> None:
        """No game's chance depends on how many there are, or on what is done in another."""

    @abstractmethod
    def _begin(self) -> None: ...

    @abstractmethod
    def _count_legal(self, actions: Ints) -> int:
        """Up to the first that is not."""

    @abstractmethod
    def _act(self, actions: Ints, rewards: Floats, over: Flags) -> None: ...

    @abstractmethod
    def _observe(self, numbers: Floats, masks: Mask, seats: Ints) -> None:
        """Fills the arrays, which have not been cleared."""
