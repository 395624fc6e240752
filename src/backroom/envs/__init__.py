"""Environments for learning. `env`, `batch` and `KEYS` are public, and docs/environments.md describes them."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal

from backroom.envs.batches import Batch
from backroom.envs.registry import KEYS, new_episode

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["KEYS", "Batch", "batch", "env"]


def env(
    key: str, *, players: int | None = None, render_mode: Literal["ansi", "human"] | None = None, **options: object
) -> "AECEnv[str, Any, Any]":
    """An AEC environment with action masks. `players` is by default the fewest, and `options` are the game's."""
    if find_spec("pettingzoo") is None:
        advice = "install Backroom's extra 'rl', or run: pip install pettingzoo"
        raise ModuleNotFoundError(f"The environments need PettingZoo; {advice}", name="pettingzoo")
    from backroom.envs.aec import GameEnv

    return GameEnv(new_episode(key, players, options), render_mode)


def batch(key: str, count: int, seed: int | None = None, *, players: int | None = None, **options: object) -> Batch:
    """So many games of `env(key)`, which take a step together. The first has the dice that `env` has for that seed."""
    return new_episode(key, players, options).batch(count, seed)
