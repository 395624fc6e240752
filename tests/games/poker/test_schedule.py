from random import Random

import pytest

from backroom.core.errors import BadInput
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Answer
from backroom.games.poker import events
from backroom.games.poker.schedule import Level, read_schedule
from backroom.games.registry import GAMES
from tests.games.poker.scene import Scene

SCHEDULE = "1/2 10m, 2/4 ante 0.50, break 5m, 5/10"


def timed(players=3, **options):
    return Scene(*[1000] * players, format="sit-and-go", schedule=SCHEDULE, **options)


def test_a_schedule_is_read_as_hosts_write_it():
    text = "Level 1: 0.5/1 15 min\n25 / 50 / 5 90s; BREAK for 1.5h,500/1,000,1,000/2,000 ante 1,000 20,"
    assert read_schedule(text) == (
        Level(50, 100, 0, 900),
        Level(2500, 5000, 500, 90, break_after=5400),
        Level(50_000, 100_000, 0, 90),
        Level(100_000, 200_000, 100_000, 1200),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1/2 10m, 2-4 10m", "level 2 will not do. Write it in figures.* '2-4 10m'"),
        ("1/2, 2/4", "level 1 .* how long"),
        ("1/2 10m, break 5m, 4/2", "level 2 will not do. The small blind"),
        ("5/10 10m, 2/4", "level 2 .* below the 10.00"),
        ("1/2 0m, 2/4", "level 1 .* from a second"),
        ("1/2 25h, 2/4", "level 1 .* 24 hours"),
        ("1/2.005 5m", "level 1 .* amount of chips"),
        ("1/2000000 5m", "level 1 .* at most 1,000,000"),
        ("break 5m, 1/2", "the first break .* between two levels"),
        ("1/2 5m, break 5m", "the break after level 1 .* between two levels"),
        ("1/2 5m, break 5m, break 1m, 2/4", "the break after level 1 .* between two levels"),
        ("1/2 5m, break, 2/4", "the break after level 1 .* how long"),
        ("1/2 5m," * 61, "level 61 .* 60 levels"),
        ("1/2 5m," * 999, "length <= 4000"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_schedule_names_the_part_at_fault(text, cause):
    with pytest.raises(BadInput, match=cause):
        GAMES["holdem"].read_options({"format": "sit-and-go", "schedule": text})


def test_a_level_that_begins_in_mid_hand_holds_from_the_next():
    scene = timed(starting_stack=50).deal().time_is_up()
    view = scene.view()
    assert (view.terms.big_blind, view.tournament.level, view.deal.at(0).began) == (200, 2, 10_000)
    start = scene.fold_round().deal().told(events.HandStarted)[-1]
    assert (start.level, start.terms.big_blind, start.terms.ante) == (2, 400, 50)


def test_a_break_waits_for_the_hand_and_then_takes_its_whole_time():
    scene = timed().deal().time_is_up().time_is_up()
    assert scene.timer is None
    scene.fold_round()
    assert (scene.timer.id, scene.timer.seconds, scene.choices["go-on"].label) == ("break-2", 300, "Ready to play on")
    scene.do(0, "go-on").do(1, "go-on").time_is_up()
    assert ([each.participant for each in scene.prompts], scene.timer) == ([2], None)
    assert scene.deal().view().terms.big_blind == 1000


def test_a_break_ends_early_only_when_everybody_is_ready_even_one_who_is_away():
    scene = timed().deal().time_is_up().fold_round().do(0, "go-on").apply([events.SatOut(2)]).time_is_up()
    assert scene.do(0, "go-on").do(1, "go-on").view().tournament.in_break == "on"
    assert scene.do(2, "go-on").view().tournament.level == 3


def test_a_table_in_memory_keeps_the_time_that_it_is_given():
    game, now = GAMES["holdem"], 0
    options = game.read_options({"format": "sit-and-go", "schedule": "1/2 10m, 2/4, 3/6, 4/8"})
    table = LocalTable(game, options, 2, Random(0), lambda: now)
    table.act(table.advance().prompts[0].participant, Answer("fold"))
    now = 1799
    table.advance()
    assert game.view(table.state, 0).terms.big_blind == 600
