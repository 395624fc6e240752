from random import Random

import pytest

from backroom.bots.duel import duel
from backroom.bots.poker.levels import LEVELS
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Answer, Ask
from backroom.games.registry import GAMES
from backroom.study.poker.phh import CODES
from tests.games.poker.scene import Scene

DEEP = 10_000


def answers(scene, tries=30):
    view, prompt = scene.view(scene.turn), scene.prompts[0]
    return [LEVELS["expert"](view, prompt, Random(seed)) for seed in range(tries)]


def choices(scene):
    return {answer.choice for answer in answers(scene)}


def to_the_river(hands, board):
    return Scene(DEEP, DEEP).deal(hands, board).play(300, "call", *["check"] * 4)


@pytest.mark.parametrize(("game", "betting"), CODES.values())
def test_every_level_plays_every_kind_within_the_rules(game, betting):
    game, random, bots = GAMES[game], Random(betting), list(LEVELS.values())
    options = game.read_options({"betting": betting, "rounds": 4, "least_buy_in": 8, "most_buy_in": 8})
    table = LocalTable(game, options, random.choice([3, 6, 9]), random)
    while isinstance(pending := table.advance(), Ask):
        prompt = pending.prompts[0]
        table.act(
            prompt.participant,
            bots[prompt.participant % len(bots)](game.view(table.state, prompt.participant), prompt, random),
        )
    assert sum(pending.scores) == 0 < max(pending.scores)


@pytest.mark.parametrize(
    "own", [{"straddle": True, "run_twice": True}, {"format": "sit-and-go", "starting_stack": 5, "rebuys": 1}]
)
def test_every_level_answers_all_that_a_home_game_asks(own):
    game, random, bots, asked = GAMES["holdem"], Random(1), list(LEVELS.values()), set()
    short = {"rounds": 12, "least_buy_in": 5, "most_buy_in": 5}
    table = LocalTable(game, game.read_options({**short, **own, "dealers_choice": True}), 5, random)
    for participant in range(5 if "straddle" in own else 0):
        table.act(participant, Answer("straddle"))
    while isinstance(pending := table.advance(), Ask):
        prompt = pending.prompts[0]
        answer = bots[prompt.participant % len(bots)](game.view(table.state, prompt.participant), prompt, random)
        table.act(prompt.participant, answer)
        asked.add(answer.choice)
    assert sum(pending.scores) == 0
    assert ("twice" if "run_twice" in own else "rebuy") in asked
    assert len(asked & GAMES.keys()) > 1


def test_position_decides_a_middling_hand():
    assert choices(Scene(*[DEEP] * 9).deal("||| Kd9c")) == {"fold"}
    assert choices(Scene(*[DEEP] * 9).deal("Kd9c").play(*["fold"] * 6)) == {"raise"}


def test_a_short_stack_moves_all_in():
    assert set(answers(Scene(800, DEEP).deal("AsJd"))) == {Answer("raise", 800)}


def test_pot_odds_decide_a_call():
    def facing(bet):
        return choices(to_the_river("6s6d", "Kc Td 4h 9s 2c").play(bet))

    assert "fold" not in facing(100)
    assert "call" not in facing(5000)


def test_it_bets_its_best_hands_in_several_sizes_and_sometimes_its_worst():
    best = answers(to_the_river("| QsJs", "Kc Td 4h 9s 2c"))
    assert {answer.choice for answer in best} == {"raise"}
    assert len({answer.amount for answer in best}) > 2
    assert choices(to_the_river("5s3d", "Kc Td 4h 9s 2c").play("check")) == {"check", "raise"}


def test_a_broke_bot_buys_in_again():
    assert answers(Scene(2000, DEEP).deal("KsKh | AsAh").play(2000, "call"), 1) == [Answer("rebuy", DEEP)]


def test_the_expert_beats_a_player_who_always_calls():
    def always_call(view, prompt, random):
        return Answer("call" if view.to_call else "check")

    result = duel(GAMES["holdem"], LEVELS["expert"], always_call, 200, options={"betting": "limit"})
    assert result.mean > 2 * result.se
