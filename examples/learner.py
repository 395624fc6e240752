"""Learns to beat random play at limit hold'em, by REINFORCE with a linear policy. It needs the extra `rl`."""

import argparse

import numpy as np

import backroom.envs

LEARNER, RATE = "player_0", 0.03


def play(env, weights, random):
    """The learner's reward, and the gradient of the log of the chance of what it did. The others play at random."""
    gradient, result = np.zeros_like(weights), 0.0
    env.reset(seed=int(random.integers(2**32)))
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        if agent == LEARNER:
            result += reward
        if over:
            env.step(None)
            continue
        scores = weights @ seen["observation"] if agent == LEARNER else np.zeros(len(weights))
        scores = np.where(seen["action_mask"], scores, -np.inf)
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        action = random.choice(len(chances), p=chances)
        if agent == LEARNER:
            gradient += np.outer((np.arange(len(chances)) == action) - chances, seen["observation"])
        env.step(action)
    return result, gradient


def report(title, env, weights, episodes):
    random = np.random.default_rng(1)
    rewards = np.array([play(env, weights, random)[0] for _ in range(episodes)])
    print(f"{title}: {rewards.mean():+.2f} ± {rewards.std(ddof=1) / episodes**0.5:.2f} big blinds a hand")


def main(episodes):
    env, random = backroom.envs.env("holdem", betting="limit"), np.random.default_rng(0)
    weights = np.zeros((env.action_space(LEARNER).n, *env.observation_space(LEARNER)["observation"].shape))
    report("Before", env, weights, episodes // 2)
    mean, spread = 0.0, 1.0
    for _ in range(episodes):
        reward, gradient = play(env, weights, random)
        mean, spread = mean + 0.05 * (reward - mean), spread + 0.05 * (abs(reward - mean) - spread)
        weights += RATE * (reward - mean) / spread * gradient
    report("After", env, weights, episodes // 2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("episodes", nargs="?", type=int, default=2000, help="the hands to learn from")
    main(parser.parse_args().episodes)
