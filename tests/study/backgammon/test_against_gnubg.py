"""The real GNU Backgammon as referee of IDs and files."""

import os
import re
import shutil
import subprocess
from random import Random

import pytest
from msgspec.structs import replace

from backroom.games.backgammon.position import Position
from backroom.study.backgammon.analysis.questions import Effort, analyse
from backroom.study.backgammon.formats.files import load_match, read_match, write_match
from backroom.study.backgammon.gnu_id import write_gnu_id
from backroom.study.backgammon.notes import Note, with_notes
from backroom.study.backgammon.position_ids import read_situation
from backroom.study.backgammon.review.deeper import question_on, with_answer
from backroom.study.backgammon.review.judge import review_game
from backroom.study.backgammon.review.many_files import Reviewed
from backroom.study.backgammon.situation import Situation
from backroom.study.backgammon.xgid import write_xgid
from tests.study.backgammon.matches import random_match, story
from tests.study.backgammon.samples import TRANSCRIPT

ODDITIES = """\
 7 point match

 Game 1
 Ann : 0                         Bob : 0
  1) 31: 8/5 6/5                 64: 24/18 24/21
  2) 65: 24/13                   21: 13/11 6/5
  3) 42: 8/4 6/3                 11: 8/7(2) 6/5(2)
  4)  Doubles => 2                Takes
  5) 53: ???                      Wins 2 points

 Game 2
 Ann : 0                         Bob : 2
; Set Pos=aBB---C---------------cb-A/-1
  1) 61: bar/24 24/18            52: bar/20 20/18
  2)  Doubles => 4                Drops
      Wins 2 points
"""


