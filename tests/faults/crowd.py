"""People who play every game at once, and who write down all that the room tells them."""

import asyncio
import uuid
from dataclasses import dataclass, field

import httpx

from backroom.bots import registry as bots
from backroom.games.registry import GAMES

STAKE = 10  # hundredths, so that nobody's own chips run out
PAUSE_SECONDS = 0.05


class Line:
    """Sends each request to any of the nodes, again and again until one answers, as a page does."""

    def __init__(self, urls, random):
        self.random = random
        self.nodes = [httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) for url in urls]

    async def ask(self, token, method, path, **body):
        headers = {"authorization": f"Bearer {token}", "cookie": ""} if token else {"cookie": ""}
        while True:
            try:
                response = await self.random.choice(self.nodes).request(
                    method, path, json=body or None, headers=headers
                )
                if response.status_code != 503:
                    return response
            except httpx.TransportError:
                pass
            await asyncio.sleep(4 * PAUSE_SECONDS)

    async def get(self, token, method, path, **body):
        response = await self.ask(token, method, path, **body)
        assert response.status_code == 200, (path, body, response.text)
        return response.json()

    async def close(self):
        for node in self.nodes:
            await node.aclose()


@dataclass
class Diary:
    """Of one table. Each action has a nonce of its own, which the log will hold as many times as it was acted on."""

    answered: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    events: list[dict] = field(default_factory=list)  # as a spectator was told them
    seq: int = 0


class Party:
    """Plays one game, table after table."""

    def __init__(self, line, game, people, **options):
        self.line, self.game, self.people = line, GAMES[game], people
        self.options = options or stakes_for(self.game)
        self.diaries, self.actions = {}, 0

    async def play(self, stopping):
        tokens = [(await self.line.get(None, "POST", "/api/guests"))["token"] for _ in range(self.people)]
        while not stopping.is_set():
            table = await self.sit(tokens)
            diary = self.diaries[table["id"]] = Diary()
            while not stopping.is_set() and await self._take_turns(f"/api/tables/{table['id']}", tokens, diary):
                pass

    async def sit(self, tokens):
        robots = [f"bot:{bots.levels(self.game.key)[0]}" for _ in range(self.game.seats[0] - self.people)]
        seats = ["me", *["open"] * (self.people - 1), *robots]
        opening = {"game": self.game.key, "seats": seats, "options": self.options, "command": uuid.uuid4().hex}
        table = await self.line.get(tokens[0], "POST", "/api/tables", **opening)
        for token in tokens[1:]:
            table = await self.line.get(token, "POST", f"/api/tables/{table['id']}/join", command=uuid.uuid4().hex)
        return table

    async def _take_turns(self, path, tokens, diary):
        """False once the table is over."""
        for token in tokens:
            table = await self.line.get(token, "GET", path)
            assert table["seq"] >= diary.seq, f"{path} went back from {diary.seq} to {table['seq']}"
            diary.seq = table["seq"]
            if table["prompt"]:
                await self._act(path, token, table["prompt"], diary)
            elif not table["over"] and (choice := _way_back_in(table)):
                await self._act(path, token, table["extras"] | {"choices": [choice]}, diary)
        diary.events += await self.line.get(None, "GET", f"{path}/events?after={len(diary.events)}")
        await asyncio.sleep(PAUSE_SECONDS)
        return not table["over"]

    async def _act(self, path, token, prompt, diary):
        choice, nonce = self.line.random.choice(prompt["choices"]), uuid.uuid4().hex
        action = {"command": nonce, "nonce": nonce, "prompt": prompt["id"], "choice": choice["id"]}
        response = await self.line.ask(token, "POST", f"{path}/actions", **action, amount=choice.get("min"))
        if response.status_code == 200:
            diary.answered.append(nonce)
            diary.seq = max(diary.seq, response.json()["seq"])
            self.actions += 1
        else:  # a bot or the clock came first, or he has no chips left
            assert response.status_code == 409 or "has only" in response.text, (path, action, response.text)
            diary.refused.append(nonce)


def _way_back_in(table):
    """For one who has lost his stack, or been sat out by the clock, or is left with too few to play against."""
    is_stalled = table["paused"] or not table["waiting_for"]
    choices = table["extras"]["choices"] if table["extras"] and is_stalled else []
    return next((choice for choice in choices if choice["id"] == "leave"), None)


def stakes_for(game):
    """Options that play it for chips, if it can be."""
    options = {"stake": STAKE} if "stake" in game.options_type.__struct_fields__ else {}
    return options | {"stakes": True} if game.buy_in(game.read_options(options)) else {}


def gather(line):
    """A party for every game: by turns two people, and one with bots."""
    return [Party(line, key, min(1 + number % 2, game.seats[1])) for number, (key, game) in enumerate(GAMES.items())]
