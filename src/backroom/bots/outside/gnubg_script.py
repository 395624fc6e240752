# mypy: disable-error-code="import-not-found"
"""Makes GNU Backgammon answer the engine protocol's `hint` and `cube`. It runs in that program's own Python."""

import json
import sys
from typing import Any

VARIANTS = ("standard", "nackgammon", "tabard", "snake", "portes")  # those whose men move as in backgammon
_OWNERS = {"centre": -1, "opponent": 0, "mover": 1}
_BAR = 25


def _men(side: str) -> tuple[int, ...]:
    men = [0] * _BAR
    for word in side.replace("-", "").split():
        place, _, count = word.partition("x")
        men[(_BAR if place == "bar" else int(place)) - 1] = int(count or 1)
    return tuple(men)


def _answer(gnubg: Any, asked: dict[str, Any]) -> dict[str, Any]:
    if asked.get("variant", "standard") not in VARIANTS:
        return {"error": f"GNU Backgammon plays only {', '.join(VARIANTS)}."}
    mover, opponent = map(_men, asked["position"].split("|"))
    cube, options = asked.get("cube", {"value": 1, "owner": "centre"}), asked.get("options", {})
    mine, theirs = asked.get("away", (0, 0))
    length, crawford = max(mine, theirs), int(asked.get("crawford", False))
    stakes = gnubg.cubeinfo(
        cube["value"], _OWNERS[cube["owner"]], 1, length, (length - theirs, length - mine), crawford
    )
    stakes.update(jacoby=int(options.get("jacoby", False)), beavers=int(options.get("beaver", False)))
    cubeful = int(not asked.get("cubeless"))
    search = {"cubeful": cubeful, "plies": asked["plies"], "deterministic": 1, "prune": 1, "noise": 0.0}
    if asked["op"] == "hint":
        stops = gnubg.findbestmove((opponent, mover), stakes, search, tuple(asked["dice"]))
        steps = [f"{stops[at]}/{max(stops[at + 1], 0)}" for at in range(0, len(stops), 2) if stops[at] > 0]
        return {"plays": [{"play": " ".join(steps)}] if steps else []}
    no_double, take = gnubg.cfevaluate((opponent, mover), stakes, search)[1:3]
    return {"no_double": no_double, "take": take, "double": min(take, 1) >= no_double, "accept": take < 1}


if __name__ == "__main__":
    import gnubg

    for line in sys.stdin:
        print(json.dumps(_answer(gnubg, json.loads(line))), flush=True)
