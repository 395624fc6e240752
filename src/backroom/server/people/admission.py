"""The answer that gives somebody his token."""

from fastapi import Request, Response
from msgspec.structs import asdict

from backroom.server.bodies import answer
from backroom.server.identity import set_cookie
from backroom.store.players import Person

# Each claims to be the ones after it too.
_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Firefox": "Firefox", "FxiOS": "Firefox", "CriOS": "Chrome"}
_BROWSERS |= {"Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "ChromeOS", "Windows": "Windows"}
_SYSTEMS |= {"Mac OS": "macOS", "Linux": "Linux"}


class Admission(Person, kw_only=True):
    token: str


def admit(request: Request, person: Person, token: str) -> Response:
    response = answer(Admission(**asdict(person), token=token))
    set_cookie(request, response, token)
    return response


def browser_of(request: Request) -> str:
    """Enough for a player to tell his sign-ins apart. The room keeps no address, and nothing more of the browser."""
    agent = request.headers.get("user-agent", "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "A program")
    system = next((name for mark, name in _SYSTEMS.items() if mark in agent), None)
    return f"{browser} on {system}" if system else browser
