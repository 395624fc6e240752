"""The routes and sockets. A time is the wait for one answer over loopback, so run these on a quiet machine."""

import io
import time
from contextlib import suppress
from functools import cache, partial
from random import Random
from statistics import median
from zipfile import ZipFile

from backroom import Position
from door_timings.inputs import DECK, match_text, plain_throw
from door_timings.rooms import PASSWORD, SIZES, new_name
from door_timings.surface import public_doors
from door_timings.timing import Case, Spent, Untimed

TABLE, CUP = "/api/tables/{table_id}", "/api/tournaments/{tournament_id}"
VISITS = 3  # of which the median counts, so the first may pay for what is done only once

# What fills in the path of a route that only reads, where the room's own `ids` do not.
PARAMETERS = {
    "game": "standard",
    "number": 1,
    "place": 0,
    "trainer": "race",
    "path": "css/lib/site.css",
    "icon": "icon-192",
}
BY_PATH = {
    "/video-poker/machines/": {"key": "jacks-or-better"},
    "/rules/": {"key": "standard"},
    "/learn/": {"key": "course"},
    "/match.": {"suffix": "mat"},
    "/poker/hands": {"suffix": "txt"},
}
TABLE_BY_PATH = {"/euchre/": "euchre", "/poker/": "holdem", "}/hands": "holdem", "/video-poker/": "video-poker"}


def cases(inputs):
    routes = [door for door in public_doors() if door.partition(" ")[2].startswith("/")]

    @cache
    def visited(size):
        room, random = inputs.room(size), Random(inputs.seed)
        for _ in range(VISITS):
            for visit in (_accounts, _admin, _tables, _lobby, _tournaments, _cards, _study, _own_season):
                with suppress(Untimed):
                    visit(room, random, inputs)
        for route in routes:
            for _ in range(VISITS - len(room.times[route]) if route.startswith(("GET", "WS")) else 0):
                with suppress(Untimed, KeyError):
                    room.ask(route, **_parameters(room, route))
        return room

    def time_of(route, size):
        if times := visited(size).times[route]:
            return Spent(median(times))
        raise Untimed(visited(size).refusals.get(route, "no visit asks for it"))

    for size in SIZES:
        yield from (Case((route,), size, lambda _, route=route, size=size: time_of(route, size)) for route in routes)


def _parameters(room, route):
    found = PARAMETERS | next((given for part, given in BY_PATH.items() if part in route), {})
    return found | {
        "table_id": room.ids[next((game for part, game in TABLE_BY_PATH.items() if part in route), "standard")]
    }


def _accounts(room, random, inputs):
    member = room.member()
    room.ask("PATCH /api/me", {"name": (name := new_name())}, member)
    token = room.ask("POST /api/tokens", {"label": "A bot"}, member)
    room.ask("DELETE /api/tokens/{token_id}", by=member, token_id=token["id"])
    for method in ("PUT", "DELETE"):
        room.ask(f"{method} /api/me/mutes/{{player_id}}", by=member)
    room.ask("POST /api/me/attention", by=member)
    room.ask("DELETE /api/me/alerts", by=member)
    room.ask("GET /api/qr-code", query={"path": "/lobby"})
    room.ask("PUT /api/account/password", {"password": PASSWORD, "new_password": PASSWORD * 2}, member)
    room.ask("POST /api/sign-ins", {"name": name, "password": PASSWORD * 2}, {"token": None})
    other = next(each for each in room.ask("GET /api/sign-ins", by=member) if not each.get("current"))
    room.ask("DELETE /api/sign-ins/{sign_in_id}", by=member, sign_in_id=other["id"])
    room.ask("DELETE /api/account", {"password": PASSWORD * 2}, member)


