"""Checks the types of a caller's arguments, so that a wrong one is `BadInput` and never reaches compiled code."""

import os
import reprlib
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path
from typing import TypeVar

from backroom.core.errors import BadInput

T = TypeVar("T")


def of_type(given: object, kind: type[T], name: str, wanted: str) -> T:
    if not isinstance(given, kind):
        raise _refusal(given, name, wanted)
    return given


def text(given: object, name: str, wanted: str = "text") -> str:
    return of_type(given, str, name, wanted)


def whole(given: object, name: str) -> int:
    """NumPy's integers will do."""
    if type(given) is not int:
        if isinstance(given, bool) or not isinstance(given, Integral):
            raise _refusal(given, name, "a whole number")
        given = int(given)
    if abs(given) >> 63:
        raise _refusal(given, name, "a whole number below 2**63")
    return given


def several(given: object, name: str) -> list[object]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise _refusal(given, name, "a list")
    return list(given)


def pair(given: object, name: str) -> tuple[int, int]:
    match given if isinstance(given, str) or not isinstance(given, Iterable) else list(given):
        case [one, other]:
            return whole(one, name), whole(other, name)
    raise _refusal(given, name, "two whole numbers")


def cards_text(given: object, name: str) -> str:
    """Cards come as one text, or one by one."""
    return given if isinstance(given, str) else " ".join(text(card, "a card") for card in several(given, name))


def path(given: object, name: str) -> Path:
    if not isinstance(given, str | os.PathLike) or "\0" in str(given):
        raise _refusal(given, name, "a path")
    return Path(given)


def _refusal(given: object, name: str, wanted: str) -> BadInput:
    return BadInput(f"Give {name} as {wanted}, not {reprlib.repr(given)}.")
