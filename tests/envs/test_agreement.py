"""A batch, a single environment and the room's own game, side by side on the same dice or cards."""

import os
from random import Random

import numpy as np
import pytest

import backroom
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Answer, Ask
from backroom.envs import batch, env
from backroom.envs.registry import EPISODES
from backroom.games.backgammon.board.guide import StepOrders
from backroom.games.backgammon.position import Position
from backroom.games.registry import GAMES
from backroom.library.position import position_at
from backroom.library.table import state_seen
from backroom.terminal.session import SCREENS
from tests.envs import plain_observations

EPISODES_EACH = 30 if os.environ.get("BACKROOM_FULL_TESTS") else 1
PLACES = {25: "wait", 26: "bar"}
SHORT = "8 6x2 3 | 9 5x2 2"
RESUME = {"turn": 1, "dice": (6, 5), "cube": {"value": 2, "owner": 1}, "score": (1, 2)}

TABLES = [
    *((key, {}) for key in backroom.VARIANTS),
    ("hypergammon", {"length": 7, "cube": True}),
    ("hypergammon", {"length": 3}),
    ("hypergammon", {"rounds": 12, "cube": True, "preset": "online", "jacoby": True}),
    ("hypergammon", {"rounds": 12, "cube": True, "automatic_doubles": 1}),
    ("snake", {"rounds": 6, "cube": True, "position": SHORT}),
    ("snake", {"rounds": 4, "cube": True}),
    ("european", {"rounds": 3, "cube": True, "max_doublings": 2}),
    ("acey-deucey", {"bar_first": True, "per_man": True, "position": "wait 19 14 4 | 22 12x2 5"}),
    ("standard", {"length": 5, "cube": True, "position": SHORT, "resume": RESUME}),
    ("standard", {"length": 3, "cube": True, "position": SHORT, "resume": {"score": (2, 0), "crawford": True}}),
    ("standard", {"length": 4, "cube": True, "position": SHORT, "resume": {"score": (3, 0)}}),
    # Random play seldom meets a ban or a draw, unless it starts near one.
    ("turkish", {"position": "24x4 16x2 14x2 13 11 10 9 8x3 | 24x4 16x2 14x2 13 11 10 9 8x3"}),
    ("fevga", {"position": "24x9 23 22 21 20 11 10 | 24x15"}),
    ("long-nardy", {"position": "24x4 16 15 14 13 11x2 10 9 8 7x2 | 24x13 17 16"}),
    ("greek", {"position": "24p 2x2 | 24 1", "resume": {"dice": (1, 1)}}),
]


class CompiledChance:
    """Gives the room the dice or cards that a compiled environment has for a seed. It is SplitMix64."""

    def __init__(self, seed):
        self._state, self._dice = int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0]), []

    def below(self, bound):
        bits = self._state = (self._state + 0x9E3779B97F4A7C15) % 2**64
        for shift, mixer in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            bits = (bits ^ bits >> shift) * mixer % 2**64
        return (bits ^ bits >> 31) % 2**32 * bound >> 32

    def randint(self, least, sides):
        self._dice = self._dice or (list(divmod(self.below(36), 6)) if sides == 6 else [self.below(sides)])
        return least + self._dice.pop(0)

    def sample(self, cards, count):
        deck = []
        for card in cards:
            deck.append(card)
            other = self.below(len(deck))
            deck[-1], deck[other] = deck[other], card
        return deck


class SideBySide:
    """The batch's other game takes actions of its own, which must change nothing in the first."""

    def __init__(self, key, options, seed, chance):
        self.single, self.many, self.random = env(key, **options), batch(key, 2, seed, **options), Random(seed)
        self.single.reset(seed=seed)
        self.seen, self.agents, self._chance = self.many.reset(), self.single.possible_agents, chance
        self._game, given = GAMES[key], {name: value for name, value in options.items() if name != "players"}
        self._options = self._game.read_options(EPISODES[key].with_defaults(given))

    def episodes(self, count=1):
        for _ in range(count * EPISODES_EACH):
            self.room = LocalTable(self._game, self._options, len(self.agents), self._chance)
            yield
            self.single.reset()

    def prompts(self):
        while isinstance(pending := self.room.advance(), Ask):
            if not pending.prompts:
                self.room.apply(self._game.close(self.room.state))
            elif (prompt := pending.prompts[0]).kind in ("go-on", "rebuy"):
                self.room.act(prompt.participant, Answer("go-on" if prompt.kind == "go-on" else "watch"))
            else:
                yield next(each for each in pending.prompts if each.participant == self.many.seats[0])
        self.scores = pending.scores

    def view(self, seat):
        return self._game.view(self.room.state, seat)

    def check(self, seat, expected):
        """It gives the names of that seat's legal actions."""
        seen = self.single.observe(self.agents[seat])
        assert np.abs(seen["observation"] - np.array(expected, np.float32)).max() < 1e-6
        if seen["action_mask"].any():
            assert (self.single.agent_selection, self.many.seats[0]) == (self.agents[seat], seat)
            assert all(np.array_equal(self.seen[name][0], seen[name]) for name in seen)
        return {self.single.action_names[action] for action in np.flatnonzero(seen["action_mask"])}

    def step(self, name):
        action, agent = self.single.action_names.index(name), self.single.agent_selection
        self.single.step(action)
        other = self.random.choice(np.flatnonzero(self.seen["action_mask"][1]))
        self.seen, rewards, over = self.many.step([action, other])
        assert (rewards[0], over[0]) == (pytest.approx(self.single.rewards[agent]), self.single.terminations[agent])
        assert self.many.rewards[0].tolist() == pytest.approx(self.rewards)

    @property
    def rewards(self):
        return [self.single.rewards[agent] for agent in self.agents]


