"""Seeded records of every family of games, in the room's format, and every way to change one die or card in them."""

import re
from functools import cache
from random import Random

import msgspec

from backroom.bots.bot import random_bot
from backroom.core.chance import Secret
from backroom.core.events import Sitter
from backroom.core.prompts import Answer, Ask, Result
from backroom.core.proof import CardsOpened, NonceAdded, Proof, RoomRestored
from backroom.games.registry import GAMES
from backroom.runtime.model.events import ROOM_EVENTS

RESUMED = {"position": "3 2 1 | 4 2 1", "resume": {"turn": 1, "dice": [2, 1]}, "rounds": 2, "cube": False}
SHORT = {"position": "9 8 7 | 9 8 7", "rounds": 2, "cube": False}
TABLES = {
    "backgammon": ("standard", SHORT, 2),
    "resumed": ("standard", RESUMED, 2),
    "stages": ("acey-deucey", SHORT, 2),
    "sides drawn": ("snake", {"rounds": 1, "cube": False}, 2),
    "chouette": ("chouette", {"position": SHORT["position"], "rounds": 2}, 4),
    "partnership": ("partnership", {"position": SHORT["position"], "rounds": 2}, 4),
    "euchre": ("euchre", {"target": 3}, 4),
    "hold'em": ("holdem", {"betting": "limit", "rounds": 4}, 3),
    "hi-lo": ("omaha-hi-lo", {"betting": "pot-limit", "rounds": 3}, 5),
    "home game": ("holdem", {"rounds": 6, "most_buy_in": 20, "run_twice": True, "dealers_choice": True}, 4),
    "video poker": ("video-poker", {"machine": "joker-poker", "rounds": 4}, 1),
}
_CARD = re.compile("[2-9TJQKA][cdhs]|Jk")


def record_of(name, viewer=0, nonces=True, restored=False):
    return msgspec.json.decode(_played(name, viewer, nonces, restored))


@cache
def _played(name, viewer, nonces, restored):
    key, given, players = TABLES[name]
    game = GAMES[key]
    options = game.read_options(given)
    events = [_seen(game, event, viewer) for event in _log(game, options, players, nonces, restored)]
    events = [{"seq": seq, **event} for seq, event in enumerate([*events, {"type": "table_closed"}], 1)]
    record = {"format": "backroom-table-1", "id": "t", "game": key, "page": game.page, "options": options}
    return msgspec.json.encode(record | {"events": events})


def _log(game, options, players, nonces, restored):
    random, buy_in = Random(7), game.buy_in(options)
    state = game.start(options, [Sitter(seat, seat, buy_in.usual if buy_in else 0) for seat in range(players)])
    proof, secret, log = Proof(), None, []
    while True:
        pending, own = game.pending(state), []
        if isinstance(pending, Result) or proof.is_behind(game.rounds_played(state)):
            if secret:
                log.append(proof.reveal(secret, game.shown_cards(state), game.own_cards(state)))
            if isinstance(pending, Result):
                return log
            secret = Secret(random.randbytes(32))
            rooms = [proof.commit(secret, game.deck_size(options))]
        elif restored and proof.draws and isinstance(pending, Ask):
            own, restored = game.call_off(state), False
            rooms = [RoomRestored(bool(own))]
        elif isinstance(pending, Ask):
            prompt = pending.prompts[0]
            rooms = [NonceAdded("ann", random.randbytes(8).hex())] if nonces else []
            answer = Answer("twice") if prompt.kind == "runs" else random_bot(None, prompt, random)
            own = game.decide(state, prompt.participant, answer)
        else:
            drawn, outcome = proof.draw(secret, pending)
            rooms, own = [drawn], game.resolve(state, outcome)
        for event in rooms:
            proof = proof.evolve(event)
        for event in own:
            state = game.evolve(state, event)
        log += [*rooms, *own]


def _seen(game, event, viewer):
    if isinstance(event, CardsOpened):
        event = event.seen_by([viewer])
    seen = event if isinstance(event, ROOM_EVENTS) else game.redact(event, viewer)
    return {"type": "hidden"} if seen is None else msgspec.to_builtins(seen)


def forgeries(record):
    """For each die and card anywhere in the record: the keys that lead to it, and another value for it."""
    for path, value in _leaves(record, ()):
        if isinstance(value, str) and _CARD.fullmatch(value):
            yield path, "As" if value != "As" else "Kh"
        elif type(value) is int and (path[-2] == "dice" or path[-2:] in _STAGE_DICE):
            yield path, value % 4 + 1 if value <= 4 else value - 1
        elif type(value) is int and path[-1] == "card":
            yield path, (value + 1) % 52


_STAGE_DICE = [(stage, die) for stage in ("stage", "next_stage") for die in ("high", "low")]


def _leaves(value, path):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, (*path, key))
    else:
        yield path, value


def put(record, path, value):
    """Gives what was there."""
    *steps, last = path
    for step in steps:
        record = record[step]
    old, record[last] = record[last], value
    return old
