"""A ban, a revoked token and a closed door reach whoever is already inside."""

import asyncio
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from backroom.features.accounts import credentials, token_cache
from tests.people import PASSWORD, add_member, door_set, make_member, token_of
from tests.server.client import Client

PATIENCE_SECONDS = 20


@pytest.fixture
def listen(room):
    def open_socket(path, **headers):
        url = room.url.replace("http", "ws") + path
        socket = sockets.enter_context(connect(url, additional_headers=headers, proxy=None))
        socket.recv(PATIENCE_SECONDS)
        return socket

    with ExitStack() as sockets:
        yield open_socket


def closing_code(socket):
    try:
        while True:
            socket.recv(PATIENCE_SECONDS)
    except ConnectionClosed as closed:
        return closed.rcvd.code, closed.rcvd.reason


async def until_refused(browser, path):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while (status := (await browser.get(path)).status_code) == 200:
            await asyncio.sleep(0.02)
    return status


def test_a_ban_from_the_command_line_closes_his_sockets_and_no_others(room, listen):
    with closing(Client(room, "Ann")) as ann, closing(Client(room, "Cy")) as cy:
        table = ann.open_table("me", "open")
        paths = [f"/api/tables/{table['id']}/stream", "/api/lobby/stream", "/api/me/inbox/stream"]
        sockets = [listen(path, authorization=cy.headers["authorization"]) for path in paths]
        with ann.listen(table) as anns:
            anns.recv(PATIENCE_SECONDS)
            command = [sys.executable, "-m", "backroom", "admin", "ban", cy.ask("GET", "/api/me")["id"]]
            subprocess.run([*command, "--db", room.db], check=True, stdin=subprocess.DEVNULL)
            assert [closing_code(socket) for socket in sockets] == [(1008, "banned")] * 3
            ann.ask("PATCH", "/api/me", name="Anna")
            assert "Anna" in anns.recv(PATIENCE_SECONDS)


def test_sockets_close_when_their_token_ends_or_the_door_shuts(room, listen):
    _, token = make_member(room.db, "Gate's member")
    with Client(room) as member:
        member.headers["cookie"] = f"{room.cookie_name}={token}"
        made = member.ask("POST", "/api/tokens", label="A bot")
        path = f"/api/tables/{member.open_table('me', 'open')['id']}/stream"
        program = listen(path, authorization=f"Bearer {made['token']}")
        browser, onlooker = listen(path, cookie=member.headers["cookie"]), listen(path)
        member.ask("DELETE", f"/api/tokens/{made['id']}")
        assert closing_code(program) == (1008, "unknown-token")
        with door_set(room, "members-only"):
            assert closing_code(onlooker) == (1008, "not-signed-in")
        member.ask("DELETE", "/api/sign-ins/current")
        assert closing_code(browser) == (3000, "unknown-token")


@pytest.mark.anyio
async def test_another_node_forgets_what_it_remembered(open_local_room, database_url):
    here, there = await open_local_room(database_url), await open_local_room(database_url)
    olga, ann, cy = await here.operator(), await here.member("Ann"), await here.guest("Cy")
    anns, cys, onlooker = there.program(token_of(ann)), there.program(token_of(cy)), there.browser()
    for browser in (anns, cys, onlooker):
        await browser.ask("GET", "/tables")
    await ann.ask("DELETE", "/sign-ins/current")
    assert await until_refused(anns, "/api/tables") == 401
    await olga.ask("PATCH", f"/admin/players/{cy.id}", banned=True)
    assert await until_refused(cys, "/api/tables") == 403
    await olga.ask("PATCH", "/admin/club", door="invite-only")
    assert await until_refused(onlooker, "/api/tables") == 401


@pytest.mark.anyio
async def test_a_long_poll_tells_nothing_to_a_token_that_ended_while_it_waited(local_room):
    ann, phone = await local_room.member("Ann"), local_room.browser()
    await phone.sign_in("Ann")
    table = await ann.open_table(private=True)
    polling = asyncio.create_task(phone.get(f"/api/tables/{table['id']}?after={table['seq']}"))
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not local_room.limiter.all_waiting:
            await asyncio.sleep(0.001)
    await ann.ask("PUT", "/account/password", password=PASSWORD, new_password="double sixes")
    await ann.ask("PATCH", "/me", name="Anna")
    assert (await polling).status_code == 401


@pytest.mark.anyio
async def test_a_look_up_that_a_revocation_overtakes_is_not_remembered(local_room, monkeypatch):
    ann = await local_room.member("Ann")
    made, find, loop = await ann.ask("POST", "/tokens", label="A bot"), token_cache._find, asyncio.get_running_loop()

    def find_and_be_overtaken(connection, digest):
        found = find(connection, digest)
        asyncio.run_coroutine_threadsafe(local_room.club.accounts.revoke(ann.id, "api", made["id"]), loop).result()
        return found

    with monkeypatch.context() as patch:
        patch.setattr(token_cache, "_find", find_and_be_overtaken)
        assert (await local_room.club.accounts.token_cache.recognise(made["token"])).person.id == ann.id
    assert await local_room.club.accounts.token_cache.recognise(made["token"]) is None


@pytest.mark.anyio
async def test_tokens_that_came_together_are_looked_up_again_at_different_times(local_room, monkeypatch):
    """A full room would stall on thousands at once."""
    cache, find, looked_up, now = local_room.club.accounts.token_cache, token_cache._find, [], time.monotonic()
    write = local_room.club.table_cache.database.write
    gone, *tokens = [(await write(add_member, f"Member {number}"))[1] for number in range(41)]
    monkeypatch.setattr(token_cache, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(token_cache, "_find", lambda *asked: looked_up.append(minute) or find(*asked))
    for minute in range(22):
        for token in tokens if minute else (gone, *tokens):
            assert await cache.recognise(token)
        now += 60

    assert max(looked_up.count(minute) for minute in range(1, 22)) < 30
    assert len(looked_up) >= 3 * len(tokens)  # at least every ten minutes, so that each token's use is noted
    assert credentials.digest(gone) not in cache._visitors
