"""What may be a name, and whose a name is."""

import re
import secrets
import unicodedata

from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.store import players
from backroom.store.name_keys import name_key

LONGEST_NAME = 40
DELETED_NAME = "Deleted player"
_JOINERS = "\u200c\u200d"  # invisible, but Persian, Indic scripts and emoji need them
_GUEST_MARK = " (guest)"
_THE_ROOMS_OWN = re.compile(rf"guest\d*|.*\(guest\)|{name_key(DELETED_NAME)}")  # as keys


def read_line(text: str, what: str, longest: int) -> str:
    """Any script will do, but not characters that are invisible or that disturb the text around them."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    a_thing = f"{'An' if what[0] in 'aeiou' else 'A'} {what}"
    if len(line) > longest:
        raise BadInput(f"{a_thing} has at most {longest} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in _JOINERS for letter in line):
        raise BadInput(f"{a_thing} cannot hold control characters.")
    if not name_key(line):
        raise BadInput(f"{a_thing} cannot be empty.")
    return line


def read_name(text: str) -> str:
    return read_line(text, "name", LONGEST_NAME)


def guest_name() -> str:
    return f"Guest {1000 + secrets.randbelow(9000)}"


def is_reserved(name: str) -> bool:
    return _THE_ROOMS_OWN.fullmatch(name_key(name)) is not None


def check_free(connection: Connection, name: str, player_id: str | None = None) -> None:
    """Guests may share a name, but nobody may pass for a member or an entrant."""
    holder = players.holder_of(connection, name)
    if holder and holder.id != player_id:
        advice = (
            "if it is yours, sign in" if holder.kind == "member" else "if it is yours, ask the operator for a password"
        )
        raise BadInput(f"The name {holder.name} is taken; {advice}.")


def claim(connection: Connection, name: str, player_id: str | None = None) -> None:
    """Clears the way for one player to hold a name alone. Guests who go by it are marked as guests."""
    if is_reserved(name):
        raise BadInput(f"The room keeps the name {name} for its own use; choose another.")
    check_free(connection, name, player_id)
    for guest in players.guests_called(connection, name):
        if guest.id != player_id:
            players.rename(connection, guest.id, guest.name[: LONGEST_NAME - len(_GUEST_MARK)] + _GUEST_MARK)
