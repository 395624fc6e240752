from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from backroom.bots.bot import random_bot
from backroom.bots.poker.levels import LEVELS
from backroom.bots.poker.master import Judgement, solved_ranges
from backroom.bots.poker.rewind import as_posted, since_posted
from backroom.bots.registry import hurried_bot, levels
from backroom.core.prompts import Answer
from backroom.engine.poker.holdings import number_of
from backroom.engine.poker.solver.betting_tree import CALL, FOLD, Solution
from backroom.games.cards import STANDARD_DECK, read_cards
from backroom.games.poker.betting import to_act
from backroom.games.poker.starting_hands import HANDS
from backroom.study.poker.phh import CODES
from tests.bots.poker.solving import by_move, forget_solutions
from tests.games.poker.scene import Scene

DEEP = 10_000


def mixture(scene, hand=None):
    view = scene.view(scene.turn)
    prizes = view.tournament.prizes if view.tournament else ()
    return Judgement(view.deal, view.seat, hand or view.hand, prizes, seed=0).mixture()


def test_it_is_the_last_level_of_every_poker_game():
    assert {levels(game)[-1] for game in ("holdem", "omaha", "omaha-hi-lo")} == {"master"}


def test_at_ten_big_blinds_it_shoves_and_calls_with_the_published_ranges():
    def share(scene, choice):
        view, prompt = scene.view(scene.turn), scene.prompts[0]
        shown = [replace(view, hand=hand) for hand in HANDS]
        return np.mean([LEVELS["master"](each, prompt, Random(n)).choice == choice for n, each in enumerate(shown)])

    assert set(mixture(Scene(1000, 1000).deal())) == {FOLD, 1000}
    assert share(Scene(1000, 1000).deal(), "raise") == pytest.approx(0.583, abs=0.01)
    assert share(Scene(1000, 1000).deal().play(1000), "call") == pytest.approx(0.374, abs=0.01)


def test_it_opens_wider_nearer_the_button_and_with_antes():
    def opened(folds, **options):
        return 1 - by_move(Scene(*[DEEP] * 6, **options).deal().play(*["fold"] * folds))[FOLD].mean()

    shares = [opened(folds) for folds in range(5)]
    assert shares == sorted(shares)
    assert 0.12 < shares[0] < 0.2 < 0.35 < shares[3] < 0.5
    assert opened(0, ante=15) > shares[0] + 0.03


def test_on_the_bubble_it_folds_what_chips_alone_would_call_with():
    scene = Scene(100, 6000, 1000, 3000).deal().play("fold", "fold", 6000)
    for_chips, for_prizes = by_move(scene)[CALL], by_move(scene, (50, 30, 20))[CALL]
    assert for_prizes.mean() < 0.08 < 0.3 < for_chips.mean()
    assert [for_prizes[number_of(read_cards(hand))] for hand in ("AsAh", "AsJd")] == [1, 0]


def test_a_sit_and_go_gives_it_the_prizes():
    def with_a_weak_ace(prizes):
        scene = Scene(*[1000] * 3, format="sit-and-go", starting_stack=10, prizes=prizes).deal("|| As3d")
        scene.play("fold", 1000)
        return LEVELS["master"](scene.view(2), scene.prompts[0], Random(0)).choice

    assert [with_a_weak_ace("winner-takes-all"), with_a_weak_ace("top-two")] == ["call", "fold"]


def on_the_river(hands, board="Kc Td 4h 9s 2c", **options):
    return Scene(DEEP, DEEP, **options).deal(hands, board).play(200, "call", *["check"] * 4)


def test_the_larger_the_bet_the_less_of_its_range_it_keeps():
    def kept(bet):
        scene = on_the_river("").play(bet)
        ranges = solved_ranges(scene.state.deal, scene.turn)
        return 1 - ranges.decision().frequencies()[0] @ ranges.range_of(scene.turn)

    for bet in (100, 400, 1200):
        assert kept(bet) == pytest.approx(400 / (400 + bet), abs=0.15)


def test_it_never_folds_the_best_hand_or_calls_with_the_worst():
    assert not mixture(on_the_river("QsJs").play(9800))[FOLD]
    assert not mixture(on_the_river("5s3d").play(300))[CALL]


@pytest.mark.parametrize("bet", [150, 400])
def test_in_omaha_it_defends_as_often_as_the_size_demands(bet):
    random, board = Random(bet), "Kc Td 4h"
    scene = Scene(DEEP, DEEP, game="omaha", betting="pot-limit").deal(board=f"{board} 9s 2c").play(200, "call", bet)
    stock = [card for card in STANDARD_DECK.cards if card not in board]
    folds = np.mean([mixture(scene, random.sample(stock, 4)).get(FOLD, 0) for _ in range(150)])
    assert bet / (400 + bet) - 0.25 < folds < bet / (400 + bet) + 0.08


def test_a_seed_repeats_whatever_has_been_solved_before():
    scene = on_the_river("Kh7h").play(230)
    first = mixture(scene)
    forget_solutions()
    assert mixture(scene) == first


def test_a_war_of_small_raises_costs_a_bounded_number_of_solutions(monkeypatch):
    solutions, solve = [], Solution.__init__
    monkeypatch.setattr(Solution, "__init__", lambda *given: solutions.append(solve(*given)))
    scene = Scene(100_000, 100_000, most_buy_in=1000).deal("AsAh | KsKh")
    for _ in range(3):
        for _ in range(40):
            scene.play(scene.span[0])
        scene.play("call")
    forget_solutions()
    assert sum(mixture(scene).values()) == pytest.approx(1)
    assert len(solutions) <= 20


@pytest.mark.parametrize(("game", "betting"), CODES.values())
def test_it_answers_within_the_rules_among_players_who_do_anything(game, betting):
    random = Random(f"{game} {betting}")
    for _ in range(6 if game == "holdem" else 3):
        players = random.choice([2, 3, 5, 9])
        stacks = [random.choice([30, 150, 700, 2500, 9000]) + random.randrange(60) for _ in range(players)]
        scene = Scene(*stacks, game=game, betting=betting, straddle=True, ante=random.choice([0, 40]))
        for participant in range(len(stacks)) if random.random() < 0.5 else ():
            scene.do(participant, "straddle")
        start = scene.deal(board=" ".join(random.sample(STANDARD_DECK.cards, 5))).state.deal
        while deal := scene.state.running:
            assert turn_of(start.after(since_posted(start, deal))) == turn_of(deal)
            assert turn_of(as_posted(deal)) == turn_of(start)
            bot = random.choice([LEVELS["master"], LEVELS["master"], hurried_bot(game, "master", 1), random_bot, calls])
            answer = bot(scene.view(scene.turn), scene.prompts[0], random)
            scene.do(scene.turn, answer.choice, answer.amount)


def calls(view, prompt, random):
    return Answer("call" if view.to_call else "check")


def turn_of(deal):
    """All that bears on the betting."""
    stacks = [(each.stack, each.bet) for each in deal.entrants]
    return stacks, deal.pot, deal.price, deal.least_raise, deal.full_bets, to_act(deal).seat
