"""What may be a name, and whose a name is."""

import re
import secrets
import unicodedata

from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.store import players
from backroom.store.name_keys import could_pass_for, look_key, name_key

LONGEST_NAME = 40
DELETED_NAME = "Deleted player"
_JOINERS = "\u200c\u200d"  # invisible, but Persian, Indic scripts and emoji need them
_GUEST_MARK = " (guest)"
_A_GUESTS = re.compile(r"guest[\dol]*|.*\(guest\)")  # as a key, in which 0 and 1 may be o and l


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
    return could_pass_for(name, DELETED_NAME) or any(_A_GUESTS.fullmatch(key(name)) for key in (name_key, look_key))


def check_free(connection: Connection, name: str, player_id: str | None = None, *, may_be_his: bool = True) -> None:
    """Guests may share a name, but nobody may pass for a member or an entrant."""
    for holder in players.namesakes(connection, name, "member", "entrant"):
        if holder.id != player_id:
            way_in = "sign in" if holder.kind == "member" else "ask the operator for a password"
            advice = f"if it is yours, {way_in}" if may_be_his else "choose another"
            raise BadInput(f"The name {holder.name} is taken; {advice}.", "name-taken")


def claim(connection: Connection, name: str, player_id: str | None = None, *, may_be_his: bool = True) -> None:
    """Clears the way for one player to hold a name alone. Guests who go by it are marked as guests."""
    holder = players.holder_of(connection, name)
    if holder and (holder.id, holder.name) == (player_id, name):  # it stays his, whatever lookalikes were once let in
        return
    if is_reserved(name):
        raise BadInput(f"The room keeps the name {name} for its own use; choose another.")
    check_free(connection, name, player_id, may_be_his=may_be_his)
    for guest in players.namesakes(connection, name, "guest"):
        if guest.id != player_id:
            players.rename(connection, guest.id, guest.name[: LONGEST_NAME - len(_GUEST_MARK)] + _GUEST_MARK)
