"""What happens at a table. A table's state is nothing but its events, applied in order."""

import re
from typing import ClassVar

from backroom.core.records import Record

Participant = int
"""One sitting at a table, numbered from 0 in the order of sitting down. A seat may be reused; this number never is."""


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Record, tag_field="type", tag=_snake_case):
    """A fact, with all its consequences, so that applying it needs no rules and no chance.

    Its class name and fields are a stored format: a change that old events cannot be read into raises `version`.
    """

    version: ClassVar[int] = 1


class Sitter(Record):
    participant: Participant
    seat: int
    buy_in: int = 0  # hundredths of a chip


class Joined(Event):
    """Somebody sat down at a game that had already started."""

    sitter: Sitter


class Left(Event):
    """A sitting is over and its seat is free."""

    participant: Participant