def make_a_play(table, mover):
    ways, views = StepOrders(table.room.state.board), [table.view(seat) for seat in (0, 1)]
    midway = ways.start
    while (choice := ways.choice_at(midway)) is None:
        planes, dice, _ = midway
        steps = {f"{PLACES.get(step.source, step.source)} by {step.die}": to for step, to in ways.steps_from(midway)}
        assert table.check(mover, plain_observations.backgammon(views[mover], (Position(planes), dice))) == set(steps)
        if len(dice) == 1 and table.random.random() < 0.3:
            assert not table.check(1 - mover, plain_observations.backgammon(views[1 - mover]))
            assert table.single.position == position_at(state_seen(views[mover]))
        table.step(name := table.random.choice(sorted(steps)))
        midway = steps[name]
    return choice


@pytest.mark.parametrize(("key", "options"), TABLES)
def test_a_variant_is_played_as_the_room_plays_it(key, options):
    seed = TABLES.index((key, options))
    table = SideBySide(key, options, seed, CompiledChance(seed))
    for _ in table.episodes():
        for prompt in table.prompts():
            seat, choices = prompt.participant, [choice.id for choice in prompt.choices]
            if prompt.kind == "play":
                choice = make_a_play(table, seat)
            else:
                assert table.check(seat, plain_observations.backgammon(table.view(seat))) == set(choices)
                assert table.single.position == position_at(state_seen(table.view(seat)))
                table.step(choice := table.random.choices(choices, [3 if c == "roll" else 1 for c in choices])[0])
            table.room.act(seat, Answer(choice))
        for seat in (0, 1):
            assert not table.check(seat, plain_observations.backgammon(table.view(seat)))
        lead = table.scores[0] - table.scores[1]
        assert table.rewards == ([np.sign(lead), -np.sign(lead)] if "length" in options else list(table.scores))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"deals": 6, "scoring": "standard"},
        {"target": 10, "farmers_hand": True, "defend_alone": True, "stick_the_dealer": True, "canadian_loner": True},
    ],
)
def test_euchre_is_played_as_the_room_plays_it(options):
    table = SideBySide("euchre", options, 1, CompiledChance(1))
    for _ in table.episodes():
        for prompt in table.prompts():
            choices = [choice.id for choice in prompt.choices]
            for seat in range(4):
                legal = table.check(seat, plain_observations.euchre(table.view(seat)))
                assert legal == set(choices if seat == prompt.participant else ())
            choice = "pass" if "pass" in choices and table.random.random() < 0.7 else table.random.choice(choices)
            table.step(choice)
            table.room.act(prompt.participant, Answer(choice))
        assert not table.check(0, plain_observations.euchre(table.view(0)))
        lead = table.scores[0] - table.scores[1]
        reward = np.sign(lead) if "target" in options else lead
        assert table.rewards == [reward, -reward] * 2


@pytest.mark.parametrize(
    ("key", "options", "count"),
    [
        ("holdem", {"players": 6, "rounds": 6, "ante": 10}, 1),
        ("omaha-hi-lo", {"players": 4, "rounds": 3, "betting": "limit"}, 1),
        ("omaha", {"players": 3, "format": "sit-and-go"}, 1),
        # With short stacks the same lines recur with other cards, and the dealer is no longer asked.
        ("holdem", {"least_buy_in": 4, "most_buy_in": 4}, 300),
        ("omaha-hi-lo", {"players": 3, "least_buy_in": 2, "most_buy_in": 2, "ante": 7}, 300),
    ],
)
def test_poker_is_played_as_the_room_plays_it(key, options, count):
    table = SideBySide(key, options, 1, Random(1))
    for _ in table.episodes(count):
        for prompt in table.prompts():
            seat, view = prompt.participant, table.view(prompt.participant)
            other = (seat + 1) % len(table.agents)
            assert not table.check(other, plain_observations.poker(table.view(other)))
            if table.random.random() < 0.1:
                assert table.single.render() == SCREENS["poker"].draw(view, table.agents)
            table.step(name := table.random.choice(sorted(table.check(seat, plain_observations.poker(view)))))
            table.room.act(seat, poker_answer(name, view, prompt))
        assert not table.check(0, plain_observations.poker(table.view(0)))
        unit = view.options.entry if view.options.tournament else view.options.big_blind
        assert table.rewards == [score / unit for score in table.scores]


def poker_answer(name, view, prompt):
    if not name.startswith("raise"):
        return Answer(next(each.id for each in prompt.choices if each.id in name.split("-")))
    bet = next(each for each in prompt.choices if each.min is not None)
    totals = {"least": bet.min, "half-pot": view.sizes.half_pot, "pot": view.sizes.pot, "most": bet.max}
    return Answer(bet.id, totals[name.removeprefix("raise-")])
