"""How a user names an outside engine: as `gnubg`, or by a command line."""

import os
import shlex
import shutil
from pathlib import Path

from backroom.core.errors import BadInput

GNUBG = "gnubg"
_DEBIANS_GAMES = "/usr/games"  # which is not on a service's or root's PATH


def command_for(name: str) -> list[str] | None:
    """`None` if there is no such program. No shell reads it."""
    if name == GNUBG:
        return _gnubg()
    try:
        words = shlex.split(name, posix=os.name == "posix")
    except ValueError as error:
        raise BadInput(f"{name[:60]!r} cannot be read as a command line: {str(error).lower()}.") from None
    return words if words and "\0" not in name and shutil.which(words[0]) else None


def _gnubg() -> list[str]:
    program = shutil.which(GNUBG) or shutil.which(GNUBG, path=_DEBIANS_GAMES)
    if not program:
        raise BadInput("GNU Backgammon is not installed; on Debian its package is gnubg.")
    return [program, "--tty", "--quiet", "--no-rc", "--python", str(Path(__file__).with_name("gnubg_script.py"))]
