"""Runs inside GNU Backgammon's own Python, and answers one JSON question on each line."""

import json
import sys

import gnubg

OWNERS = {"centre": -1, "opponent": 0, "mover": 1}

for line in sys.stdin:
    asked = json.loads(line)
    stakes, board = asked["stakes"], (tuple(asked["opponent"]), tuple(asked["mover"]))
    mine, theirs = stakes["away"] or (0, 0)
    length = max(mine, theirs)
    score = length - theirs, length - mine
    cube = gnubg.cubeinfo(stakes["cube"], OWNERS[stakes["owner"]], 1, length, score, int(stakes["crawford"]))
    cube.update(jacoby=int(stakes["jacoby"]), beavers=0)
    search = {
        "cubeful": int(not stakes["cubeless"]),
        "plies": asked["plies"],
        "deterministic": 1,
        "prune": 1,
        "noise": 0.0,
    }
    if asked["dice"]:
        answer = gnubg.findbestmove(board, cube, search, tuple(asked["dice"]))
    else:
        answer = gnubg.cfevaluate(board, cube, search)[1:3]
    print(json.dumps({"answer": answer}), flush=True)
