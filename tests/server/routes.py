"""Every route and socket of the room, and whom it serves. test_access.py fails until a new one has a line here."""

from dataclasses import dataclass, field

from fastapi.routing import iter_route_contexts
from starlette.routing import WebSocketRoute

from backroom.server.app import RoomApp

# The seat and the spectator are guests. The director is a member, and the program has an operator's API token.
OPERATOR = frozenset({"operator"})
SEAT = frozenset({"seat"})
DIRECTORS = OPERATOR | {"director"}
SIGNED_IN_MEMBERS = DIRECTORS | {"member"}
MEMBERS = SIGNED_IN_MEMBERS | {"program"}
SIGNED_IN = SIGNED_IN_MEMBERS | SEAT | {"guest", "spectator"}
PLAYERS = SIGNED_IN | {"program"}
ANYBODY = PLAYERS | {"nobody"}
BANNED = frozenset({"banned"})
ALL = ANYBODY | BANNED

# These never get as far as changing anything, or troubling the engine.
NONSENSE = {"no such field": 1}


@dataclass(frozen=True)
class Rule:
    serves: frozenset
    answers: tuple = (200,)  # to those whom it serves
    body: dict | None = None
    query: dict = field(default_factory=dict)
    if_private: frozenset = SEAT  # whom it serves at a private table
    outside: bool = False  # whether it is outside the club's door


def reads(audience, *routes, **how):
    return {route if " " in route else f"GET {route}": Rule(audience, **how) for route in routes}


def writes(audience, *routes, answers=(422,), body=NONSENSE, **how):
    return {route: Rule(audience, answers, body, **how) for route in routes}


def misses(audience, *routes, **how):
    """They are asked for something that does not exist."""
    return reads(audience, *routes, answers=(404,), **how)


TABLE, CUP = "/api/tables/{table_id}", "/api/tournaments/{tournament_id}"
SEASON = "/api/seasons/{season_id}"

