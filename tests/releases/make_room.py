"""Plays an evening in a real room, and keeps its backup with what its players were told.

    python -m tests.releases.make_room

Run it once for each release. The files of earlier releases are never made again: every later one must open them.
"""

import json
import lzma
import subprocess
import sys
import tempfile
import time
import uuid
from importlib.metadata import version
from pathlib import Path
from random import Random

from backroom.games.registry import GAMES
from tests.faults.crowd import stakes_for
from tests.people import make_member
from tests.releases.visiting import NAMES, PASSWORD, RELEASES, ROOMS, play
from tests.room_process import RoomProcess
from tests.server.client import Client

RANDOM = Random(0)
TURNS = 8  # at most tables, to keep the file small
PLAYED_OUT = ("hypergammon", "euchre", "holdem", "omaha", "omaha-hi-lo", "video-poker")
SHORT = {"length": 1, "rounds": 2, "target": 1}
HOME_GAMES = (
    {"straddle": True, "run_twice": True, "dealers_choice": True},
    {"format": "sit-and-go", "schedule": "1/2 24h, break 5m, 2/4", "rebuys": 2, "late_entry": True},
)
NIGHTS = (
    {"game": "standard", "format": "double-elimination"},
    {"game": "standard", "format": "knockout", "last_chance": True},
    {"game": "euchre", "format": "social", "rounds": 3, "lengths": [4]},
)


def sign_up(room, name):
    member = Client(room)
    member.timeout = 600  # the engine may have to compile
    member.id = member.ask("POST", "/api/account", name=name, password=PASSWORD)["id"]
    return member


def sit(game, people, options):
    seats = ["me", *["open"] * (len(people) - 1), *["bot"] * (game.seats[0] - len(people))]
    table = people[0].open_table(*seats, game=game.key, **options)
    for person in people[1:]:
        person.join(table)
    return table


def give_up(table, people):
    for person in people:
        if extras := person.look(table)["extras"]:
            ways = [choice["id"] for choice in extras["choices"]]
            way = max((each for each in ways if each.startswith("resign:")), default="leave")
            action = {"command": uuid.uuid4().hex, "prompt": extras["id"], "choice": way}
            person.submit(table, action).raise_for_status()


def finished_table(game, members):
    """For stakes where it can be, and rated where it can be, among people alone."""
    options = {name: value for name, value in SHORT.items() if name in game.options_type.__struct_fields__}
    if "length" in options:
        options = {"length": 3 if game.key == "tavli" else 1}
    options |= stakes_for(game)
    options["rated"] = "length" in options or game.key == "euchre"
    people = members[: game.seats[0]]
    table = sit(game, people, options)
    play(table, people, RANDOM, 10_000 if game.key in PLAYED_OUT else TURNS)
    while not people[0].look(table)["over"]:
        give_up(table, people)
    return table


def table_in_play(game, person, **options):
    """Against bots, so that no clock runs."""
    table = sit(game, [person], stakes_for(game) | options)
    play(table, [person], RANDOM, 3)
    table = person.await_turn(person.look(table))
    while table["waiting_for"] != [table["participant"]] and not table["over"]:
        table = person.look(table, f"?after={table['seq']}")
    return table_in_play(game, person, **options) if table["over"] else table


def hold_tournament(members):
    """One semi-final is over, and the other waits for its players."""
    director = members[0]
    plan = {"title": "The first knockout", "game": "standard", "lengths": [1], "rated": True, "no_show_minutes": 60}
    path = f"/api/tournaments/{director.ask('POST', '/api/tournaments', **plan)['id']}"
    for member in members:
        member.ask("PUT", f"{path}/entry")
    tournament = director.ask("POST", f"{path}/start")
    while not (tournament["rounds"] and (match := tournament["rounds"][0]["pairings"][0])["table"]):
        tournament = director.ask("GET", f"{path}?after={tournament['version']}")
    table, rivals = {"id": match["table"]}, [member for member in members if member.id in match["missing"]]
    for rival in rivals:
        rival.join(table)
    play(table, rivals, RANDOM, TURNS)
    while not director.look(table)["over"]:
        give_up(table, rivals)
    return path


