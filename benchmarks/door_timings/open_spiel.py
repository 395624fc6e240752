"""OpenSpiel as a peer, driven from Python."""

import pyspiel

from door_timings.timing import calling


def _holdem():
    terms = {"betting": "nolimit", "numRounds": 4, "numSuits": 4, "numRanks": 13, "numHoleCards": 2}
    terms |= {"blind": "50 100", "stack": "10000 10000", "firstPlayer": "1 2 2 2", "numBoardCards": "0 3 1 1"}
    return pyspiel.load_game("universal_poker", terms | {"bettingAbstraction": "fchpa"})


def load(key):
    return _holdem() if key == "holdem" else pyspiel.load_game(key)


def random_games(key, count, observes=True):
    game = load(key)
    is_observed = game.get_type().provides_observation_tensor
    observe = pyspiel.State.observation_tensor if is_observed else pyspiel.State.information_state_tensor

    def play(random):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, odds = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(random.choices(outcomes, odds)[0])
            else:
                if observes:
                    observe(state)
                state.apply_action(random.choice(state.legal_actions()))

    return calling(play, lambda random: random, count)
