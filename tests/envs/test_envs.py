import copy
import os
import pickle
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import backroom
from backroom.core.local_table import draw
from backroom.core.prompts import Shuffle
from backroom.envs import KEYS, env
from backroom.envs.poker import episode as poker

CYCLES = 1000 if os.environ.get("BACKROOM_FULL_TESTS") else 30

# PettingZoo advises against any dictionary observation and any empty mask, but excuses its own games by name.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent", "ignore:Action mask numpy"
)


def legal(game):
    return np.flatnonzero(game.last()[0]["action_mask"]).tolist()


def legal_names(game):
    return {game.action_names[number] for number in legal(game)}


def play_out(game, seed):
    random, rewards = Random(seed), {}
    game.reset(seed=seed)
    for agent in game.agent_iter():
        seen, rewards[agent], over, _, _ = game.last()
        assert game.observation_space(agent).contains(seen)
        game.step(None if over else random.choice(np.flatnonzero(seen["action_mask"])))
    return [rewards[agent] for agent in game.possible_agents]


def test_the_keys_are_the_variants_euchre_and_poker():
    assert (*backroom.VARIANTS, "euchre", "holdem", "omaha", "omaha-hi-lo") == KEYS
    assert len(KEYS) == 20


@pytest.mark.parametrize("key", KEYS)
def test_pettingzoos_own_tests_pass(key):
    api_test(env(key, render_mode="ansi"), num_cycles=CYCLES)
    seed_test(lambda: env(key), num_cycles=CYCLES)


@pytest.mark.parametrize("key", KEYS)
def test_an_episode_ends_with_rewards_that_sum_to_nothing(key):
    assert sum(play_out(env(key), 1)) == pytest.approx(0)


@pytest.mark.parametrize(
    ("key", "options", "sizes"),
    [
        ("hypergammon", {"length": 3, "cube": True}, {1}),
        ("hypergammon", {"rounds": 3, "cube": True, "beaver": True}, None),
        ("euchre", {}, {1, 2, 4}),
        ("euchre", {"target": 5, "farmers_hand": True, "defend_alone": True, "stick_the_dealer": True}, {1}),
        ("holdem", {"players": 9, "rounds": 5, "ante": 10}, None),
        ("omaha-hi-lo", {"players": 4, "betting": "limit"}, None),
        ("omaha", {"players": 3, "format": "sit-and-go"}, {1, 2}),
    ],
)
def test_a_games_options_shape_the_episode(key, options, sizes):
    for seed in range(3):
        rewards = play_out(env(key, **options), seed)
        assert sum(rewards) == pytest.approx(0)
        assert sizes is None or set(map(abs, rewards)) <= sizes


@pytest.mark.parametrize(("key", "size", "actions"), [("gioul", 297, 167), ("euchre", 629, 39), ("omaha", 254, 6)])
def test_the_spaces_have_the_sizes_that_the_manual_gives(key, size, actions):
    game = env(key)
    assert (game.observation_space("player_0")["observation"].shape, game.action_space("player_0").n) == (
        (size,),
        actions,
    )


def test_different_seeds_deal_different_cards():
    game, hands = env("holdem"), set()
    for seed in (1, 2, None, None):
        game.reset(seed=seed)
        hands.add(game.observe("player_0")["observation"].tobytes())
    assert len(hands) == 4


def test_a_step_shows_in_the_movers_observation():
    game = env("standard")
    game.reset(seed=0)
    mover, before = game.agent_selection, game.last()[0]["observation"]
    name = next(name for name in sorted(legal_names(game)) if name.startswith("24 "))
    game.step(game.action_names.index(name))
    after = game.last()[0]["observation"]
    assert game.agent_selection == mover
    assert (before[96:100].tolist(), after[96:100].tolist()) == ([1, 1, 0, 0], [1, 0, 0, 0])
    assert not any(each.endswith(name[-1]) for each in legal_names(game))


@pytest.mark.parametrize("key", ["holdem", "omaha"])
def test_an_observation_does_not_change_with_the_cards_that_are_hidden(key, monkeypatch):
    def observations(swap):
        def rigged(chance, random):
            order = list(draw(chance, random))
            if swap and isinstance(chance, Shuffle):
                order[0], order[-1] = order[-1], order[0]
            return tuple(order)

        monkeypatch.setattr(poker, "draw", rigged)
        (game := env(key)).reset(seed=3)
        return [game.observe(agent)["observation"].tobytes() for agent in game.agents]

    changed = [one != other for one, other in zip(observations(False), observations(True), strict=True)]
    assert sum(changed) == 1  # only the holder of the card that was swapped for one of the stock


def test_limit_poker_has_one_raise_and_no_limit_several():
    for betting, raises in (("limit", 1), ("no-limit", 3)):
        (game := env("holdem", betting=betting)).reset(seed=0)
        assert len(legal_names(game) - {"fold", "check-or-call"}) == raises
    game.step(game.action_names.index("fold"))
    assert sorted(game.rewards.values()) == [-0.5, 0.5]