_PORCH = {
    **reads(ALL, "/healthz", "/openapi.json", "/static/{path}", "/api/club", outside=True),
    **reads(ALL, "/sign-in", "/sign-up", answers=(200, 303), outside=True),
    **reads(ALL, "/set-up", "/manifest.webmanifest", "/service-worker.js", outside=True),
    **misses(ALL, "/icons/{icon}.png", outside=True),
    **writes(ALL, "POST /api/set-up", outside=True),
    **reads(PLAYERS | BANNED, "/api/me", outside=True),
    **reads(SIGNED_IN | BANNED, "/settings", "/api/sign-ins", "/api/account/export", outside=True),
    **misses(SIGNED_IN | BANNED, "DELETE /api/sign-ins/{sign_in_id}", outside=True),
    **writes(ANYBODY, "POST /api/guests", outside=True),
    **writes(ALL, "POST /api/account", "POST /api/sign-ins", outside=True),
    **writes(SIGNED_IN | BANNED, "DELETE /api/account", outside=True),
    **writes(SIGNED_IN_MEMBERS | BANNED, "PUT /api/account/password", outside=True),
}
_OWN = {
    **reads(PLAYERS, "/api/me/tables", "/api/me/chips", "/api/me/chips/statement", "POST /api/commitments"),
    **reads(PLAYERS, "/api/me/inbox", "WS /api/me/inbox/stream", "/api/me/mutes", "/api/me/reviews"),
    **reads(PLAYERS, "PUT /api/me/mutes/{player_id}", "DELETE /api/me/mutes/{player_id}"),
    **reads(PLAYERS, "POST /api/me/chips/refill", answers=(409,)),
    **writes(SIGNED_IN, "PATCH /api/me"),
    **reads(PLAYERS, "POST /api/me/attention"),
    **reads(SIGNED_IN, "/api/me/alerts", "DELETE /api/me/alerts"),
    **writes(SIGNED_IN, "PUT /api/me/alerts"),
    **misses(SIGNED_IN, "POST /api/me/alerts/trial"),
    **reads(SIGNED_IN_MEMBERS, "/api/tokens"),
    **writes(SIGNED_IN_MEMBERS, "POST /api/tokens"),
    **misses(SIGNED_IN_MEMBERS, "DELETE /api/tokens/{token_id}"),
}
_TABLES = {
    **reads(ANYBODY, "/api/games", "/api/rake", "/api/tables", "/api/lobby", "WS /api/lobby/stream"),
    **writes(ANYBODY, "POST /api/lobby/quote"),
    **reads(ANYBODY, "/api/qr-code", query={"path": "/lobby"}),
    **writes(PLAYERS, "POST /api/tables", "POST /api/lobby/pairings", "POST /api/lobby/challenges"),
    **reads(ANYBODY, TABLE, f"{TABLE}/events", f"{TABLE}/invitation", f"{TABLE}/chat", f"{TABLE}/ratings"),
    **reads(
        ANYBODY, f"{TABLE}/events/latest", f"WS {TABLE}/stream", f"WS {TABLE}/stream/page", f"WS {TABLE}/chat/stream"
    ),
    **reads(ANYBODY, f"{TABLE}/record", f"{TABLE}/euchre/deals/{{number}}", answers=(409,)),
    **reads(ANYBODY, f"{TABLE}/video-poker/report"),
    **reads(ANYBODY, f"{TABLE}/poker/review", f"{TABLE}/poker/review/decisions", answers=(200, 404)),
    **reads(
        ANYBODY, f"{TABLE}/poker/hands.{{suffix}}", f"{TABLE}/poker/hands/{{number}}.{{suffix}}", answers=(200, 404)
    ),
    **writes(PLAYERS, f"POST {TABLE}/join", body={}, answers=(200, 409), if_private=PLAYERS),
    **writes(PLAYERS, f"POST {TABLE}/chat", body={"text": "Good luck"}, answers=(200,)),
    **writes(PLAYERS, f"POST {TABLE}/reports", body={"player": "none", "reason": "None"}),
    **writes(SEAT, f"POST {TABLE}/actions", body={"command": "c", "prompt": "old", "choice": "x"}, answers=(409,)),
    **writes(SEAT, f"POST {TABLE}/rematch", body={}, answers=(409,)),
    **writes(frozenset(), f"POST {TABLE}/decline", body={}, if_private=frozenset()),
    **reads(SEAT, f"{TABLE}/guide", query={"prompt": "old"}, answers=(409,)),
    **reads(SEAT, f"{TABLE}/euchre/hint", answers=(200, 409)),
}
_COMPETITION = {
    **reads(ANYBODY, "/api/leaderboards", "/api/leaderboards/{game}", "/api/tournaments", CUP, f"WS {CUP}/stream"),
    **misses(ANYBODY, f"{CUP}/tables/{{table_id}}", if_private=ANYBODY),
    **reads(ANYBODY, *(f"/api/players/{{player_id}}{rest}" for rest in ("", "/games", "/tournaments"))),
    **writes(MEMBERS, "POST /api/tournaments"),
    **writes(PLAYERS, f"PUT {CUP}/entry"),
    **reads(PLAYERS, f"DELETE {CUP}/entry"),
    **reads(DIRECTORS, f"POST {CUP}/start", f"POST {CUP}/cancel", answers=(200, 409)),
    **reads(DIRECTORS, f"{CUP}/suggestions", query={"name": "a"}),
    **reads(DIRECTORS, f"PUT {CUP}/entrants/{{number}}", f"DELETE {CUP}/entrants/{{number}}", answers=(404, 409)),
    **reads(DIRECTORS, f"DELETE {CUP}/matches/{{match_id}}/result", answers=(404, 409)),
    **writes(DIRECTORS, f"POST {CUP}/entrants", f"PUT {CUP}/matches/{{match_id}}/result"),
    **writes(DIRECTORS, f"POST {CUP}/matches/{{match_id}}/time", f"PUT {CUP}/plan"),
    **writes(DIRECTORS, f"PUT {CUP}/matches/{{match_id}}/sides"),
    **writes(OPERATOR, f"PUT {CUP}/director"),
    **reads(ANYBODY, "/api/seasons", "/seasons"),
    **misses(ANYBODY, SEASON, f"{SEASON}/table.csv", "/seasons/{season_id}"),
    **writes(OPERATOR, "POST /api/seasons", f"PUT {SEASON}"),
    **misses(OPERATOR, f"DELETE {SEASON}", *(f"{how} {SEASON}/nights/{{tournament_id}}" for how in ("PUT", "DELETE"))),
}
_STUDY = {
    **writes(PLAYERS, "POST /api/analysis", "POST /api/analysis/entries", "POST /api/reviews/entered"),
    **writes(PLAYERS, "POST /api/reviews", "POST /api/analysis/file", body=None),
    **writes(PLAYERS, f"POST {TABLE}/review", body=None, answers=(409, 422)),
    **writes(PLAYERS, "PUT /api/reviews/{review_id}/me", "POST /api/learn/blunders/{blunder_id}"),
    **reads(PLAYERS, *(f"/api/me/{each}" for each in ("season", "matches", "decisions", "names")), "/api/learn/decks"),
    **reads(PLAYERS, "POST /api/me/matches/tables"),
    **writes(PLAYERS, "POST /api/me/matches", "POST /api/me/matches/zip", body=None),
    **writes(PLAYERS, "PUT /api/me/names", "PUT /api/reviews/{review_id}/notes"),
    **writes(PLAYERS, "POST /api/reviews/{review_id}/games/{place}/actions/{index}/analysis"),
    **writes(PLAYERS, "POST /api/learn/decks", "POST /api/learn/cards/{card_id}"),
    **misses(PLAYERS, "/api/reviews/{review_id}/me", "DELETE /api/reviews/{review_id}/me"),
    **misses(PLAYERS, *(f"{method} /api/learn/decks/{{deck_id}}" for method in ("GET", "DELETE"))),
    **misses(PLAYERS, "/api/learn/decks/{deck_id}/anki"),
    **writes(SEAT, "POST /api/learn/tutor/{table_id}", body={"prompt": "old"}, answers=(409,)),
    **writes(ANYBODY, "POST /api/analysis/position", "POST /api/learn/course/{number}", "POST /api/poker/equity"),
    **writes(ANYBODY, "POST /api/poker/range"),
    **misses(PLAYERS, *(f"{method} /api/learn/trainers/{{trainer}}/{{number}}" for method in ("GET", "POST"))),
    **reads(PLAYERS, "/api/learn/blunders", "/api/learn/openings"),
    **reads(ANYBODY, "/api/learn/course/{number}", "/api/video-poker/machines"),
    **misses(ANYBODY, *(f"/api/reviews/{{review_id}}{rest}" for rest in ("", "/games/{place}", "/match.{suffix}"))),
    **reads(
        ANYBODY,
        *(f"/api/video-poker/machines/{{key}}/{rest}" for rest in ("odds", "holds", "practice")),
        answers=(404, 422),
    ),
}
_OFFICE = {
    **reads(OPERATOR | {"program"}, "/metrics"),
    **reads(OPERATOR, *(f"/api/admin/{each}" for each in ("invitations", "players", "reports", "tables", "audit"))),
    **writes(OPERATOR, "PATCH /api/admin/club", "POST /api/admin/invitations", "POST /api/admin/players"),
    **writes(OPERATOR, "PATCH /api/admin/players/{player_id}", "POST /api/admin/players/{player_id}/chips"),
    **writes(OPERATOR, "POST /api/admin/players/{player_id}/password", "POST /api/admin/players/{player_id}/places"),
    **writes(OPERATOR, "PUT /api/admin/rake", body={"tables": 1}),
    **misses(OPERATOR, "DELETE /api/admin/invitations/{invitation_id}", "POST /api/admin/reports/{report_id}/settle"),
    **misses(OPERATOR, "POST /api/admin/tables/{table_id}/close"),
    **reads(OPERATOR, *(f"/admin{rest}" for rest in ("", "/players", "/reports", "/tables", "/rake", "/audit"))),
    **reads(OPERATOR, "/admin/players/{player_id}"),
}
# A table's pages are empty frames, which ask the API for all that they show.
_PAGES = {
    **reads(ANYBODY, "/", "/lobby", "/rules", "/rules/{key}", "/chips", "/rake", "/players/{player_id}"),
    **reads(ANYBODY, "/leaderboards", "/leaderboards/{game}", "/tournaments", "/tournaments/{tournament_id}"),
    **reads(ANYBODY, "/study", "/analysis", "/analysis/match", "/reviews/{review_id}"),
    **reads(ANYBODY, *(f"/study/{each}" for each in ("season", "matches", "search", "decks", "decks/{deck_id}"))),
    **reads(ANYBODY, "/learn", "/learn/odds", "/learn/openings", "/learn/{key}"),
    **reads(ANYBODY, "/poker/hands", "/poker/equity", "/video-poker/practice", "/video-poker/odds"),
    **reads(
        ANYBODY,
        *(f"/tables/{{table_id}}{rest}" for rest in ("", "/check", "/hands", "/hands/review", "/review")),
        if_private=ANYBODY,
    ),
}
RULES = _PORCH | _OWN | _TABLES | _COMPETITION | _STUDY | _OFFICE | _PAGES


def routes_of_the_room():
    found = set()
    for route in iter_route_contexts(RoomApp(None, rate_limits=False).routes):
        original = route.original_route
        methods = ["WS"] if isinstance(original, WebSocketRoute) else getattr(original, "methods", None) or ["GET"]
        found |= {f"{method} {route.path_format}" for method in methods if method != "HEAD"}
    return found
