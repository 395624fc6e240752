"""The first release's reviews join their players' seasons, and its pile of blunders becomes a deck."""

import lzma
import sqlite3
from contextlib import closing

import msgspec
import pytest

from backroom.features.accounts import credentials
from backroom.features.learn.repository import Card
from backroom.runtime.encoding import to_text
from backroom.store import connecting, copying
from backroom.study.backgammon.learn.decision import MONEY_TERMS, Decision
from backroom.study.backgammon.review.decisions import decisions_in
from backroom.study.backgammon.review.findings import GameReview
from tests.features.study_room import bring, quick_jobs, review_all  # noqa: F401
from tests.local_room import open_local_room  # noqa: F401
from tests.releases.visiting import ROOMS


def with_a_pile(backup):
    """Ann has put one of her four blunders right, and the tutor has caught a fifth."""
    backup.write_bytes(lzma.decompress((ROOMS / "0.1.0.db.xz").read_bytes()))
    with closing(sqlite3.connect(backup)) as room, room:
        [(review, body)] = room.execute("SELECT review_id, body FROM review_games")
        [(ann,)] = room.execute("SELECT id FROM players WHERE name = 'Ann'")
        made = decisions_in(msgspec.json.decode(body, type=GameReview))
        hers = [Decision.made_in(each) for each in made if each.found.mark == "blunder" and each.action.player == 0]
        pile = [Card.new(to_text(each), None, 0) for each in (Decision("cube", "6 | 6", MONEY_TERMS), *hers)]
        for order, card in enumerate(pile):
            source = (review, 0) if order else (None, None)
            row = ann, card.id, card.decision, *source, order == 1, order
            room.execute("INSERT INTO blunders VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    return ann, review, pile


@pytest.mark.anyio
@pytest.mark.usefixtures("quick_jobs")
async def test_reviews_and_blunders_carry_over(open_local_room, database_url, tmp_path):  # noqa: F811
    ann_id, review, pile = with_a_pile(tmp_path / "backup.db")
    copying.copy(connecting.file_url(tmp_path / "backup.db"), connecting.read_url(database_url), lambda *_: None)
    room = await open_local_room(database_url)
    ann = room.program(await room.database.write(credentials.sign_in, ann_id, "A test"))

    async def her_pile():
        queue = await ann.ask("GET", "/learn/blunders")
        return queue["waiting"], queue["learned"], queue["next"]["id"]

    assert await her_pile() == (4, 1, pile[0].id)
    assert (await ann.ask("GET", "/me/season"))["standing"]["waiting"] == 1
    await review_all(room)
    assert await her_pile() == (4, 1, pile[0].id)
    assert await room.sql("SELECT count(action) FROM cards") == [(4,)]

    report = (await ann.ask("GET", "/me/season"))["report"]
    assert (report["matches"], report["decisions"], report["pr"], report["luck"]) == (1, 8, 103.88, -0.436)
    assert any(idea["key"] != "other" for idea in report["by_idea"])
    assert await bring(ann, (await ann.get(f"/api/reviews/{review}/match.sgf")).content) == review
    assert (await ann.ask("GET", f"/reviews/{review}/me"))["may_deepen"]
