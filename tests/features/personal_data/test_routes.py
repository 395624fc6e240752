import asyncio
import threading

import pytest
from msgspec import json

from backroom.features.admin.players import PlayerChange
from backroom.features.personal_data import service
from backroom.features.reviews import repository as reviews_repository
from backroom.runtime.encoding import to_text
from backroom.store.schema import metadata
from backroom.study.backgammon.match import Details
from backroom.study.backgammon.review.summary import Outline
from tests.people import PASSWORD, token_of

pytestmark = pytest.mark.anyio


async def add_review(local_room, review_id, table_id, names, *readers):
    """As the engine would leave it, without the engine."""
    outline = to_text(Outline(names, 1, (0, 0), Details(), (), ()))

    def write(connection):
        reviews_repository.save(
            connection, reviews_repository.ReviewRow(review_id, table_id, outline, 0), 1, ['{"moves": []}']
        )
        reviews_repository.set_readers(
            connection, review_id, {reader.id: reviews_repository.Reader("[0]") for reader in readers}, 0
        )

    await local_room.database.write(write)


@pytest.fixture
async def busy(local_room_on_each_database):
    """Annabel is at a stakes table with Ben, has spoken there, waits at another, and has entered a tournament."""
    local_room = local_room_on_each_database
    ann, ben = await local_room.member("Annabel"), await local_room.member("Ben")
    table = (await ann.open_table(stakes=True, stake=100, rated=True, length=1))["id"]
    await ben.ask("POST", f"/tables/{table}/join")
    await ann.ask("POST", f"/tables/{table}/chat", text="my telephone number")
    await ben.ask("POST", f"/tables/{table}/chat", text="a word from Ben")
    await ben.ask("POST", f"/tables/{table}/reports", player=ann.id, reason="Too chatty")
    waiting = (await ann.open_table(stakes=True, stake=100, length=1))["id"]
    cup = await ben.ask("POST", "/tournaments", title="The Cup", game="standard")
    await ann.ask("PUT", f"/tournaments/{cup['id']}/entry")
    await add_review(local_room, "at-the-table", table, ("Annabel", "Ben"), ann, ben)
    await add_review(local_room, "brought", None, ("Annabel", "A stranger"), ann)
    await add_review(local_room, "shared", None, ("Tim", "Ben"), ann, ben)
    return local_room, ann, ben, table, waiting


async def test_an_export_has_every_area_and_no_secret(busy):
    local_room, ann, _ben, table, waiting = busy
    response = await ann.get("/api/account/export")
    data = response.json()
    assert response.headers["content-disposition"].startswith("attachment")
    assert data["player"]["name"] == "Annabel"
    assert {each["id"] for each in data["tables"]} == {table, waiting}
    [played] = [each for each in data["tables"] if each["id"] == table]
    assert played["events"] == await ann.ask("GET", f"/tables/{table}/events")
    assert [line["text"] for line in data["lobby"]["chat"]] == ["my telephone number"]
    assert [line["reason"] for line in data["ledger"]] == ["buy-in", "buy-in", "start"]
    assert [each["title"] for each in data["tournaments"]] == ["The Cup"]
    assert len(data["study"]["reviews"]) == len(data["reviewed_games"]) == 3
    assert set(data["ratings"]) >= {"ratings", "games"}
    digests = [digest for (digest,) in await local_room.sql("SELECT digest FROM tokens")]
    for secret in ("argon2", "a word from Ben", "Too chatty", token_of(ann), *digests):
        assert secret not in response.text


async def test_an_export_has_the_tournaments_that_he_directs(busy):
    _, ann, ben, *_ = busy
    assert [each["title"] for each in (await ben.ask("GET", "/account/export"))["directed"]] == ["The Cup"]
    assert (await ann.ask("GET", "/account/export"))["directed"] == []


async def test_the_only_operator_is_told_first_that_she_must_stay(local_room):
    olga = await local_room.operator("Olga")
    for page, button in (("/settings", "Delete my account"), (f"/admin/players/{olga.id}", "Make an ordinary member")):
        text = (await olga.get(page)).text
        assert ("only operator" in text, button in text) == (True, False)
    await local_room.operator("Otto")
    assert "Delete my account" in (await olga.get("/settings")).text


async def test_deletion_frees_seats_erases_the_name_and_leaves_others_their_history(busy):
    local_room, ann, ben, table, waiting = busy
    copy = local_room.program(token_of(ann))
    await ann.refused(403, "DELETE", "/account", password="a guess")
    await ann.ask("DELETE", "/account", password=PASSWORD)
    await copy.refused(401, "GET", "/me")
    await local_room.browser().sign_in("Annabel", status=401)

    finished = await ben.ask("GET", f"/tables/{table}/record")
    assert [each["name"] for each in finished["participants"]] == ["Deleted player", "Ben"]
    assert finished["result"]["scores"][1] > finished["result"]["scores"][0]
    assert (await ben.ask("GET", f"/tables/{waiting}"))["ending"] == "cancelled"
    assert len((await ben.ask("GET", f"/players/{ben.id}/games"))["games"]) == 1
    assert (await ben.get("/api/account/export")).json()["tables"] == [finished]
    outlines = dict(await local_room.sql("SELECT id, outline FROM reviews"))
    players = {review: json.decode(outline, type=Outline).players for review, outline in outlines.items()}
    assert players == {"at-the-table": ("Deleted player", "Ben"), "shared": ("Tim", "Ben")}

    balances = dict(await local_room.sql("SELECT id, balance FROM accounts"))
    assert sum(balances.values()) == 0
    assert [balance for account, balance in balances.items() if account.endswith((ann.id, table, waiting))] == [0] * 3
    everything = str([await local_room.sql(f"SELECT * FROM {name}") for name in metadata.tables]).lower()
    assert "a word from ben" in everything
    assert "annabel" not in everything
    assert "telephone" not in everything
    assert (await local_room.member("Annabel")).id != ann.id


async def test_a_guest_deletes_himself_with_no_password_but_the_last_operator_cannot(local_room):
    guest, ann = await local_room.guest("Cy"), await local_room.member("Ann")
    await guest.ask("DELETE", "/account")
    await guest.refused(401, "GET", "/me")
    await local_room.club.admin.change_player(None, ann.id, PlayerChange(operator=True))
    assert "only operator" in await ann.refused(409, "DELETE", "/account", password=PASSWORD)


async def test_long_reads_take_one_reader_between_them_and_leave_the_rest_to_tables(local_room, monkeypatch):
    ann, reading, may_end = await local_room.guest("Ann"), [], threading.Event()
    monkeypatch.setattr(service, "_all_but_games", lambda *_: reading.append(1) or (may_end.wait(60) and b'{"a":1}'))
    exports = asyncio.gather(*(ann.get("/api/account/export") for _ in range(5)))
    try:
        await asyncio.sleep(0.1)
        assert len(reading) <= 1
        await ann.open_table()
    finally:
        may_end.set()
    assert [len(each.json()["tables"]) for each in await exports] == [1] * 5
