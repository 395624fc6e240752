import json
import os
import re

import pytest
from typer.testing import CliRunner

from backroom.cli import app
from backroom.core.errors import BadInput
from tests.study.poker.test_phh_replay import phh


def backroom(*arguments, typed=""):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)


def test_replay_answers_for_each_hand_and_goes_on_past_a_bad_one(tmp_path):
    many, one, absent = (tmp_path / name for name in ("many.phhs", "one.phh", "absent.phh"))
    many.write_text(f"[1]\n{phh(variant='F7S')}\n[2]\n{phh(_rake=0.5)}")
    one.write_text(phh())
    run = backroom("poker", "replay", many, absent, one, "--json")
    stud, raked, missing, plain = map(json.loads, run.stdout.splitlines())
    assert run.exit_code == 1
    assert "seven-card stud" in stud["error"]
    assert raked == {"file": str(many), "hand": "2", "finishing_stacks": [199.5, 0, 100]}
    assert "cannot be opened" in missing["error"]
    assert plain == {"file": str(one), "finishing_stacks": [200, 0, 100]}


def test_replay_says_when_the_file_records_other_stacks(tmp_path):
    (path := tmp_path / "one.phh").write_text(phh(finishing_stacks=[0, 200, 100]))
    assert backroom("poker", "replay", path).stdout == f"{path}: 200, 0, 100 (the file records other stacks)\n"


def test_replay_marks_an_unfinished_hand_and_passes_on_warnings(tmp_path):
    (path := tmp_path / "one.phh").write_text(phh(["p3 cbr 8"], variant="PT"))
    assert backroom("poker", "replay", path).stdout.startswith(f"{path}: 99, 98, 92 (unfinished)\n  Warning: Action 1")
    run = backroom("poker", "replay", path, "--json")
    answer = json.loads(run.stdout)
    assert (run.exit_code, answer["unfinished"], len(answer["warnings"])) == (0, True, 1)


def test_equity_tells_the_game_by_the_hands():
    shown = backroom("poker", "equity", "AsAh2c3c", "KsKhQdJd", "--board", "2d 7h 9s 10c").stdout
    assert re.search(r"As Ah 2c 3c +\d\d\.\d\d%", shown)
    assert shown.endswith("Exact; boards: 40.\n")


def test_equity_takes_ranges_and_names_the_hand_that_is_at_fault():
    shown = backroom("poker", "equity", "AhKh,AsKs", "QQ+,AKo", "--board", "Qh 7h 2d").stdout
    assert re.search(r"\nAhKh, AsKs +\d\d\.\d\d%.*\nQQ\+, AKo +\d\d\.\d\d%.*\nExact; boards: 990", shown)
    with pytest.raises(BadInput, match="Hand 2: 'A5s-K2s' cannot be part"):
        backroom("poker", "equity", "AhKh", "22+,A5s-K2s")


def test_a_game_is_played_in_the_words_of_the_table():
    typed = "raise 1.01\nraise to 2.50\n" + "c\n1\n" * 30
    shown = backroom("play", "holdem", "--seed", 1, "-o", "rounds=2", typed=typed).stdout
    assert "Raise (add an amount, 2.00 to 100.00)" in shown
    assert "You raised to 2.50." in shown
    assert "Final score: You " in shown


def test_a_home_game_is_played_in_the_terminal():
    options = ("format=sit-and-go", "schedule=1/2 10m, 2/4", "starting_stack=2", "rebuys=1", "dealers_choice=true")
    typed = "all in\nomaha\nrebuy\n1\n" * 40
    shown = backroom("play", "holdem", "--seed", 1, *(f"--option={each}" for each in options), typed=typed).stdout
    for words in (
        "Hand 1. Texas hold'em. Blinds 1.00/2.00.",
        " chose ",
        "rebought, for a stack of 4.00",
        "Final score",
    ):
        assert words in shown


def test_a_duel_counts_big_blinds_a_hand():
    assert "big blinds a hand, over 10." in backroom("duel", "omaha", "club", "random", "--games", 10).stdout


def test_the_bots_stop_when_the_player_leaves():
    shown = backroom("play", "holdem", "--seed", 1, "--players", 3, typed="leave\n").stdout
    assert "Final score: You 0.00, Bot 1 " in shown


def test_review_loses_no_name_to_an_encoding_and_writes_a_large_bet_in_full(tmp_path):
    actions, path = ["d dh p3 AsAh", "p3 cbr 2400", "p1 f", "p2 f"], tmp_path / os.fsdecode(b"caf\xe9.phh")
    path.write_text(phh(actions, players=["Ann", "Ben", "José"], starting_stacks=[2400] * 3), encoding="utf-8")
    found = json.loads(CliRunner(charset="ascii").invoke(app, ["poker", "review", str(path), "--json"]).stdout_bytes)
    assert (found["player"], found["hands"][0]["source"][-8:]) == ("José", "caf?.phh")
    assert "raise to 1,200" in backroom("poker", "review", path).stdout


def test_review_gives_each_decision_of_one_hand_and_the_mistakes_of_many(tmp_path):
    def folding(cards):
        return phh(actions=[f"d dh p3 {cards}", "p3 f", "p1 f"], players=["Ann", "Ben", "Cy\x1b[2J"])

    (one := tmp_path / "one.phh").write_text(folding("7s2d"))
    (many := tmp_path / "many.phhs").write_text(
        f"[a]\n{folding('7s2d')}\n[b]\n{folding('AsAh')}\n[c]\n{phh(variant='FR')}"
    )
    assert "The master, as solved: fold 100%." in backroom("poker", "review", one).stdout
    run = backroom("poker", "review", many)
    assert re.search(r"\[b\]: As Ah.*\n  Preflop, pot 1.5: fold, costing about [1-9]", run.stdout)
    assert "7s" not in run.stdout
    assert "\x1b" not in run.stdout
    assert "[c]: The hand is of limit razz" in run.stderr
    found = json.loads(backroom("poker", "review", many, "--player", "p3", "--json").stdout)
    assert [hand["decisions"][0]["made"]["frequency"] for hand in found["hands"]] == [1, 0]
