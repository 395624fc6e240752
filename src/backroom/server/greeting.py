"""What `serve` prints once the room is open."""

import io
import sys

from backroom.server.club import Club
from backroom.web.addresses import RoomAddress

# A camera wants dark squares on light ones, whatever the terminal's own colours. The light ones are what is printed.
_WHITE_ON_BLACK, _PLAIN = "\033[97;40m", "\033[0m"


async def make_greeting(club: Club) -> str:
    address = club.address
    lines = [f"Games are kept in {club.table_cache.database.name}"]
    if backups := club.backups:
        lines.append(f"Daily backups go to {backups.folder}, which keeps the latest {backups.keep}")
    lines += [f"Backroom is open at {address.public or address.on_this_machine}", *_for_phones(address)]
    if path := await club.admin.new_set_up_link():
        best = next(iter(address.for_phones()), address.on_this_machine)
        lines.append(f"To set up your club and become its operator, open {best}{path}")
    return "\n".join(lines)


def _for_phones(address: RoomAddress) -> list[str]:
    if address.public:
        return []
    found = address.for_phones()
    if found:
        others = f" (or {', '.join(found[1:])})" if found[1:] else ""
        return [f"Phones on this network can open {found[0]}{others}", *_qr_code(found[0])]
    return ["This machine is on no network, so no phone can reach it."] if address.is_everywhere else []


def _qr_code(text: str) -> list[str]:
    import segno

    drawn = io.StringIO()
    segno.make_qr(text).terminal(drawn, compact=sys.stdout.encoding.lower() == "utf-8")
    lines = drawn.getvalue().splitlines()
    return [f"{_WHITE_ON_BLACK}{line}{_PLAIN}" for line in lines] if sys.stdout.isatty() else lines
