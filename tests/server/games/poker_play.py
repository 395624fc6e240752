"""Poker over HTTP."""

import uuid


def seat(players, game="holdem", **options):
    table = players[0].open_table("me", *["open"] * (len(players) - 1), game=game, **options)
    for player in players[1:]:
        table = player.join(table)
    return table


def choose(player, table, choice, amount=None):
    seen = player.look(table)
    prompts = [each for each in (seen["prompt"], seen["extras"]) if each]
    prompt = next(each for each in prompts if choice in [offered["id"] for offered in each["choices"]])
    action = {"command": uuid.uuid4().hex, "nonce": prompt["id"], "prompt": prompt["id"], "choice": choice}
    return player.ask("POST", f"/api/tables/{table['id']}/actions", amount=amount, **action)


def check_down(players, table):
    """Everybody checks, calls and goes on, until the table is over."""
    while not (table := players[0].look(table))["over"]:
        player = players[table["waiting_for"][0]]
        offered = [choice["id"] for choice in player.look(table)["prompt"]["choices"]]
        choose(player, table, next(choice for choice in offered if choice in ("check", "call", "go-on")))
    return table
