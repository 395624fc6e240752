"""The doors: whatever in the public surface does work when it is used."""

import inspect
import pkgutil
import re
from pathlib import Path

SURFACE = Path(__file__).parents[2] / "tests" / "public_surface.txt"

_DOOR = re.compile(r"command (backroom(?: [a-z-]+)*)(?: .*)?|(environment \S+) .*|route (\S+) ([A-Z]+)|name ([\w.]+).*")


def public_doors():
    """Such as "backroom hint", "environment fevga", "GET /healthz" and "Position.plays"."""
    lines = SURFACE.read_text(encoding="utf-8").splitlines()
    for command, environment, path, method, name in (found.groups() for found in map(_DOOR.fullmatch, lines) if found):
        if not name:
            yield command or environment or f"{method} {path}"
        elif _does_work(name):
            yield name.removeprefix("backroom.")


def _does_work(name):
    holder, _, member = name.rpartition(".")
    value = getattr(pkgutil.resolve_name(holder), member, None)
    return inspect.isfunction(value) or isinstance(value, property)