def gnubg(*commands):
    program = shutil.which("gnubg", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not program:
        pytest.skip("gnubg is not installed")
    setting_up = ["set confirm new off", "set confirm save off", "set player 0 human", "set automatic game off"]
    script = "\n".join([*setting_up, "set beavers 3", *commands, "quit", "y"])
    return subprocess.run([program, "-tqr"], input=script, capture_output=True, text=True, timeout=120).stdout


def through_gnubg(match, ours, theirs, folder):
    source, target = folder / f"ours{ours}", folder / f"theirs{theirs}"
    source.write_text(write_match(match, ours), encoding="utf-8")
    said = gnubg(
        "set jacoby off",
        f"{'import mat' if ours == '.mat' else 'load match'} {source}",
        f"{'export match mat' if theirs == '.mat' else 'save match'} {target}",
    )
    assert not re.search("WARNING|Unrecognised|Illegal|doesn't follow", said), said
    return load_match(target)


@pytest.mark.parametrize("ours", [".mat", ".sgf"])
@pytest.mark.parametrize("theirs", [".mat", ".sgf"])
@pytest.mark.parametrize("options", [{"length": 5}, {"rounds": 6, "beaver": True}], ids=["match", "beavers"])
def test_gnubg_imports_what_we_write_and_we_read_what_it_writes(ours, theirs, options, tmp_path):
    match = random_match(seed=2, doubling=0.04, **options)
    kinds = {action.kind for game in match.games for action in game.actions}
    assert {"beaver", "take-beaver", "drop-beaver"} <= kinds or any(game.crawford for game in match.games)
    back = through_gnubg(match, ours, theirs, tmp_path)
    assert (back.players, back.length, back.warnings) == (match.players, match.length, ())
    assert story(back) == story(match)


@pytest.mark.parametrize("ours", [".mat", ".sgf"])
@pytest.mark.parametrize("variant", ["nackgammon", "hypergammon", "tabard", "snake"])
def test_gnubg_follows_other_starts(ours, variant, tmp_path):
    match = random_match(variant, seed=1, rounds=2, doubling=0.02)
    assert story(through_gnubg(match, ours, ".sgf", tmp_path)) == story(match)


@pytest.mark.parametrize("ours", [".mat", ".sgf"])
def test_illegal_plays_set_ups_and_resignations_survive(ours, tmp_path):
    match = read_match(ODDITIES.encode())
    assert story(through_gnubg(match, ours, ".sgf", tmp_path)) == story(match)


def test_a_real_match_survives(shared, tmp_path):
    match = load_match(shared / "data/matches/09.mat")
    assert story(through_gnubg(match, ".mat", ".sgf", tmp_path)) == story(match)


def random_situation(random, position):
    length = random.choice([0, 3, 7, 25])
    score = (random.randrange(length), random.randrange(length)) if length else (0, 0)
    crawford = score.count(length - 1) == 1 and random.random() < 0.5
    owner = "centre" if crawford else random.choice(["centre", "mover", "opponent"])
    dice = random.choice([None, tuple(sorted(random.choices(range(1, 7), k=2), reverse=True))])
    cube = 1 if owner == "centre" else 2 ** random.randint(1, 4)
    return Situation(position, dice, cube, owner, length, score, crawford, mover_on_top=random.random() < 0.5)


def ids_shown(output):
    return [f"{men}:{rest}" for men, rest in re.findall(r"MARK.*?Position ID: (\S+)\s+Match ID +: (\S+)", output, re.S)]


def test_ids_agree_on_random_positions():
    random = Random(5)
    actions = [action for game in random_match(seed=2, rounds=2, doubling=0).games for action in game.actions]
    situations = [random_situation(random, Position.parse(action.position)) for action in random.sample(actions, 60)]
    show = ["set prompt MARK", "show board", "set prompt >"]

    by_hand = [command for situation in situations for command in (*set_by_hand(situation), *show)]
    assert [read_situation(text) for text in ids_shown(gnubg("set jacoby off", *by_hand))] == situations

    for command, write in (("set gnubgid", write_gnu_id), ("set xgid", write_xgid)):
        near = [replace(situation, mover_on_top=False) for situation in situations]  # it offers to swap the others
        pasted = [line for situation in near for line in (f"{command} {write(situation)}", *show)]
        assert [read_situation(text) for text in ids_shown(gnubg("set jacoby off", *pasted))] == near


def set_by_hand(situation):
    """With no ID: its simple board is the mover's bar, his points, and the other bar."""
    mover, own, other = int(not situation.mover_on_top), situation.position, situation.position.flipped()
    counts = [own.men(26), *(own.men(point) - other.men(25 - point) for point in range(1, 25)), other.men(26)]
    yield f"new match {situation.length}" if situation.length else "new session"
    yield "new game"
    if situation.length:
        yield f"set score {situation.score[mover]} {situation.score[1 - mover]}"
        if situation.score.count(situation.length - 1) == 1:
            yield f"set crawford {'on' if situation.crawford else 'off'}"
    yield f"set turn {mover}"
    yield f"set board simple {' '.join(map(str, counts))}"
    if situation.owner != "centre":
        yield f"set cube value {situation.cube}"
        yield f"set cube owner {mover if situation.owner == 'mover' else 1 - mover}"
    if situation.dice:
        yield f"set dice {situation.dice[0]} {situation.dice[1]}"


def test_gnubg_shows_our_analysis_and_the_notes(tmp_path):
    match = read_match(TRANSCRIPT.encode())
    first, second = (review_game(game, match.length, 1) for game in match.games)
    for index in (2, len(first.judgements) - 1):  # a play and a pass
        for _ in range(2):
            question = question_on(first, index, Effort(trials=72, truncate=1))
            first = with_answer(first, match.length, index, question, analyse(question))
    noted = with_notes(match, [Note(text="The final"), Note(at=(0, 0), text="Très [bad]", tags=("again",))])
    ours, shown = tmp_path / "ours.sgf", tmp_path / "shown.txt"
    ours.write_text(Reviewed(noted, [first, second]).as_sgf(), encoding="utf-8")
    gnubg(f"load match {ours}", "set output mwc off", "first game", f"export game text {shown}")
    text = shown.read_text(encoding="utf-8")

    for words in ("The final", "Très [bad]", "Tags: again", "Alert: very bad move", "Alert: wrong pass", "144 games"):
        assert words in text
    for found, depth in ((first.judgements[0], "Cubeful 1-ply"), (first.judgements[2], "Rollout")):
        best = found.candidates[0]
        equity = re.search(rf"1\. {depth} +{best.play} +Eq\.: +(\S+)", text)[1]
        assert float(equity) == pytest.approx(best.equity, abs=0.001)
    assert f"Rolled 31 ({first.judgements[0].luck:+.3f})" in text
    cube = first.judgements[-1].cube
    held, taken = (float(re.findall(rf"\d\. {action} +(\S+)", text)[-2]) for action in ("No double", "Double, take"))
    assert (held, taken) == pytest.approx((cube.no_double, cube.take), abs=0.002)