def _admin(room, random, inputs):
    room.ask("PATCH /api/admin/club", {"name": new_name()})
    room.ask("PUT /api/admin/rake", {})
    invitation = room.ask("POST /api/admin/invitations", {})
    room.ask("DELETE /api/admin/invitations/{invitation_id}", invitation_id=invitation["id"])
    player = room.ask("POST /api/admin/players", {"name": new_name()})["player"]["id"]
    room.ask("PATCH /api/admin/players/{player_id}", {"program": True}, player_id=player)
    room.ask("POST /api/admin/players/{player_id}/password", player_id=player)
    room.ask("POST /api/admin/players/{player_id}/chips", {"amount": 100}, player_id=player)
    room.ask("POST /api/admin/reports/{report_id}/settle", report_id=room.report()["id"])
    room.ask("POST /api/admin/tables/{table_id}/close", table_id=room.open_table()["id"])


def _tables(room, random, inputs):
    room.ask("POST /api/commitments")
    room.ask(f"POST {TABLE}/chat", {"text": "Well played"})
    table = room.table_for_two(other := room.guest(), position="6 5 | 6 5", length=1)
    room.play_out(table, [room.host, other])
    room.ask(f"POST {TABLE}/review", table_id=table["id"])
    room.ask(f"POST {TABLE}/rematch", {}, table_id=table["id"])
    table = room.until_asked(room.open_table(seats=["me", "bot:expert"], cube=False))
    room.ask(f"GET {TABLE}/guide", query={"prompt": table["prompt"]["id"]}, table_id=table["id"])
    room.ask("POST /api/learn/tutor/{table_id}", {"prompt": table["prompt"]["id"]}, table_id=table["id"])


def _lobby(room, random, inputs):
    one, other, game = room.guest(), room.guest(), {"game": "standard"}
    room.ask("POST /api/lobby/quote", game)
    room.ask("POST /api/lobby/pairings", game, one)
    table = room.ask("POST /api/lobby/challenges", game | {"player": other["id"]}, one)
    room.ask(f"POST {TABLE}/decline", {}, other, table_id=table["id"])


def _tournaments(room, random, inputs):
    plan = {"title": "The cup", "game": "standard"}
    room.ids["tournament_id"] = room.ask("POST /api/tournaments", plan)["id"]
    room.ask(f"PUT {CUP}/plan", plan)
    for guest in room.guests[:64]:
        room.ask(f"PUT {CUP}/entry", {}, guest)
    room.ask(f"DELETE {CUP}/entry", by=guest)
    room.ask(f"GET {CUP}/suggestions", query={"name": "P"})
    room.ask(f"POST {CUP}/entrants", {"names": [(member := room.member())["name"]]})
    cup = room.ask(f"POST {CUP}/start")
    matches = cup["rounds"][0]["pairings"]
    swap = {"entrant": matches[0]["sides"][0], "replaces": matches[1]["sides"][0]}
    room.ask(f"PUT {CUP}/matches/{{match_id}}/sides", swap, match_id=matches[1]["id"])
    match = {"match_id": matches[2]["id"]}
    room.ask(f"POST {CUP}/matches/{{match_id}}/time", {"seconds": 60}, **match)
    room.ask(f"PUT {CUP}/matches/{{match_id}}/result", {"winner": matches[2]["sides"][0], "walkover": True}, **match)
    room.ask(f"DELETE {CUP}/matches/{{match_id}}/result", **match)
    for method in ("DELETE", "PUT"):
        with suppress(Untimed):
            room.ask(f"{method} {CUP}/entrants/{{number}}", number=matches[3]["sides"][0])
    with suppress(Untimed):
        _seasons(room)
    room.ask(f"PUT {CUP}/director", {"name": member["name"]})
    room.ask(f"POST {CUP}/cancel")


def _seasons(room):
    spare, room.ids["season_id"] = (room.ask("POST /api/seasons", {"title": new_name()})["id"] for _ in range(2))
    room.ask("DELETE /api/seasons/{season_id}", season_id=spare)
    room.ask("PUT /api/seasons/{season_id}", {"title": new_name()})
    for method in ("PUT", "DELETE"):
        room.ask(f"{method} /api/seasons/{{season_id}}/nights/{{tournament_id}}")


