import json
import re

import pytest
from typer.testing import CliRunner

from backroom.cli import app
from backroom.core.errors import BadInput
from backroom.terminal.videopoker import VIDEO_POKER_SCREEN
from tests.games.videopoker.session import GAME, Session


def backroom(*arguments, typed=""):
    return CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False).stdout


def test_return_takes_an_edited_pay_table():
    edited = backroom(
        "videopoker", "return", "jacks-or-better", "--pay", "full-house=8", "--pay", "Flush = 5", "--json"
    )
    assert round(json.loads(edited)["return"], 2) == 97.30
    assert "returns 99.543904%" in backroom("videopoker", "return", "jacks-or-better")


def test_hold_lists_all_holds_best_first_however_the_cards_are_typed():
    holds = json.loads(backroom("videopoker", "hold", "joker-poker", "Jk,10h", "jh", "Q♥KH", "--json"))["holds"]
    assert (len(holds), holds[0]["cards"], holds[0]["value"]) == (32, ["Jk", "Th", "Jh", "Qh", "Kh"], 100)
    assert re.search(
        r" 1\. Ah Kh Qh Jh -- +18\.425532", backroom("videopoker", "hold", "jacks-or-better", "AhKhQhJh9h")
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("hold bonus Ah Ah 2c 3c 4c", "ace of hearts is given twice"),
        ("hold deuces-wild Jk Ah 2c 3c 4c", "no joker"),
        ("hold bonus Ah 2c", "5 cards, not 2"),
        ("return keno", "no machine 'keno'"),
        ("return bonus --pay wild-royal=25", "no pay line 'wild-royal'"),
        ("return bonus --pay flush=5.5", "WHOLE NUMBER"),
        ("return bonus --pay flush=-1", "cannot pay -1"),
        ("return bonus --pay flush=4 --pay flush=5", "given twice"),
        ("return bonus --coins 6", "1 to 5 coins"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(BadInput, match=cause):
        backroom("videopoker", *arguments.split())


def test_a_session_is_played_in_the_terminal():
    shown = backroom("play", "video-poker", "--seed", "1", "-o", "rounds=2", typed="\n\n17\nall\n2\nhint\nnone\n")
    assert re.search(r"Royal flush +250 +500 +750 +1000 +4000", shown)
    assert "Type the cards to hold, or none.\n> The places are 1 to 5." in shown
    assert re.search(r"It was best to hold .+; your hold cost \d\.\d+ coins", shown)
    assert re.search(r"Hint: hold-\w+", shown)
    assert re.search(r"You are \d+ coins? (up|down)", shown)


@pytest.mark.parametrize("text", ["13", "3, 1", "hold 1 3", "hold-13", "10h js", "J♠ Th"])
def test_a_hold_is_read_by_place_or_by_card(text):
    session = Session().deal(1, "Th 2c Js 7d 9h Jd 4s 4c Ac Kc")
    [prompt] = GAME.pending(session.state).prompts
    assert VIDEO_POKER_SCREEN.read(text, session.view, prompt).choice == "hold-13"


def test_a_duel_counts_coins_a_hand():
    result = json.loads(backroom("duel", "video-poker", "expert", "random", "--games", "600", "--json"))
    assert 2 * result["se"] < result["mean"] < 5
