import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing
from xml.etree import ElementTree

from backroom.engine.backgammon.answers import Chances
from backroom.games.backgammon.plays import Stage
from backroom.study.backgammon.advice import Analysis, Candidate
from backroom.study.backgammon.learn.anki import anki_package
from backroom.study.backgammon.learn.decision import MONEY_TERMS, Decision
from backroom.study.backgammon.learn.decision_exercises import verdict_on
from backroom.study.backgammon.learn.flashcard import Flashcard
from tests.people import mischief

START = "24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5"
OPENING = Decision("play", START, MONEY_TERMS, Stage.thrown(3, 1))


def test_a_deck_has_its_diagrams_and_its_notes_stay_text():
    note = mischief("A1") + "[sound:x.mp3]"
    cards = [
        Flashcard("one", OPENING, None, None, note, ("late night",)),
        Flashcard("two", Decision("take", "5 2 | 1", MONEY_TERMS), None, None, "", ()),
    ]
    package = zipfile.ZipFile(io.BytesIO(anki_package("Mine", cards)))
    with closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(package.read("collection.anki2"))
        (fields, tags), (cube_fields, _) = collection.execute("SELECT flds, tags FROM notes ORDER BY id")
    assert ("Best: 8/5 6/5" in fields, "Take or pass?" in cube_fields, tags.split()) == (True, True, ["late-night"])
    assert not re.search(r"<|\[sound", fields.split("\x1f")[-1])
    media = {name: number for number, name in json.loads(package.read("media")).items()}
    assert set(re.findall(r'<img src="(.+?)">', fields + cube_fields)) == media.keys()
    question, answer = (
        ElementTree.fromstring(package.read(media[f"backroom-one-{side}.svg"])) for side in ("question", "answer")
    )
    assert len(answer) == len(question) + 2  # an arrow for each step


def test_a_card_is_marked_by_what_its_review_has_found():
    even = Chances(0.5, 0, 0, 0, 0)
    split = Candidate("24/23 13/10", ((24, 23), (13, 10)), "24 23 13x4 10 8x3 6x5 | 24x2 13x5 8x3 6x5", 0.3, even, 2)
    point = Candidate("8/5 6/5", ((8, 5), (6, 5)), "24x2 13x5 8x2 6x4 5x2 | 24x2 13x5 8x3 6x5", 0.1, even, 2)
    rights = [verdict_on(OPENING, play, Analysis((split, point))).right for play in ("13/10 24/23", "8/5 6/5", "6/2")]
    assert rights == [True, False, False]
