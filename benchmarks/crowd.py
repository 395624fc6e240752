"""Tables of people who play at random, each person with a connection of his own and a socket that he reads."""

import asyncio
import itertools
from functools import partial
from random import Random

import msgspec
from wires import Caller

from backroom.games.backgammon.kernel.step_graph import REFUSED, VALUE_SHIFT
from backroom.games.backgammon.plays import PLAIN_STEPS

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


class PackedGuide(msgspec.Struct, gc=False):
    pairings: list[int]
    ends: list[int]
    choices: list[str | None]


class PromptChanges(msgspec.Struct, gc=False):
    id: tuple[str] | None = None
    guided: tuple[bool] | None = None
    choices: tuple[list[Choice]] | None = None


class Changes(msgspec.Struct, gc=False):
    seq: tuple[int] | None = None
    prompt: tuple[Prompt | None] | PromptChanges | None = None


class PageMessage(msgspec.Struct, gc=False):
    """News, or else the reply to an action."""

    changes: tuple[Table] | Changes | None = None
    guide: PackedGuide | None = None
    status: int | None = None
    seq: int = 0


READ_PAGE_MESSAGE = msgspec.json.Decoder(PageMessage).decode
READ_TABLE, READ_MESSAGE, READ_GUIDE = (msgspec.json.Decoder(shape).decode for shape in (Table, Message, Guide))


class Party:
    """Those at one table. They act by request. As programs they find each play in its list, and as `pages` on its
    graph of steps, which they fetch as the first release's pages did."""

    def __init__(self, pages=False):
        self.pages, self.seen, self.news, self.turn = pages, {}, asyncio.Event(), asyncio.Lock()

    async def sit(self, port, game, seats, *other_ports, **options):
        ports = itertools.cycle([port, *other_ports])
        people = [await Caller(next(ports)).become_guest("Ann") for _ in range(seats)]
        opening = {"game": game, "seats": ["me", *["open"] * (seats - 1)], "options": ENDLESS.get(game, {}) | options}
        table = READ_TABLE(await people[0].ask("POST", "/api/tables", opening))
        self.path = f"/api/tables/{table.id}"
        for person in people[1:]:
            table = READ_TABLE(await person.ask("POST", f"{self.path}/join", {}))
        self.sockets = {person: await self._listen(person, table.seq) for person in people}
        return self

    def leave(self):
        for person, socket in self.sockets.items():
            person.hang_up()
            socket.transport.close()

    async def act(self, prefer=None):
        """Ends when the action has been answered and everybody has heard of it."""
        async with self.turn:
            person, prompt = next((person, table.prompt) for person, table in self.seen.items() if table.prompt)
            action = {"command": f"{next(COMMANDS):032}", "prompt": prompt.id, "nonce": f"{RANDOM.getrandbits(128):x}"}
            is_offered = prefer and any(choice.id == prefer for choice in prompt.choices)
            action |= {"choice": prefer} if is_offered else await self._choose(person, prompt)
            seq = await self._send(person, action)
            while any(seen.seq < seq for seen in self.seen.values()):
                self.news.clear()
                await self.news.wait()

    async def _listen(self, person, after):
        return await person.listen(f"{self.path}/stream?after={after}", partial(self._hear, person))

    async def _send(self, person, action):
        table = self.seen[person] = READ_TABLE(await person.ask("POST", f"{self.path}/actions", action))
        return table.seq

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


class PageParty(Party):
    """They do as today's pages do: they act on their sockets, and are sent only changes, and the guide."""

    async def _listen(self, person, after):
        person.hang_up()
        return await person.listen(f"{self.path}/stream/page?after={after}", partial(self._hear, person))

    async def _send(self, person, action):
        self.reply = asyncio.get_running_loop().create_future()
        self.sockets[person].send(msgspec.json.encode(action))
        reply = await self.reply
        if reply.status != 200:
            raise RuntimeError(f"{action} got {reply.status}")
        return reply.seq

    async def _choose(self, person, prompt):
        if not prompt.guided:
            return await super()._choose(person, prompt)
        guide, node, path = person.guide, 0, []
        while guide.choices[node] is None:
            pairings = guide.pairings[guide.ends[node - 1] if node else 0 : guide.ends[node]]
            pairing = RANDOM.choice([pairing for pairing in pairings if not pairing & REFUSED])
            node, step = pairing >> VALUE_SHIFT, PLAIN_STEPS[pairing % REFUSED]
            path.append(f"{step.source}/{step.target}/{step.die}")
        return {"choice": guide.choices[node], "path": path}

    def _hear(self, person, text):
        message = READ_PAGE_MESSAGE(text)
        if message.status:
            self.reply.set_result(message)
        else:
            self.seen[person], person.guide = _changed(self.seen.get(person), message.changes), message.guide
            self.news.set()


def _changed(before, changes):
    if isinstance(changes, tuple):
        return changes[0]
    for name, within in msgspec.structs.asdict(changes).items():
        if within is not None:
            setattr(before, name, _changed(getattr(before, name), within))
    return before
