"""Who is who. A guest is a player with a token and nothing more."""

import hashlib
import secrets
import time
import unicodedata

from backroom.club.clock import wall_time
from backroom.club.errors import Anonymous
from backroom.club.events import PlayerId
from backroom.club.opening import new_id
from backroom.club.views import PlayerView
from backroom.core.errors import BadInput
from backroom.store import players
from backroom.store.database import Database

LONGEST_NAME = 40
_JOINERS = "\u200c\u200d"  # invisible, but Persian, Indic scripts and emoji need them
_TRUST_SECONDS = 60  # how long a token is believed without asking the store


class Guests:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[str, PlayerId] = {}  # by the token's digest
        self._known_since = time.monotonic()

    async def admit(self, name: str | None) -> tuple[PlayerView, str]:
        """A new player and his token, which is stored only as a digest."""
        name = f"Guest {1000 + secrets.randbelow(9000)}" if name is None else read_name(name)
        player, token = PlayerView(new_id(), name), secrets.token_urlsafe(32)
        await self._database.write(players.add, player.id, name, _digest(token), wall_time())
        return player, token

    async def identify(self, token: str) -> PlayerId | None:
        if time.monotonic() - self._known_since > _TRUST_SECONDS:
            self._known, self._known_since = {}, time.monotonic()
        digest = _digest(token)
        player = self._known.get(digest) or await self._database.read(players.owner_of_token, digest)
        if player:
            self._known[digest] = player
        return player

    async def describe(self, player: PlayerId) -> PlayerView:
        names = await self._database.read(players.names, [player])
        if player not in names:
            raise Anonymous("The room no longer knows you.")
        return PlayerView(player, names[player])

    async def rename(self, player: PlayerId, name: str) -> PlayerView:
        renamed = PlayerView(player, read_name(name))
        await self._database.write(players.rename, player, renamed.name)
        return renamed


def read_name(text: str) -> str:
    """Any script will do, but not characters that are invisible or that disturb the text around them."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > LONGEST_NAME:
        raise BadInput(f"A name has at most {LONGEST_NAME} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in _JOINERS for letter in name):
        raise BadInput("A name cannot hold control characters.")
    if not name.strip(_JOINERS + " "):
        raise BadInput("A name cannot be empty.")
    return name


def _digest(token: str) -> str:
    """A token is 256 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(token.encode()).hexdigest()
