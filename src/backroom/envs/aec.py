"""Any game under PettingZoo's protocol of one agent at a time.

It checks the order of calls itself, since PettingZoo's wrapper for that takes longer than a step does.
"""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger

from backroom.bots.registry import bot_for, levels
from backroom.core.errors import BadInput
from backroom.envs.arrays import Mask, Observation
from backroom.envs.episode import OVER, Episode, checked_seed
from backroom.games.backgammon.series.view import TableView
from backroom.library.arguments import text, whole
from backroom.library.position import Position, position_at
from backroom.library.table import state_seen
from backroom.terminal.session import SCREENS

_RENDER_MODES = ["ansi", "human"]
_CHANGED_IN_PLACE = ("agents", "rewards", "_cumulative_rewards", "terminations", "truncations")


class _Actions(spaces.Discrete):
    def sample(self, mask: Mask | None = None, *others: Any, **named: Any) -> Any:
        """Gymnasium's own takes several times as long as a step, when it is given a mask."""
        is_usual = isinstance(mask, np.ndarray) and mask.shape == (int(self.n),) and not others and not named
        if mask is not None and is_usual and len(allowed := mask.nonzero()[0]):
            return allowed[int(self.np_random.random() * len(allowed))]
        return super().sample(mask, *others, **named)


class GameEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, episode: Episode, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise BadInput(f"The render mode is {' or '.join(_RENDER_MODES)}, not {str(render_mode)[:40]!r}.")
        name = f"backroom_{episode.game.key}_v0"
        self.metadata = {"name": name, "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.render_mode, self.action_names = render_mode, episode.actions
        self.possible_agents = [f"player_{seat}" for seat in range(episode.players)]
        self.action_spaces = {agent: _Actions(len(episode.actions)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (episode.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(episode.actions),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._episode, self._seed = episode, 0
        self._episodes = 0  # since it was seeded; none until the first reset
        self._has_moved = True  # since `agent_iter` last named an agent

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the dice go on from the last episode's. `options` is ignored."""
        if seed is not None or not self._episodes:
            self._seed, self._episodes = checked_seed(seed), 0
            self._episode.seed(self._seed)
        self._episode.begin()
        self._episodes, self._has_moved = self._episodes + 1, True
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._follow_episode()

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        if not self._episodes:
            EnvLogger.error_agent_iter_before_reset()
        self._has_moved = True
        while self.agents and max_iter > 0:
            assert self._has_moved, "need to call step() or reset() in a loop over `agent_iter`"
            self._has_moved, max_iter = False, max_iter - 1
            yield self.agent_selection

    def observe(self, agent: str) -> Observation:
        if not self._episodes:
            EnvLogger.error_observe_before_reset()
        numbers, mask = np.zeros(self._episode.size, np.float32), np.zeros(len(self.action_names), np.int8)
        self._episode.observe(self.possible_agents.index(agent), numbers, mask)
        return {"observation": numbers, "action_mask": mask}

    def step(self, action: Any) -> None:
        """An action that the mask forbids raises `BadInput`, and changes nothing."""
        self._has_moved = True
        if self._episode.seat != OVER:
            number = whole(action[()] if isinstance(action, np.ndarray) else action, "an action")
            if not self._episode.act(number):
                raise BadInput(f"Action {number} is not legal now; see the observation's action_mask.")
            self._follow_episode()
        elif not self._episodes:
            EnvLogger.error_step_before_reset()
        elif self.agents:
            self._was_dead_step(action)
        else:
            EnvLogger.warn_step_after_terminated_truncated()

    def render(self) -> str | None:
        """The table in text, as the agent to act sees it. A play shows once it is complete."""
        picture = SCREENS[self._episode.game.family].draw(self._view(), self.possible_agents)
        if self.render_mode != "human":
            return picture
        print(picture, end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing to release."""

    @property
    def position(self) -> Position:
        """In a backgammon variant, the board as the present play began. Under a double, its mover is the doubler."""
        if not isinstance(view := self._view(), TableView):
            raise BadInput(f"{self._episode.game.name} has no board; see the observation.")
        return position_at(state_seen(view))

    def bot_action(self, level: str | None = None) -> int:
        """What a bot would do for the agent to act, by default the strongest. Asking changes no later throw or card."""
        key = self._episode.game.key
        bot = bot_for(key, levels(key)[-1] if level is None else text(level, "the level"))
        if self._episode.seat == OVER:
            raise BadInput("No agent is to act; reset the environment.")
        return self._episode.bot_action(bot, f"{self._seed} {self._episodes} {level}")

    def __copy__(self) -> Self:
        """It plays on by itself, with the same dice or cards to come. The spaces are shared."""
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        other._episode = self._episode.copy()
        if self._episodes:
            other.__dict__.update({name: getattr(self, name).copy() for name in _CHANGED_IN_PLACE})
            other.infos = {agent: info.copy() for agent, info in self.infos.items()}
        return other

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.__copy__()

    def _follow_episode(self) -> None:
        if self._episode.seat == OVER:
            self.rewards = dict(zip(self.agents, self._episode.rewards(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[self._episode.seat]
        if self.render_mode == "human" and not self._episode.is_in_mid_play:
            self.render()

    def _view(self) -> Any:
        if not self._episodes:
            EnvLogger.error_render_before_reset()
        return self._episode.view(self.possible_agents.index(self.agent_selection))