def _cards(room, random, inputs):
    dealt = random.sample(DECK, 5)
    room.ask("POST /api/poker/equity", {"hands": ["".join(dealt[:2]), "".join(dealt[2:4])]})
    room.ask("POST /api/poker/range", {"range": f"{random.randint(5, 60)}%"})
    room.ask("GET /api/video-poker/machines/{key}/holds", query={"cards": " ".join(dealt)}, key="jacks-or-better")
    table = room.until_asked(room.open_table("euchre", ["me", *["bot:beginner"] * 3]))
    room.ask(f"GET {TABLE}/euchre/hint", table_id=table["id"])  # refused if he has only one card to play


def _study(room, random, inputs):
    """By a newcomer, since the engine will not speak of a position in one's own game against a person."""
    ask = partial(room.ask, by=room.guest())
    position, (high, low) = inputs.position(random), sorted(plain_throw(random), reverse=True)
    ask("GET /api/learn/openings")
    ask("POST /api/analysis", {"ask": "cube", "position": position.text})
    ask("POST /api/analysis/position", {"text": position.xgid})
    ask("POST /api/analysis/file", position.xgid.encode())
    review = ask("POST /api/reviews", match_text(random, 1 + room.scale // 10).encode())["id"]
    room.ids.setdefault("review_id", review)
    entered = {"entries": [f"{high}{low}", str(Position().roll(high, low).plays()[0])]}
    for route, body, ids in (
        ("PUT /api/reviews/{review_id}/me", {"played_as": [0]}, {"review_id": review}),
        ("POST /api/analysis/entries", entered, {}),
        ("POST /api/reviews/entered", entered, {}),
        ("POST /api/learn/trainers/{trainer}/{number}", {"answer": "0"}, {"trainer": "shots", "number": high}),
    ):
        with suppress(Untimed):
            ask(route, body, **ids)


def _own_season(room, random, inputs):
    room.ask("PUT /api/me/names", {"names": ["Ann"]})
    with ZipFile(archive := io.BytesIO(), "w") as files:
        for number in range(1 + room.scale // 10):
            files.writestr(f"{number}.mat", match_text(random, 1))
    room.ask("POST /api/me/matches/zip", archive.getvalue())
    room.ask("POST /api/me/matches/tables")
    review = {"review_id": room.ask("POST /api/me/matches", match_text(random, 1).encode())["id"]}
    while room.ask("GET /api/me/matches")["standing"]["waiting"]:
        time.sleep(0.5)
    room.ask("PUT /api/reviews/{review_id}/notes", {"text": "Played in a hurry"}, **review)
    room.ask("POST /api/reviews/{review_id}/games/{place}/actions/{index}/analysis", {}, place=0, index=1, **review)
    deck = {"search": {"task": "play"}}
    spare, room.ids["deck_id"] = (
        room.ask("POST /api/learn/decks", deck | {"name": new_name()})["id"] for _ in range(2)
    )
    room.ask("DELETE /api/learn/decks/{deck_id}", deck_id=spare)
    for queue, route in (("decks/{deck_id}", "cards/{card_id}"), ("blunders", "blunders/{blunder_id}")):
        if card := room.ask(f"GET /api/learn/{queue}")["next"]:
            room.ask(f"POST /api/learn/{route}", _a_reply(card["question"]), card_id=card["id"], blunder_id=card["id"])
    room.ask(
        "POST /api/learn/course/{number}", _a_reply(room.ask("GET /api/learn/course/{number}", number=1)), number=1
    )
    room.ask("DELETE /api/reviews/{review_id}/me", **review)


def _a_reply(question):
    if question["form"] == "play":
        diagram = question["diagram"]
        return {"answer": str(Position(diagram["position"]).roll(*diagram["dice"][:2]).plays()[0])}
    return {"answer": question["choices"][0]["id"] if question["form"] == "choice" else "0"}
