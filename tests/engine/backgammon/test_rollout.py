import pytest

from backroom.engine.backgammon.depth import DEEP, Rollout
from backroom.engine.backgammon.engine import MONEY, Engine
from backroom.engine.backgammon.rollout import BATCH, TrialRunner
from backroom.engine.backgammon.stakes import Stakes
from backroom.games.backgammon.notation import write_play
from backroom.games.backgammon.plays import Stage
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import VARIANTS, Rules

ENGINE, START, CUBELESS = Engine(), Position.start(), Stakes(cubeless=True)
RACE = Position.parse("8 6x2 5x2 3 | 9 6x2 4x2 2")


def test_a_seed_repeats_a_rollout_on_any_number_of_threads():
    one, three, other = (
        Engine(runner=TrialRunner(threads)).cube(RACE, MONEY, Rollout(30, seed=seed))
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    )
    assert one == three != other


@pytest.mark.parametrize("plies", [0, 1, 2])
def test_it_agrees_with_a_search_to_the_end_and_takes_out_most_of_the_luck(plies):
    position, stakes = Position.parse("7 2 | 7 3"), Stakes(away=(3, 4))
    rolled, searched = (
        ENGINE.cube(position, stakes, Rollout(144, plies, stop_early=False)),
        ENGINE.cube(position, stakes, 4),
    )
    held, taken = rolled.samples
    assert rolled.no_double == pytest.approx(searched.no_double, abs=4 * held.error + 1e-3)
    assert rolled.take == pytest.approx(searched.take, abs=4 * taken.error + 1e-3)
    assert held.error < 1 / 3 / 144**0.5  # plain trials would spread by about 1


def test_trials_cut_short_after_one_throw_are_a_search_of_two_plies():
    rolled = ENGINE.evaluate(START, CUBELESS, Rollout(36, truncate=1))
    assert rolled.equity == pytest.approx(ENGINE.evaluate(START, CUBELESS, 2).equity, abs=1e-3)


def test_deeper_trials_make_other_plays():
    shallow, deeper = (ENGINE.evaluate(START, CUBELESS, Rollout(12, plies, truncate=6)) for plies in (0, 1))
    assert 0 < abs(shallow.equity - deeper.equity) < 0.05


@pytest.mark.parametrize(("stop_early", "trials"), [(True, BATCH), (False, BATCH + 6)])
def test_it_stops_as_soon_as_the_choice_is_clear_unless_told_not_to(stop_early, trials):
    rolled = ENGINE.plays(START, Stage.thrown(3, 1), CUBELESS, Rollout(BATCH + 6, truncate=2, stop_early=stop_early))
    assert write_play(rolled[0].play.steps) == "8/5 6/5"
    assert [entry.sample.trials for entry in rolled] == [trials] * 2


def test_deep_rolls_out_the_close_plays_and_the_one_asked_for_and_lists_the_rest():
    stage = Stage.thrown(3, 1)
    searched = ENGINE.plays(START, stage)
    deep = ENGINE.plays(START, stage, MONEY, "deep", also=searched[-1].play.after)
    assert len(deep) == len(searched)
    assert [entry.play for entry in deep if entry.sample] == [searched[0].play, searched[-1].play]
    assert deep[0].sample.trials == DEEP.trials
    assert deep[0].equity - deep[1].equity == pytest.approx(searched[0].equity - searched[1].equity, abs=1e-5)


@pytest.mark.parametrize("key", VARIANTS)
def test_it_plays_every_variant_to_the_end(key):
    engine, stage = Engine(Rules(key)), Stage.thrown(2, 1)
    race = "9 4 2 | 8 5 3" if engine.rules.variant.men == 3 else "9 6x2 4x3 2x4 | 8 5x3 3x3 1x3"
    position = Position.parse(race, engine.rules.variant)
    best, searched = (engine.plays(position, stage, MONEY, depth)[0] for depth in (Rollout(72), 2))
    assert best.equity == pytest.approx(searched.equity, abs=4 * best.sample.error + 0.1)
