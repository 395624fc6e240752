import json
import re

from typer.testing import CliRunner

from backroom.cli import app
from backroom.terminal.euchre import EUCHRE_SCREEN
from tests.games.euchre.scene import Scene


def backroom(*arguments, typed=""):
    return CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False).stdout


def test_a_game_is_played_to_its_end():
    shown = backroom("play", "euchre", "--level", "club", "--seed", "1", "-o", "target=3", typed="1\n" * 99)
    assert re.search(r"Trump: \w+ \(.+\)\.  Tricks: \d to \d", shown)
    assert re.search(r"(Blue|Red) won the game\.\nFinal score: You \d", shown)


def test_a_card_is_read_however_it_is_typed():
    scene = Scene("Td | | |", "9h").then("order-alone")
    scene.then(scene.choices[0])
    assert EUCHRE_SCREEN.read("10D", scene.view, scene.prompt).choice == "Td"


def test_a_last_deal_that_is_passed_promises_no_other():
    scene = Scene("| | |", "9h", deals=1).then("pass " * 8)
    told = [EUCHRE_SCREEN.narrate(event, scene.game.view(scene.state, 0), "ABCD") for event in scene.events[-2:]]
    assert told == ["All passed twice, so this deal is thrown in.", "The game is drawn."]


def test_a_duel_counts_deals():
    result = json.loads(backroom("duel", "euchre", "club", "random", "--games", "40", "--json"))
    assert result["games"] == 40
    assert 1 < result["mean"] <= 4
