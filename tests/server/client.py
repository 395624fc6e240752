"""A program that plays over HTTP."""

import uuid

import httpx
from websockets.sync.client import connect


class Client(httpx.Client):
    def __init__(self, room, name=None, **settings):
        """With a name it is a guest with a token, and otherwise nobody."""
        super().__init__(base_url=room.url, trust_env=False, timeout=40, **settings)
        if name:
            self.headers["authorization"] = f"Bearer {self.ask('POST', '/api/guests', name=name)['token']}"
            self.cookies.clear()

    def ask(self, method, path, **body):
        response = self.request(method, path, json=body or None)
        assert response.status_code == 200, response.text
        return response.json()

    def open_table(self, *seats, game="standard", **options):
        return self.ask("POST", "/api/tables", game=game, seats=seats, options=options)

    def join(self, table):
        return self.ask("POST", f"/api/tables/{table['id']}/join")

    def look(self, table, rest=""):
        return self.ask("GET", f"/api/tables/{table['id']}{rest}")

    def submit(self, table, action):
        return self.post(f"/api/tables/{table['id']}/actions", json=action)

    def act(self, table):
        return self.ask("POST", f"/api/tables/{table['id']}/actions", **first_choice(table))

    def await_turn(self, table):
        while not (table["prompt"] or table["over"]):
            table = self.look(table, f"?after={table['seq']}")
        return table

    def listen(self, table, after=0, origin=None, stream="stream"):
        url = f"ws://{self.base_url.netloc.decode()}/api/tables/{table['id']}/{stream}?after={after}"
        headers = {name: value for name, value in self.headers.items() if name == "authorization"}
        return connect(url, additional_headers=headers, origin=origin, proxy=None, max_size=None)


def first_choice(table):
    prompt = table["prompt"]
    return {"command": uuid.uuid4().hex, "prompt": prompt["id"], "choice": prompt["choices"][0]["id"]}


def seat_two(first, second, **options):
    """Gives the one who must act, the other, and the table as the former sees it."""
    table = second.join(first.open_table("me", "open", **options))
    return (second, first, table) if table["prompt"] else (first, second, first.look(table))
