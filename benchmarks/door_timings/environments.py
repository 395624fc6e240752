"""The environments, singly and in batches. The times include choosing each action at random."""

import copy
import time
from functools import cache, partial
from operator import methodcaller
from pathlib import Path

import numpy as np

from backroom import VARIANTS, envs
from door_timings import open_spiel
from door_timings.timing import Case, Spent, calling, run_program

IN_OPEN_SPIEL = {"standard": "backgammon", "euchre": "euchre", "holdem": "holdem"}
STEPS = 400  # about two random games of backgammon


def cases(inputs):
    for key in envs.KEYS:
        door, games = f"environment {key}", (60 if key in IN_OPEN_SPIEL else 10) * (1 if key in VARIANTS else 5)
        peers = {"OpenSpiel": open_spiel.random_games(IN_OPEN_SPIEL[key], games)} if key in IN_OPEN_SPIEL else {}
        yield Case((door,), "a random game", _random_games(key, games), peers)
        for count in (16, 1024) if key == "standard" else (256,) if key in (*VARIANTS, "euchre") else (4,):
            with_pgx = peers | ({"pgx": _pgx(inputs, count)} if key == "standard" and inputs.pgx_python else {})
            doors = (door, "envs.Batch.step") if key == "standard" else (door,)
            yield Case(doors, f"a random game, in a batch of {count:,}", _batched_games(key, count), with_pgx)
    for key in IN_OPEN_SPIEL:
        yield Case(("envs.env",), f"making {key}", calling(envs.env, lambda _, key=key: key, 5))
        yield Case(("envs.env",), f"copying {key}", calling(copy.deepcopy, partial(_in_play, key), 30))
        yield Case(
            ("envs.env",), f"a bot's action at {key}", calling(methodcaller("bot_action"), partial(_in_play, key), 3)
        )
    for count in (16, 10_000):
        make = partial(envs.batch, "standard", count)
        yield Case(("envs.batch",), f"{count:,} games", calling(make, lambda random: random.randrange(2**31), 3))
        for method in ("reset", "__len__"):
            work = calling(methodcaller(method), lambda _, make=make: make(), 3)
            yield Case((f"envs.Batch.{method}",), f"{count:,} games", work)


def _in_play(key, random):
    (env := envs.env(key)).reset(seed=random.randrange(2**31))
    return env


def _random_games(key, count):
    made = cache(partial(envs.env, key))

    def play(random):
        (env := made()).reset(seed=random.randrange(2**31))
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            env.step(None if over else random.choice(seen["action_mask"].nonzero()[0]))

    return calling(play, lambda random: random, count)


def _batched_games(key, count):
    """The steps before the clock starts spread the games out, so that they end at their usual rate."""
    steps = STEPS if key in VARIANTS else STEPS // 4

    def play(games, seen, generator):
        ended = 0
        for _ in range(steps):
            mask = seen["action_mask"]
            seen, _, over = games.step(((1 + generator.random(mask.shape, np.float32)) * mask).argmax(1))
            ended += np.count_nonzero(over)
        return seen, ended

    def work(random):
        seed = random.randrange(2**31)
        games, generator = envs.batch(key, count, seed), np.random.default_rng(seed)
        seen, _ = play(games, games.reset(), generator)
        began = time.process_time()
        _, ended = play(games, seen, generator)
        return Spent(time.process_time() - began, ended)

    return work


def _pgx(inputs, count):
    def work(random):
        command = [inputs.pgx_python, Path(__file__).with_name("pgx_games.py"), count, STEPS, random.randrange(2**31)]
        return Spent(*map(float, run_program(command)[1].split()[-2:]))

    return work
