"""Decisions as an Anki deck: the board and the question on the front, and the answer drawn on the back."""

import hashlib
import io
import itertools
import json
import sqlite3
import time
import zipfile
from collections.abc import Iterable
from contextlib import closing
from html import escape

import genanki

from backroom.study.backgammon.board_svg import board_svg
from backroom.study.backgammon.learn.decision import Decision
from backroom.study.backgammon.learn.decision_exercises import exercise_on, verdict_on
from backroom.study.backgammon.learn.exercise import Arrows, Verdict
from backroom.study.backgammon.learn.flashcard import Flashcard
from backroom.study.backgammon.situation import Situation, owner_seen_by

_FIELDS = ("Question", "Setting", "Board", "Answer", "Played", "Choices", "Why", "Note")
_MODEL = genanki.Model(
    1_873_402_651,  # Anki knows a kind of note by this number, so it never changes
    "Backroom decision",
    [{"name": name} for name in _FIELDS],
    [
        {
            "name": "Decision",
            "qfmt": "<h2>{{Question}}</h2>{{Board}}<p>{{Setting}}</p>",
            "afmt": "<h2>{{Answer}}</h2>{{Played}}<p>{{Setting}}</p>{{Choices}}<p>{{Why}}</p><p><i>{{Note}}</i></p>",
        }
    ],
    ".card { font: 17px/1.4 sans-serif; text-align: center } img { max-width: 100%; height: auto }"
    " table { margin: auto } td { padding: 1px 10px; text-align: right } td:first-child { text-align: left }",
)


def anki_package(name: str, cards: Iterable[Flashcard]) -> bytes:
    """An `.apkg`. genanki fills its database, but would leave a copy among the temporary files if it wrote it too."""
    deck, file = genanki.Deck(int(hashlib.sha256(name.encode()).hexdigest()[:8], 16) + 2, name), io.BytesIO()
    pictures: list[str] = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:

        def picture(card: Flashcard, side: str, steps: Arrows) -> str:
            package.writestr(str(len(pictures)), _board(card.decision, steps))
            pictures.append(f"backroom-{card.id}-{side}.svg")
            return f'<img src="{pictures[-1]}">'

        for card in cards:
            verdict, question = verdict_on(card.decision, None, card.known), exercise_on(card.decision).question
            board = picture(card, "question", ())
            played = picture(card, "answer", verdict.best) if verdict.best else board
            front = [_text(question.ask), _text(question.setting), board]
            back = [_text(verdict.headline), played, _choices(verdict), _text(verdict.why), _text(card.note)]
            tags = ["-".join(tag.split()) for tag in card.tags]
            deck.add_note(genanki.Note(_MODEL, front + back, tags=tags, guid=f"backroom-{card.id}"))
        with closing(sqlite3.connect(":memory:")) as collection:
            now = time.time()
            genanki.Package(deck).write_to_db(collection.cursor(), now, itertools.count(int(1000 * now)))
            collection.commit()
            package.writestr("collection.anki2", collection.serialize())
        package.writestr("media", json.dumps(dict(enumerate(pictures))))
    return file.getvalue()


def _text(words: str) -> str:
    """A field is HTML, in which Anki also acts on square brackets, as in `[sound:…]`, and on `\\(`."""
    return escape(words).replace("[", "&#91;&#8288;").replace("\\", "&#92;&#8288;").replace("\n", "<br>")


def _choices(verdict: Verdict) -> str:
    rows = ("".join(f"<td>{_text(cell)}</td>" for cell in (row.label, row.figure, row.loss)) for row in verdict.lines)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _board(decision: Decision, steps: Arrows) -> str:
    men, cube, variant = decision.men, decision.cube, decision.terms.rules.variant
    return board_svg(
        variant,
        Situation(men, cube=cube.value, owner=owner_seen_by(0, cube)),
        caption="You are White.",
        dice=decision.stage.dice if decision.stage else (),
        has_cube=decision.terms.cube and variant.cube and not decision.crawford,
        steps=steps,
    )
