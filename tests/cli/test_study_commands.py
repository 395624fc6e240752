import json
import subprocess
import sys

import pytest

from backroom.study.backgammon.formats.files import load_match
from tests.study.backgammon.matches import story
from tests.study.backgammon.samples import SAVED_POSITION, TRANSCRIPT


@pytest.fixture
def run(tmp_path):
    (tmp_path / "night.mat").write_text(TRANSCRIPT)

    def backroom(*arguments):
        command = [sys.executable, "-m", "backroom", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)

    return backroom


def test_one_bad_file_does_not_stop_the_rest(run, tmp_path):
    (tmp_path / "bad.mat").write_text(TRANSCRIPT.replace("65:", "75:"))
    (tmp_path / "none.mat").symlink_to("none.mat")
    done = run("analyse", "bad.mat", "none.mat", *["night.mat"] * 6, "--json", "--plies", "0", "--html", "pages")
    bad, missing, *good = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert (bad["file"], bad["error"][:7], list(missing)) == ("bad.mat", "Line 8:", ["file", "error"])
    assert [good[0][key] for key in ("file", "length", "games", "rolls", "warnings")] == ["night.mat", 3, 2, 7, []]
    assert {"name", "score", "decisions", "pr", "luck"} <= good[0]["players"][0].keys()
    assert all(each["players"] == good[0]["players"] for each in good)
    assert len(list((tmp_path / "pages").iterdir())) == 6


def test_the_summary_names_the_worst_mistakes(run):
    done = run("analyse", "night.mat")
    assert done.returncode == 0
    assert done.stdout.startswith("night.mat: match to 3, 2 games, 7 rolls\n")
    assert "Game 1, Ann, cube: pass; best is no double, take" in done.stdout


def test_a_position_file_opens_in_hint_and_analyse_says_what_it_is(run, tmp_path):
    (tmp_path / "race.sgf").write_text(SAVED_POSITION)
    by_id = run("hint", "XGID=-A---B-------------b--a---:1:1:1:00:3:1:0:7:10", "--json")
    assert json.loads(run("hint", "race.sgf", "--json").stdout) == json.loads(by_id.stdout)
    assert "Match to 7: on roll 3, opponent 1.\nThe cube is on 2, with the player" in run("hint", "race.sgf").stdout
    assert "This is a position" in run("analyse", "race.sgf").stderr


def test_convert_goes_by_the_extension(run, tmp_path):
    assert run("convert", "night.mat", "night.SGF").returncode == 0
    assert (tmp_path / "night.SGF").read_text().startswith("(;FF[4]GM[6]")
    assert story(load_match(tmp_path / "night.SGF")) == story(load_match(tmp_path / "night.mat"))


@pytest.mark.parametrize(("target", "cause"), [("night.xg", "not as .xg"), ("night.mat", "the file being read")])
def test_convert_refuses_in_one_line_and_writes_nothing(run, tmp_path, target, cause):
    done = run("convert", "night.mat", target)
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == [TRANSCRIPT]
