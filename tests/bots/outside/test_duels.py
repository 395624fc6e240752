import json
import shlex
from contextlib import closing
from random import Random

import pytest
from typer.testing import CliRunner

import backroom
from backroom.bots.outside import program
from backroom.bots.outside.commands import command_for
from backroom.bots.outside.protocol_bot import ProtocolBot
from backroom.bots.registry import bot_for, bots_of
from backroom.cli import app
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Ask
from backroom.games.registry import GAMES
from tests.bots.outside.engines import OURS, FaultyEngine


@pytest.fixture(scope="module")
def through_the_protocol():
    with closing(ProtocolBot("ours", shlex.split(OURS), plies=0)) as bot:
        yield bot


@pytest.fixture
def gnubg():
    try:
        command_for("gnubg")
    except backroom.BadInput as error:
        pytest.skip(str(error))


def prompts_of(key, options, players=2):
    """Every prompt of a table that beginners play, who double and take loosely."""
    game, whims = GAMES[key], Random(1)
    table = LocalTable(game, game.read_options(options), players, Random(2))
    while isinstance(pending := table.advance(), Ask):
        prompt = pending.prompts[0]
        view = game.view(table.state, prompt.participant)
        yield table, view, prompt
        table.act(prompt.participant, bot_for(key, "beginner")(view, prompt, whims))


@pytest.mark.parametrize(
    ("key", "options", "players"),
    [
        ("standard", {"length": 3}, 2),
        ("standard", {"rounds": 4, "preset": "online", "jacoby": True}, 2),
        ("acey-deucey", {"rounds": 1, "per_man": True, "bar_first": True}, 2),
        ("european", {"rounds": 1, "max_doublings": 2}, 2),
        ("russian", {"rounds": 1}, 2),
        ("gioul", {"rounds": 1}, 2),
        ("plakoto", {"rounds": 1}, 2),
        ("chouette", {"rounds": 2}, 3),
    ],
)
def test_the_protocol_carries_all_that_a_decision_depends_on(through_the_protocol, key, options, players):
    expert = bot_for(key, "expert")
    for _, view, prompt in prompts_of(key, options, players):
        assert through_the_protocol(view, prompt, Random(0)) == expert(view, prompt, Random(0))


@pytest.mark.parametrize("options", [{"length": 3}, {"rounds": 1}])
def test_luck_comes_to_nothing_over_all_throws(options):
    luck_of, throws = bots_of("standard").duel_round(GAMES["standard"]).luck, []
    for table, _, prompt in prompts_of("standard", options):
        if prompt.kind == "cube" and len(throws) < 5:
            throws.append([luck_of(table, (one, other)) for one in range(1, 7) for other in range(1, 7)])
    assert [sum(lucks) for lucks in throws] == pytest.approx([0] * 5, abs=1e-4)
    assert all(max(lucks) > 0.01 for lucks in throws)


@pytest.mark.parametrize("match", [0, 3])
def test_taking_the_luck_out_narrows_the_error(match):
    kept, taken = (
        backroom.duel("hypergammon", "expert", "casual", 60, match=match, keep_luck=k) for k in (True, False)
    )
    assert taken.se < kept.se / 2
    assert taken.mean > 2 * taken.se


def test_gnubg_plays_money_games_and_matches(gnubg):
    for_money = backroom.duel("standard", "gnubg", "beginner", 4, plies=0, cube=True, beaver=True, jacoby=True)
    assert for_money.mean > 0.2
    assert backroom.duel("nackgammon", "gnubg", "beginner", 4, plies=0, match=2).mean > 0.1
    with pytest.raises(backroom.BadInput, match="plays only standard"):
        backroom.duel("fevga", "gnubg", "expert", 2)


class Engine:
    def __call__(self, position):
        return backroom.hint(position, plies=0)[0]

    def double(self, position):
        return backroom.cube_action(position, plies=0).double

    def take(self, position):
        return backroom.cube_action(position, plies=0).accept


def test_a_function_that_asks_the_engine_is_its_equal():
    assert backroom.duel("hypergammon", Engine(), "expert", 8, match=3) == backroom.DuelResult(8, 0, 0)


def test_a_functions_cube_actions_are_its_own():
    dropper = Engine()
    dropper.take = lambda position: False
    doubler = Engine()
    doubler.double = lambda position: True
    assert backroom.duel("standard", doubler, dropper, 4, cube=True, keep_luck=True).mean == 1


def test_a_function_plays_cards_from_a_file(tmp_path):
    (tmp_path / "first.py").write_text("def choose(view, choices):\n    assert view['hand']\n    return choices[-1]\n")
    words = ["duel", "euchre", "club", f"{tmp_path}/first.py:choose", "--games", "4", "--match", "3", "--json"]
    assert json.loads(CliRunner().invoke(app, words, catch_exceptions=False).stdout)["mean"] > 0


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("die", "stopped without answering"),
        ("hang", "no answer within"),
        ('{"error": "no idea"}', "refused: 'no idea'"),
        ('{"plays": [{"play": "24/1"}]}', "not a legal play"),
        ('{"plays": [{"after": "6 | 6"}]}', "No legal play leads there"),
        ('{"plays": []}', "lists no play"),
        ('{"plays": 3', "answered '{\"plays\": 3'"),
    ],
)
def test_a_faulty_program_stops_a_duel_with_the_cause_and_the_request(tmp_path, monkeypatch, fault, cause):
    engine = FaultyEngine(tmp_path, fault)
    if fault == "hang":
        monkeypatch.setattr(program, "ANSWER_SECONDS", 2)
    with pytest.raises(backroom.BadInput, match=cause) as error:
        backroom.duel("standard", engine.command, "random", 1)
    assert '{"op":"hint","position":"24x2' in str(error.value)
    if fault == "hang":
        engine.assert_hung_ones_end()


@pytest.mark.parametrize(
    ("game", "player", "more", "cause"),
    [
        ("standard", "expret", {}, "no level 'expret'.*gnubg"),
        ("euchre", "gnubg", {}, "no level 'gnubg'"),
        ("standard", "'open", {}, "no closing quotation"),
        ("standard", "nowhere.py:choose", {}, "cannot be loaded"),
        ("standard", "math:pi", {}, "not a function"),
        ("standard", 3, {}, "a level, a command line or a function"),
        ("standard", lambda position: "24/1", {}, "answered '24/1' in Position"),
        ("standard", lambda position: None, {}, "answered None"),
        ("standard", OURS, {"plies": 9}, "0 to 4 plies"),
        ("holdem", "club", {"match": 3}, "not played in matches"),
        ("standard", "club", {"match": 99}, "25"),
        ("standard", "club", {"match": -1}, "length"),
    ],
)
def test_a_bad_player_or_plan_is_named(game, player, more, cause):
    with pytest.raises(backroom.BadInput, match=cause):
        backroom.duel(game, player, "random", 2, **more)
