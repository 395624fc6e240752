"""Random games of pgx's backgammon, compiled whole, with the observations taken out at each step.

It runs in a Python of its own: python pgx_games.py COUNT STEPS SEED. It prints the CPU seconds and the games ended.
"""

import sys
import time

import jax
import jax.numpy as jnp
import numpy as np
import pgx
from pgx.experimental import auto_reset

count, steps, seed = map(int, sys.argv[1:])
game = pgx.make("backgammon")


@jax.jit
def step(state, key):
    key, for_actions, for_dice = jax.random.split(key, 3)
    actions = jax.random.categorical(for_actions, jnp.log(state.legal_action_mask))
    return jax.vmap(auto_reset(game.step, game.init))(state, actions, jax.random.split(for_dice, count)), key


def play(state, key):
    games = 0
    for _ in range(steps):
        state, key = step(state, key)
        np.asarray(state.observation)
        games += int(np.asarray(state.terminated).sum())
    return state, key, games


first = jax.jit(jax.vmap(game.init))(jax.random.split(jax.random.PRNGKey(seed), count))
state, key, _ = play(first, jax.random.PRNGKey(seed + 1))
began = time.process_time()
*_, games = play(state, key)
print(time.process_time() - began, games)
