import csv
import json
import os
import zipfile

import pytest
from typer.testing import CliRunner

import backroom
from backroom.cli import app
from backroom.core.errors import BadInput
from backroom.study.backgammon.review import many_files
from backroom.study.backgammon.season import kept_reviews
from tests.features.study_room import transcript
from tests.people import mischief
from tests.study.backgammon.samples import COMMENTED


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(kept_reviews, "cache_folder", lambda: tmp_path)
    (tmp_path / "mine/old").mkdir(parents=True)
    files = {"a.mat": transcript(), "old/b.txt": transcript("Cy", "", me="ANNIE"), "index.tsv": "file\tgames"}
    for name, text in files.items():
        (tmp_path / "mine" / name).write_text(text)
    with zipfile.ZipFile("more.zip", "w") as archive:
        archive.writestr("again.mat", transcript())
        archive.writestr("theirs.mat", transcript("Cy", me="Di"))
    return lambda *words: CliRunner().invoke(app, [*words, "--plies", "0"])


def test_the_season_is_the_sum_of_the_single_reviews_and_a_second_run_reviews_nothing(run, monkeypatch):
    singly = [json.loads(line)["players"][0] for line in run("analyse", "mine", "--json").stdout.splitlines()]
    words = "season", "mine", "more.zip", "--player", "Ann", "--player", "annie", "--json"
    done = run(*words)
    report = json.loads(done.stdout)
    assert (done.exit_code, report["matches"], report["decisions"]) == (0, 2, sum(each["decisions"] for each in singly))
    assert (report["pr"], report["luck"]) == pytest.approx((singly[0]["pr"], 2 * singly[0]["luck"]), abs=0.01)
    assert [row["key"] for row in report["by_month"]] == ["", "2031-05"]
    assert (report["cube_errors"][0]["key"], report["cube_errors"][0]["decisions"]) == ("wrong-pass", 2)
    assert (report["repeated"], report["of_others"]) == (["more.zip/again.mat"], ["more.zip/theirs.mat"])

    monkeypatch.setattr(many_files, "review_game", lambda *_, **__: pytest.fail("It was reviewed again."))
    assert run(*words).stdout == done.stdout
    assert run(*words[:-1]).stdout.startswith("Ann, annie: 2 matches, 0 won and 0 lost\n")


def test_a_bad_file_stops_nothing_and_a_wrong_name_is_answered_with_the_right_ones(run):
    done = run("season", "none.mat", "mine", "--player", "Ann", "--json")
    assert (done.exit_code, json.loads(done.stdout)["matches"]) == (1, 1)
    assert "none.mat: The file cannot be opened" in done.stderr
    refusal = run("season", "mine", "--player", "Zed").exception
    assert isinstance(refusal, BadInput)
    assert "the commonest are Ann, Bob" in str(refusal)


def test_a_damaged_kept_review_is_made_again(run, tmp_path):
    first = run("season", "mine", "--player", "Ann", "--json").stdout
    for path in (tmp_path / "reviews").glob("*/*.games"):
        path.write_bytes(b"cut short")
    assert run("season", "mine", "--player", "Ann", "--json", "--csv", "out.csv").stdout == first


def test_the_reviews_of_a_version_that_is_no_longer_used_are_dropped(run, tmp_path):
    for name in ("old", "recent"):
        (tmp_path / "reviews" / name).mkdir(parents=True)
    os.utime(tmp_path / "reviews/old", (0, 0))
    run("season", "mine", "--player", "Ann")
    assert [(tmp_path / "reviews" / name).exists() for name in ("old", "recent")] == [False, True]


def test_the_csv_has_a_row_for_each_decision_and_no_formula(run, tmp_path):
    escaped = mischief("A1").replace("\\", "\\\\").replace("]", "\\]")
    (tmp_path / "@a.sgf").write_text(COMMENTED.replace("Bob", escaped).replace("Make the", "-1+1;=2"))
    report = json.loads(run("season", "@a.sgf", "mine", "--player", "Ann", "--csv", "out.csv", "--json").stdout)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), sum(float(row["loss"]) for row in rows)) == (report["decisions"], pytest.approx(report["loss"]))
    assert [rows[0][name] for name in ("file", "opponent", "comment")] == [
        "'@a.sgf",
        "'" + mischief("A1"),
        "'-1+1;'=2 point [really]",
    ]


def test_the_csv_marks_a_play_or_a_name_that_looks_like_a_date(run, tmp_path):
    (tmp_path / "a.mat").write_text(" 1 point match\n Game 1\n Ann : 0   May 4 : 0\n  1) 32: 13/8      31: 8/5 6/5\n")
    run("season", "a.mat", "--player", "Ann", "--csv", "out.csv")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row[name] for name in ("made", "opponent", "player", "dice")] == ["'13/8", "'May 4", "Ann", "32"]


def test_analyse_writes_its_analysis_beside_an_sgf_and_never_over_it(run, tmp_path):
    (tmp_path / "final.sgf").write_text(COMMENTED)
    assert json.loads(run("analyse", "final.sgf", "--sgf", ".", "--json").stdout)["sgf"] == "final-2.sgf"
    assert (tmp_path / "final.sgf").read_text() == COMMENTED
    assert backroom.read_match("final-2.sgf").games[0].actions[0].comment == "Make the point [really]"
