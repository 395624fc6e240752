"""The socket of the room's own pages: it takes actions, and sends only what has changed."""

import asyncio
import json
from contextlib import ExitStack, contextmanager

import pytest
from fastapi import WebSocket

from backroom.web import sockets
from tests.server.client import first_choice, seat_two


def changed(before, changes):
    if isinstance(changes, list):
        return changes[0]
    return before | {name: changed(before[name], within) for name, within in changes.items()}


class Page:
    def __init__(self, socket):
        self.socket, self.table, self.events, self.replies = socket, None, [], []
        self.hear()

    def hear(self):
        message = json.loads(self.socket.recv(timeout=20))
        if "status" in message:
            self.replies.append(message)
        else:
            self.table, self.guide = changed(self.table, message["changes"]), message["guide"]
            self.changes = message["changes"]
            self.events += message["events"]

    def catch_up(self, seq):
        while self.table["seq"] < seq:
            self.hear()

    def send(self, action):
        self.socket.send(action if isinstance(action, str | bytes) else json.dumps(action))
        while not self.replies:
            self.hear()
        return self.replies.pop()


@contextmanager
def page_of(client, table):
    with client.listen(table, stream="stream/page") as socket:
        yield Page(socket)


def as_streamed(client, table):
    with client.listen(table, after=10**9) as socket:
        return json.loads(socket.recv(timeout=20))["table"]


@pytest.mark.parametrize(("game", "seats"), [("hypergammon", 2), ("euchre", 4), ("holdem", 2)])
def test_the_changes_add_up_to_what_the_api_shows_each_viewer(ann, ben, nobody, game, seats):
    table = ben.join(ann.open_table("me", "open", *["me"] * (seats - 2), game=game))
    with ExitStack() as stack:
        pages = {client: stack.enter_context(page_of(client, table)) for client in (ann, ben, nobody)}
        for _ in range(12):
            mover = next((client for client, page in pages.items() if page.table["prompt"]), None)
            if mover is None:
                break
            reply = pages[mover].send(first_choice(mover.look(table)))
            assert reply == {"status": 200, "seq": nobody.look(table)["seq"]}
            for client, page in pages.items():
                page.catch_up(reply["seq"])
                assert page.table == as_streamed(client, table)
                assert not {"options", "game", "id"} & page.changes.keys()
        for client, page in pages.items():
            assert page.events == client.look(table, "/events")


def test_only_the_mover_gets_the_guide(ann, ben):
    mover, other, table = seat_two(ann, ben, cube=False)
    with page_of(mover, table) as his, page_of(other, table) as hers:
        assert (his.guide["prompt"], hers.guide) == (table["prompt"]["id"], None)
        assert set(his.guide["choices"]) - {None} == {choice["id"] for choice in table["prompt"]["choices"]}


def test_a_command_counts_once_by_whichever_way_it_comes(ann, ben):
    mover, _, table = seat_two(ann, ben, cube=False)
    action = first_choice(table)
    with page_of(mover, table) as page:
        reply = page.send(action)
        assert page.send(action) == reply == {"status": 200, "seq": mover.submit(table, action).json()["seq"]}
    with page_of(mover, table) as page:
        assert page.send(action) == reply


def test_a_refusal_is_the_one_that_a_request_gets(ann, ben, stranger, nobody):
    mover, other, table = seat_two(ann, ben, cube=False)
    action = first_choice(table)
    for client, asked, status in [
        (other, action, 409),
        (stranger, action, 403),
        (nobody, action, 401),
        (mover, action | {"choice": "24/1"}, 422),
        (mover, action | {"colour": "red"}, 422),
    ]:
        with page_of(client, table) as page:
            assert page.send(asked) == {"status": status, "problem": client.submit(table, asked).json()}
    with page_of(mover, table) as page:
        assert [page.send(nonsense)["status"] for nonsense in ("", "{", b"\xff", "[" * 900)] == [422] * 4
    assert mover.look(table)["seq"] == table["seq"]


def test_a_program_that_plays_on_this_socket_is_labelled_as_one(ben, room):
    token = ben.headers["authorization"]
    ben.cookies.set(room.cookie_name, ben.headers.pop("authorization").removeprefix("Bearer "))
    table = ben.open_table("me", "me", cube=False)
    ben.headers["authorization"] = token
    with page_of(ben, table) as page:
        assert not ben.ask("GET", "/api/me")["program"]
        page.send(first_choice(table))
    assert ben.ask("GET", "/api/me")["program"]


def test_a_page_that_is_found_gone_by_a_reply_ends_its_stream_quietly():
    heard = [{"type": "websocket.connect"}, {"type": "websocket.receive", "text": "an action"}]

    async def receive():
        return heard.pop(0)

    async def send(message):
        if message["type"] == "websocket.send":
            raise ConnectionResetError

    async def reply(_):
        return "done"

    async def later():
        yield "never asked for"

    async def drop():
        socket = WebSocket({"type": "websocket"}, receive, send)
        await socket.accept()
        await sockets._listen(socket, reply)
        rest = later()
        await sockets._send(socket, "what the action changed", rest)
        return [message async for message in rest]

    assert asyncio.run(drop()) == ["never asked for"]