@pytest.mark.parametrize("action", [0, -1, 167, 10**30, 1.0, "roll", None])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    (game := env("standard")).reset(seed=0)
    before = legal(game)
    with pytest.raises(backroom.BadInput):
        game.step(action)
    assert legal(game) == before


@pytest.mark.parametrize(
    ("key", "arguments", "cause"),
    [
        ("chouette", {}, "no environment 'chouette'"),
        ("standard", {"colour": 1}, "colour"),
        ("standard", {"rounds": 0, "length": 0}, "must end"),
        ("holdem", {"rounds": 0}, "must end"),
        ("holdem", {"run_twice": True}, "cannot have 'run_twice'"),
        ("holdem", {"players": 10}, "2 to 9"),
        ("euchre", {"render_mode": "rgb_array"}, "render mode"),
    ],
)
def test_bad_arguments_name_their_cause(key, arguments, cause):
    with pytest.raises(backroom.BadInput, match=cause):
        env(key, **arguments)


def test_calls_out_of_order_are_refused_as_pettingzoo_refuses_them():
    game = env("standard", render_mode="ansi")
    for early in (lambda: game.step(0), lambda: game.observe("player_0"), game.render, lambda: list(game.agent_iter())):
        with pytest.raises(AssertionError, match=r"reset\(\) needs to be called"):
            early()
    game.reset()
    with pytest.raises(AssertionError, match="need to call step"):
        list(game.agent_iter())


def test_a_masked_sample_is_legal_and_even():
    space, mask = env("euchre").action_space("player_0"), np.zeros(39, np.int8)
    space.seed(1)
    assert space.sample(mask) == 0
    mask[[3, 20, 38]] = 1
    drawn, counts = np.unique([space.sample(mask) for _ in range(3000)], return_counts=True)
    assert drawn.tolist() == [3, 20, 38]
    assert counts.min() > 900
    assert space.contains(space.sample())


def to_the_end(game):
    """All that is seen by agents who always take the last legal action."""
    seen = []
    for agent in game.agent_iter():
        observation, reward, over, _, info = game.last()
        seen.append((agent, observation["observation"].tobytes(), reward, dict(info)))
        info["touched"] = True
        game.step(None if over else legal(game)[-1])
    return seen


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize(("key", "options"), [("hypergammon", {}), ("euchre", {"target": 5}), ("omaha", {"rounds": 2})])
def test_a_copy_plays_on_alike_and_by_itself(key, options, duplicate):
    (game := duplicate(env(key, **options))).reset(seed=1)
    game.step(legal(game)[0])
    assert to_the_end(duplicate(game)) == to_the_end(game)


def test_the_position_is_the_one_in_which_the_play_began():
    (game := env("standard")).reset(seed=0)
    began = game.position
    assert (began.text, began.due, began.turn) == (backroom.Position().text, "play", int(game.agent_selection[-1]))
    game.step(legal(game)[0])
    assert game.position == began
    game.step(legal(game)[0])
    assert game.position.text in {play.after.text for play in began.plays()}
    (game := env("euchre")).reset()
    with pytest.raises(backroom.BadInput, match="no board"):
        _ = game.position


def test_a_bots_actions_make_the_engines_play():
    (game := env("standard")).reset(seed=3)
    for _ in range(6):
        mover, best = game.agent_selection, backroom.hint(game.position, plies=0)[0].play
        while game.agent_selection == mover:
            game.step(game.bot_action("expert"))
        assert game.position.text == best.after.text


def test_a_bot_finishes_a_play_that_it_would_not_have_begun():
    (game := env("standard", position=backroom.Position().text, resume={"dice": (3, 1)})).reset(seed=0)
    game.step(game.action_names.index("13 by 3"))
    assert game.action_names[game.bot_action()] == "24 by 1"


@pytest.mark.parametrize(
    ("key", "level", "options"),
    [
        ("hypergammon", "beginner", {"length": 3, "cube": True}),
        ("european", "random", {"position": "8 6x2 3 | 9 5x2 2", "resume": {"dice": (2, 1)}}),
        ("euchre", "club", {"farmers_hand": True}),
        ("holdem", "club", {"players": 3, "rounds": 2}),
    ],
)
def test_bots_play_whole_episodes_and_asking_them_changes_nothing(key, level, options):
    (game := env(key, **options)).reset(seed=1)
    twin = copy.deepcopy(game)
    while not game.terminations[game.agent_selection]:
        action = game.bot_action(level)
        assert action == game.bot_action(level)
        game.step(action)
        twin.step(action)
    assert game.rewards == twin.rewards
    with pytest.raises(backroom.BadInput, match="No agent is to act"):
        game.bot_action()
    with pytest.raises(backroom.BadInput, match="no level 'best'"):
        game.bot_action("best")


def test_a_table_is_rendered_as_text(capsys):
    env("standard", render_mode="human").reset(seed=0)
    assert "167 pips" in capsys.readouterr().out
    (game := env("euchre", render_mode="ansi")).reset(seed=0)
    assert "Your hand" in game.render()
    play_out(env("euchre", render_mode="human", target=3), 0)
    assert "Your hand" in capsys.readouterr().out


def test_without_pettingzoo_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ModuleNotFoundError, match="extra 'rl'"):
        env("standard")
