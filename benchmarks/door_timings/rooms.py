"""A running room, new or well used, and a client that notes how long each route takes."""

import json
import secrets
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import cycle
from urllib.parse import urlencode

from websockets.sync.client import connect
from wires import room

import backroom
from door_timings.timing import Untimed, run_program

PASSWORD = "a password for the benchmark"
SIZES = {"a new room": 1, "a well-used room": 25}  # which scales the players, the tables and the length of each


class Room(ExitStack):
    """`ids` fills in a route's path, and has the host's own table of each family, played to its end."""

    def __init__(self, path, size, random):
        super().__init__()
        self.url, self.scale, self.random = f"sqlite:///{path}", SIZES[size], random
        self.times, self.refusals, self.ids, self.host = defaultdict(list), {}, {}, {}

    def __enter__(self):
        create = ["admin", "create", "Host", "--password-stdin", "--db", self.url]
        run_program([sys.executable, "-m", "backroom", *create], PASSWORD)
        self.port, _ = self.enter_context(room(self.url))
        self.host = self.ask("POST /api/sign-ins", {"name": "Host", "password": PASSWORD})
        self._fill()
        self.times.clear()
        return self

    def ask(self, route, body=None, by=None, query=None, **ids):
        """It gives the answer, if that is JSON."""
        method, path = route.split()
        path = path.format_map(self.ids | ids) + (f"?{urlencode(query)}" if query else "")
        token = (by or self.host).get("token")
        headers = {"authorization": f"Bearer {token}"} if token else {}
        if method == "WS":
            began = time.perf_counter()
            with connect(f"ws://127.0.0.1:{self.port}{path}", additional_headers=headers, proxy=None, max_size=None):
                self.times[route].append(time.perf_counter() - began)
            return None
        if not isinstance(body, bytes | None):
            body, headers["content-type"] = json.dumps(body).encode(), "application/json"
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:  # the room would close an idle one
            connection.connect()
            began = time.perf_counter()
            connection.request(method, path, body, headers)
            answer = connection.getresponse()
            content, seconds = answer.read(), time.perf_counter() - began
        if answer.status >= 400:
            self.refusals[route] = f"{answer.status} {content[:120].decode(errors='replace')!r}"
            raise Untimed(self.refusals[route])
        self.times[route].append(seconds)
        return json.loads(content) if content and answer.getheader("content-type") == "application/json" else None

    def guest(self):
        return self.ask("POST /api/guests", {"name": new_name()}, by={"token": None})

    def member(self):
        return self.ask("POST /api/account", {"name": new_name(), "password": PASSWORD}, by={"token": None})

    def open_table(self, game="standard", seats=("me", "open"), by=None, **options):
        return self.ask("POST /api/tables", {"game": game, "seats": seats, "options": options}, by)

    def table_for_two(self, other, **options):
        table = self.open_table(**options)
        return self.ask("POST /api/tables/{table_id}/join", {}, other, table_id=table["id"])

    def until_asked(self, table):
        """At a table with bots."""
        while not table["prompt"]:
            table = self.ask("GET /api/tables/{table_id}", query={"after": table["seq"]}, table_id=table["id"])
        self.times["GET /api/tables/{table_id}"].clear()  # that was the wait for the bots
        return table

    def report(self):
        table = self.table_for_two(other := self.guest())
        body = {"player": self.host["id"], "reason": "To be timed"}
        return self.ask("POST /api/tables/{table_id}/reports", body, other, table_id=table["id"])

    def play_out(self, table, players):
        """Whoever is asked makes the choice that comes first, but for the engine's own play at backgammon."""
        idle = 0
        for player in cycle(players):
            if (idle := idle + 1) > len(players):
                break
            table = self.ask("GET /api/tables/{table_id}", by=player, table_id=table["id"])
            while prompt := table["prompt"]:
                idle, choice = 0, _choice(table, prompt)
                action = {
                    "command": new_name(),
                    "prompt": prompt["id"],
                    "choice": choice["id"],
                    "amount": choice.get("min"),
                }
                table = self.ask("POST /api/tables/{table_id}/actions", action, player, table_id=table["id"])
            if table["over"]:
                return table["id"]
        raise Untimed(f"a table of {table['game']} asks nobody")

    def _fill(self):
        self.guests = guests = [self.guest() for _ in range(8 * self.scale)]
        for guest in guests[4:]:
            self.open_table(by=guest)
        games = {
            "standard": (2, {"rounds": 1 + self.scale // 3, "cube": False}),
            "euchre": (4, {"deals": self.scale}),
            "holdem": (2, {"rounds": 4 * self.scale, "betting": "limit"}),
            "video-poker": (1, {"rounds": 4 * self.scale}),
        }
        for game, (seats, options) in games.items():
            table, others = self.open_table(game, ["me", *["open"] * (seats - 1)], **options), guests[: seats - 1]
            for guest in others:
                self.ask("POST /api/tables/{table_id}/join", {}, guest, table_id=table["id"])
            self.ids[game] = self.play_out(table, [self.host, *others])
        self.ids |= {"table_id": self.ids["standard"], "player_id": self.host["id"]}


def new_name():
    return f"P{secrets.token_hex(6)}"


def _choice(table, prompt):
    choices = prompt["choices"]
    if table["game"] == "standard" and prompt["kind"] == "play":
        board = table["view"]["board"]
        position = backroom.Position(board["position"])
        mover = position.flipped() if board["turn"] else position
        return {"id": str(backroom.hint(mover.roll(*board["dice"]), plies=0)[0].play)}
    return next((choice for choice in choices if choice["id"] in ("call", "order")), choices[0])
