"""Plays a backgammon match on a Backroom server, through its HTTP API, with the library's engine."""

import argparse
import json
import sys
import urllib.error
import urllib.request
import uuid

import backroom


class Room:
    def __init__(self, address, token):
        self.address, self.headers = address.rstrip("/"), {"Content-Type": "application/json"}
        self.headers["Authorization"] = "Bearer " + (token or self.ask("/guests", name="Example bot")["token"])

    def ask(self, path, **body):
        data = json.dumps(body).encode() if body else None
        request = urllib.request.Request(f"{self.address}/api{path}", data, self.headers)
        try:
            with urllib.request.urlopen(request) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as refusal:
            sys.exit(f"The room answered {refusal.code}: {refusal.read().decode()}")
        except urllib.error.URLError as failure:
            sys.exit(f"No room answered at {self.address}: {failure.reason}")


def position_in(view):
    """A view has seat 0's men first, and a `Position` the mover's."""
    board = view["board"]
    cube = board["cube"] or {"value": 1, "owner": None}
    owner = {None: "centre", 0: "mover", 1: "opponent"}[cube["owner"]]
    match = {"length": view["length"], "score": view["scores"], "crawford": board["crawford"]}
    position = backroom.Position(view["position"], cube=cube["value"], owner=owner, **match)
    return position.flipped() if board["turn"] else position


def choose(table):
    choices = [choice["id"] for choice in table["prompt"]["choices"]]
    if len(choices) == 1:
        return choices[0]
    if "refuse" in choices:  # a resignation that is offered for less than the most that we could win
        return "refuse"
    position = position_in(table["view"])
    if "double" in choices:
        return "double" if backroom.cube_action(position).double else "roll"
    if "take" in choices:
        return "take" if backroom.cube_action(position).accept else "drop"
    return str(backroom.hint(position.roll(*table["view"]["board"]["dice"]), plies=1)[0].play)


def main(address, points, token):
    room = Room(address, token)
    table = room.ask("/tables", game="standard", options={"length": points}, seats=["me", "bot:beginner"])
    print(f"Watch at {room.address}/tables/{table['id']}", flush=True)
    path = f"/tables/{table['id']}"
    while not table["over"]:
        if table["prompt"]:
            command = str(uuid.uuid4())  # if the answer were lost, sending the same command again would be safe
            table = room.ask(f"{path}/actions", command=command, prompt=table["prompt"]["id"], choice=choose(table))
        else:
            table = room.ask(f"{path}?after={table['seq']}")  # which waits for news
    print("Final score: {} to {}".format(*table["result"]["scores"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", nargs="?", default="http://127.0.0.1:8000", help="the room's URL")
    parser.add_argument("points", nargs="?", type=int, default=3, help="the match's length")
    parser.add_argument("--token", help="an API token, for a club that admits no guests")
    main(**vars(parser.parse_args()))