def hold_club_nights(operator):
    """On real boards, each with one result. Gives their addresses, and that of the season that they count for."""
    season = f"/api/seasons/{operator.ask('POST', '/api/seasons', title='The first winter')['id']}"
    nights = []
    for plan in NIGHTS:
        night = operator.ask("POST", "/api/tournaments", title=plan["format"], on_boards=True, **plan)["id"]
        nights.append(path := f"/api/tournaments/{night}")
        for name in (*NAMES, "Eve"):
            operator.ask("POST", f"{path}/entrants", names=[name])
        pairings = operator.ask("POST", f"{path}/start")["rounds"][0]["pairings"]
        match = next(each for each in pairings if all(each["sides"]))
        result = {"scores": [9, 4]} if plan["format"] == "social" else {"winner": match["sides"][0]}
        operator.ask("PUT", f"{path}/matches/{match['id']}/result", **result)
        operator.ask("PUT", f"{season}/nights/{night}")
    return [*nights, season]


def study(member, table):
    """A review with a note, and a deck made from it. Gives the addresses that show them."""
    asked = member.ask("POST", f"/api/tables/{table['id']}/review")
    path = f"/api/reviews/{asked['id']}"
    while (review := member.ask("GET", path))["progress"] < 1 or any(review["second_looks"]):
        time.sleep(0.5)
    member.ask("PUT", "/api/me/names", names=["ann_1980"])
    member.ask("PUT", f"{path}/notes", text="Played in a hurry", tags=["club"])
    member.ask("POST", "/api/learn/decks", name="My plays", search={"task": "play"})
    return [path, f"{path}/me", "/api/me/names", "/api/me/matches", "/api/learn/decks"]


def hold_evening(room):
    """Gives the addresses whose answers are to be kept, and the tables that are still in play."""
    members = [sign_up(room, name) for name in NAMES]
    ann, ben = members[:2]
    _, token = make_member(room.db, "The operator", operator=True)
    Client(room, "A guest").open_table("me", "open", private=True)
    finished = {key: finished_table(game, members) for key, game in GAMES.items()}
    in_play = [table_in_play(game, ann) for game in GAMES.values()]
    in_play += [table_in_play(GAMES["holdem"], ann, **options) for options in HOME_GAMES]
    on_a_clock = sit(GAMES["standard"], [ann, ben], {"length": 5, "bank_seconds": 3600, "rated": True})
    play(on_a_clock, [ann, ben], RANDOM, TURNS)
    for member, text in (ann, "Good luck!"), (ben, "Καλή τύχη <3"):
        member.ask("POST", f"/api/tables/{on_a_clock['id']}/chat", text=text)
    tournament = hold_tournament(members)
    nights = hold_club_nights(Client(room, headers={"authorization": f"Bearer {token}"}))
    studied = study(ann, finished["hypergammon"])
    in_play.append(on_a_clock)
    addresses = [
        *(f"/api/tables/{table['id']}/record" for table in finished.values()),
        *(f"/api/tables/{table['id']}{rest}" for table in in_play for rest in ("", "/events")),
        *(f"/api/tables/{on_a_clock['id']}/chat", tournament, *nights, *studied),
        *("/api/me", "/api/me/chips", "/api/me/chips/statement", f"/api/players/{ann.id}/games"),
        f"/api/tables/{finished['standard']['id']}/ratings",
    ]
    told = {address: ann.ask("GET", address) for address in addresses}
    return {"told": told, "in_play": [table["id"] for table in in_play], "tournament": tournament}


def main():
    if (release := version("backroom")) in RELEASES:
        sys.exit(f"The room of {release} is kept already. Raise the version in pyproject.toml, and run make install.")
    with tempfile.TemporaryDirectory() as name, RoomProcess(folder := Path(name)) as room:
        notes = hold_evening(room)
        assert (room.stop(), room.complaints()) == (0, [])
        backup = folder / "backup.db"
        subprocess.run([sys.executable, "-m", "backroom", "admin", "backup", backup, "--db", room.db], check=True)
        for suffix, data in ("db", backup.read_bytes()), ("json", json.dumps(notes).encode()):
            kept = ROOMS / f"{release}.{suffix}.xz"
            print(f"{kept}: {kept.write_bytes(lzma.compress(data)) // 1000} KB")


if __name__ == "__main__":
    main()
