"""Runs inside gnubg: analyses the .sgf files named on standard input, and prints the equities of every decision."""

import json
import sys
import time

import gnubg


def decisions(game, length):
    """In the units of a review: the cube as it stands is 1."""
    info, cube, owner, doubled = game["info"], 1, -1, None
    for action in game["game"]:
        side, analysis, kind = "XO".find(action.get("player", "?")), action.get("analysis", {}), action["action"]
        if "nd-cubeful-eq" in analysis:
            equities = [analysis["nd-cubeful-eq"], analysis["dt-cubeful-eq"]]
            if length:
                stakes = gnubg.cubeinfo(cube, owner, side, length, (info["score-X"], info["score-O"]), 0)
                equities = [gnubg.mwc2eq(chance, stakes) for chance in equities]
            doubled = equities
            yield {"side": side, "kind": "double" if kind == "double" else "hold", "equities": equities}
        if kind in ("take", "drop") and doubled:
            yield {"side": side, "kind": kind, "equities": doubled}
        if kind == "take":
            cube, owner = 2 * cube, side
        if kind == "move" and analysis.get("moves"):
            scores = [move["score"] for move in analysis["moves"]]
            yield {"side": side, "kind": "play", "equities": scores, "made": analysis["imove"]}
        doubled = doubled if kind == "double" else None


gnubg.command("set threads 1")
gnubg.command("set confirm new off")
for path in sys.stdin.read().splitlines():
    gnubg.command(f'load match "{path}"')
    started = time.process_time()
    gnubg.command("analyse match")
    seconds = time.process_time() - started
    match = gnubg.match(analysis=1, boards=0, statistics=0)
    found = [each for game in match["games"] for each in decisions(game, match["match-info"]["match-length"])]
    print("\n" + json.dumps({"seconds": seconds, "decisions": found}), flush=True)
