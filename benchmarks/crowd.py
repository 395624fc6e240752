"""Tables of people who play at random, each person with a connection of his own and a socket that he reads."""

import asyncio
import itertools
from functools import partial
from random import Random

import msgspec
from wires import Caller

ENDLESS = {"standard": {"length": 0}, "euchre": {"target": 100}}
AVOIDED = {"double", "all-in", "raise", "bet"}  # they would soon end the game, or the table
COMMANDS, RANDOM = itertools.count(), Random(1)


class Choice(msgspec.Struct, gc=False):
    id: str
    min: int | None = None


class Prompt(msgspec.Struct, gc=False):
    id: str
    guided: bool
    choices: list[Choice]


class Table(msgspec.Struct, gc=False):
    id: str
    seq: int
    prompt: Prompt | None


class Message(msgspec.Struct, gc=False):
    table: Table


class Node(msgspec.Struct, gc=False):
    steps: list[tuple[int, int, int, bool, int]]
    choice: str | None


class Guide(msgspec.Struct, gc=False):
    nodes: list[Node]


READ_TABLE, READ_MESSAGE, READ_GUIDE = (msgspec.json.Decoder(shape).decode for shape in (Table, Message, Guide))


class Party:
    """Those at one table. As `pages` they find each play on its graph of steps, and as programs in its list."""

    def __init__(self, pages=False):
        self.pages, self.seen, self.news, self.turn = pages, {}, asyncio.Event(), asyncio.Lock()

    async def sit(self, port, game, seats, **options):
        people = [await Caller(port).become_guest("Ann") for _ in range(seats)]
        opening = {"game": game, "seats": ["me", *["open"] * (seats - 1)], "options": ENDLESS.get(game, {}) | options}
        table = READ_TABLE(await people[0].ask("POST", "/api/tables", opening))
        self.path = f"/api/tables/{table.id}"
        for person in people[1:]:
            table = READ_TABLE(await person.ask("POST", f"{self.path}/join", {}))
        for person in people:
            await person.listen(f"{self.path}/stream?after={table.seq}", partial(self._hear, person))
        return self

    async def act(self):
        """Ends when the action has been answered and everybody has heard of it."""
        async with self.turn:
            person, prompt = next((person, table.prompt) for person, table in self.seen.items() if table.prompt)
            action = {"command": f"{next(COMMANDS):032}", "prompt": prompt.id, "nonce": f"{RANDOM.getrandbits(128):x}"}
            action |= await self._choose(person, prompt)
            table = self.seen[person] = READ_TABLE(await person.ask("POST", f"{self.path}/actions", action))
            while any(seen.seq < table.seq for seen in self.seen.values()):
                self.news.clear()
                await self.news.wait()

    async def _choose(self, person, prompt):
        if prompt.guided and self.pages:
            nodes = READ_GUIDE(await person.ask("GET", f"{self.path}/guide?prompt={prompt.id}")).nodes
            node, path = nodes[0], []
            while node.choice is None:
                source, target, die, _, onward = RANDOM.choice(node.steps)
                node, path = nodes[onward], [*path, f"{source}/{target}/{die}"]
            return {"choice": node.choice, "path": path}
        choices = prompt.choices or READ_TABLE(await person.ask("GET", self.path)).prompt.choices
        choice = RANDOM.choice([choice for choice in choices if choice.id not in AVOIDED] or choices)
        return {"choice": choice.id, "amount": choice.min}

    def _hear(self, person, message):
        table = READ_MESSAGE(message).table
        if person not in self.seen or table.seq > self.seen[person].seq:
            self.seen[person] = table
            self.news.set()
