import sys

import numpy as np
import pytest

import backroom
from backroom.envs import KEYS, batch


def at_random(seen, random):
    return (random.random(seen["action_mask"].shape) * seen["action_mask"]).argmax(1)


@pytest.mark.parametrize("key", KEYS)
def test_games_end_and_start_again(key):
    count, steps = (3, 30) if key.startswith(("holdem", "omaha")) else (16, 700)
    games, random, ended = batch(key, count, seed=1), np.random.default_rng(1), 0
    seen = games.reset()
    for _ in range(steps):
        seen, rewards, over = games.step(at_random(seen, random))
        ended += over.sum()
        assert rewards.shape == over.shape == (count,)
        assert not rewards[~over].any()
    assert ended >= count / 2
    assert seen["action_mask"].any(1).all()
    assert (seen["observation"].dtype, seen["action_mask"].dtype, over.dtype) == (np.float32, np.int8, np.bool_)


@pytest.mark.parametrize("key", ["standard", "euchre"])
def test_a_seed_gives_each_game_its_own_chance_whatever_the_count(key):
    def first_seen(count, seed):
        return batch(key, count, seed=seed).reset()["observation"]

    assert np.array_equal(first_seen(40, 1)[:8], first_seen(8, 1))
    assert not np.array_equal(first_seen(40, 1)[1:], first_seen(39, 2))
    assert not np.array_equal(first_seen(40, None), first_seen(40, None))
    assert len(np.unique(first_seen(40, -1), axis=0)) > 10
    assert np.array_equal(batch(key, 8).reset(seed=1)["observation"], first_seen(8, 1))


def test_the_opening_throws_are_fair():
    games = batch("standard", 15_000, seed=0)
    _, counts = np.unique(games.reset()["observation"][:, -6:], axis=0, return_counts=True)
    assert len(counts) == 15
    assert 880 < counts.min() <= counts.max() < 1120
    assert games.seats.mean() == pytest.approx(0.5, abs=0.015)


def test_what_was_seen_is_not_changed_by_later_steps():
    games = batch("standard", 4, seed=1)
    seen, seats = games.reset(), games.seats
    kept = seen["observation"].copy(), seats.copy()
    games.step(games.step(seen["action_mask"].argmax(1))[0]["action_mask"].argmax(1))
    assert np.array_equal(seen["observation"], kept[0])
    assert np.array_equal(seats, kept[1])


@pytest.mark.parametrize("key", ["standard", "holdem"])
@pytest.mark.parametrize("action", [-1, 166, 167, 2**62])
def test_an_illegal_action_is_named_and_changes_no_game(key, action):
    games, twin = batch(key, 3, seed=1), batch(key, 3, seed=1)
    legal = games.reset()["action_mask"].argmax(1)
    with pytest.raises(backroom.BadInput, match=f"Action {action} is not legal now in game 2"):
        games.step([*legal[:2], action])
    twin.reset()
    assert np.array_equal(games.step(legal)[0]["observation"], twin.step(legal.astype(np.uint8))[0]["observation"])


@pytest.mark.parametrize("actions", [[1], [[1, 2]], [1.0, 2.0], [True, False], None, "ab", [1, [2]], [1, 10**30]])
def test_actions_of_the_wrong_form_are_refused(actions):
    (games := batch("standard", 2)).reset()
    with pytest.raises(backroom.BadInput, match="2 whole numbers, one for each game"):
        games.step(actions)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: batch("standard", 0), "1 to 100,000 games"),
        (lambda: batch("standard", 100_001), "1 to 100,000 games"),
        (lambda: batch("standard", 2.0), "the count"),
        (lambda: batch("standard", 2, seed="x"), "the seed"),
        (lambda: batch("tavli", 2), "no environment 'tavli'"),
        (lambda: batch("standard", 2, colour=1), "colour"),
        (lambda: batch("standard", 2).step([0, 0]), "Reset the batch"),
    ],
)
def test_bad_arguments_name_their_cause(make, cause):
    with pytest.raises(backroom.BadInput, match=cause):
        make()


def test_a_batch_needs_no_pettingzoo(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    assert len(batch("standard", 2).reset()["observation"]) == 2
