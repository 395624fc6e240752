"""People who play every game at once, and who write down all that the room tells them."""

import asyncio
import math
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
        self.random, self.stopping, self.is_busy = random, False, False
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

    async def guests(self, count):
        return [(await self.get(None, "POST", "/api/guests"))["token"] for _ in range(count)]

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
    """Plays one game, table after table. With `turns`, somebody walks out of each after so many."""

    def __init__(self, line, game, tokens, turns=math.inf, **options):
        self.line, self.game, self.tokens, self.turns = line, GAMES[game], tokens, turns
        self.options = options or stakes_for(self.game)
        self.diaries, self.actions, self.finished = {}, 0, 0
        self.owes = 0  # actions, which it makes even while the crowd is resting

    async def play(self):
        while not self.line.stopping:
            self.finished += await self._play_at((await self.sit())["id"], self.tokens)

    async def _play_at(self, table_id, tokens):
        """Whether the table came to its end."""
        diary = self.diaries[table_id] = Diary()
        path, turns = f"/api/tables/{table_id}", 0
        while not self.line.stopping:
            if not (self.line.is_busy or self.owes > 0):
                await asyncio.sleep(2 * PAUSE_SECONDS)
            elif await self._take_turns(path, tokens, diary, is_leaving=turns >= self.turns):
                turns += 1
            else:
                return True
        return False

    async def sit(self):
        tokens = self.tokens
        robots = [f"bot:{bots.levels(self.game.key)[0]}" for _ in range(self.game.seats[0] - len(tokens))]
        seats = ["me", *["open"] * (len(tokens) - 1), *robots]
        opening = {"game": self.game.key, "seats": seats, "options": self.options, "command": uuid.uuid4().hex}
        table = await self.line.get(tokens[0], "POST", "/api/tables", **opening)
        for token in tokens[1:]:
            table = await self.line.get(token, "POST", f"/api/tables/{table['id']}/join", command=uuid.uuid4().hex)
        return table

    async def _take_turns(self, path, tokens, diary, is_leaving):
        """False once the table is over."""
        for token in tokens:
            table = await self.line.get(token, "GET", path)
            assert table["seq"] >= diary.seq, f"{path} went back from {diary.seq} to {table['seq']}"
            diary.seq = table["seq"]
            if is_leaving and not table["over"]:
                await self._act(path, token, table["extras"] | {"choices": [{"id": "leave"}]}, diary)
            elif table["prompt"]:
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
            self.actions, self.owes = self.actions + 1, self.owes - 1
        else:  # a bot or the clock came first, or he has no chips left
            assert response.status_code == 409 or "has only" in response.text, (path, action, response.text)
            diary.refused.append(nonce)


class Entrants(Party):
    """They play one rated knockout after another, with a round's matches all at once."""

    def __init__(self, line, director, tokens):
        super().__init__(line, "standard", tokens, turns=1)
        self.director = director

    async def play(self):
        get = self.line.get
        token_of = {(await get(token, "GET", "/api/me"))["id"]: token for token in self.tokens}
        plan = {"title": "Friday", "game": "standard", "rated": True, "consolation": False, "no_show_minutes": 600}
        while not self.line.stopping:
            path = f"/api/tournaments/{(await get(self.director, 'POST', '/api/tournaments', **plan))['id']}"
            for token in self.tokens:
                await get(token, "PUT", f"{path}/entry")
            assert (await self.line.ask(self.director, "POST", f"{path}/start")).status_code in (200, 409)
            while not self.line.stopping and (shown := await get(None, "GET", path))["stage"] == "playing":
                pairings = [each for one in shown["rounds"] for each in one["pairings"]]
                called = [each for each in pairings if each["missing"] and each["table"] not in self.diaries]
                await asyncio.gather(
                    *(self._meet(each["table"], map(token_of.get, each["missing"])) for each in called)
                )
                await asyncio.sleep(PAUSE_SECONDS)
            self.finished += not self.line.stopping

    async def _meet(self, table_id, tokens):
        for token in (tokens := list(tokens)):
            await self.line.get(token, "POST", f"/api/tables/{table_id}/join", command=uuid.uuid4().hex)
        await self._play_at(table_id, tokens)


def _way_back_in(table):
    """For one who has lost his stack, or been sat out by the clock, or is left with too few to play against."""
    is_stalled = table["paused"] or not table["waiting_for"]
    choices = table["extras"]["choices"] if table["extras"] and is_stalled else []
    return next((choice for choice in choices if choice["id"] == "leave"), None)


def stakes_for(game):
    """Options that play it for chips, if it can be."""
    options = {"stake": STAKE} if "stake" in game.options_type.__struct_fields__ else {}
    return options | {"stakes": True} if game.buy_in(game.read_options(options)) else {}


async def gather(line, director):
    """A party for every game, by turns of two people and of one with bots; and then the regulars' parties.

    The regulars play rated matches for stakes and tournaments, all at once, so they share chips and ratings.
    """
    parties = [
        Party(line, key, await line.guests(min(1 + number % 2, game.seats[1])))
        for number, (key, game) in enumerate(GAMES.items())
    ]
    regulars, serious = await line.guests(4), {"rated": True, "stakes": True, "stake": STAKE, "length": 3}
    rivals = [Party(line, "standard", regulars[first : first + 2], turns=1, **serious) for first in (0, 1)]
    return parties, [*rivals, Entrants(line, director, regulars)]
