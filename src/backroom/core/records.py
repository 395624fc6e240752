"""The base of everything that a game keeps or shows."""

from typing import dataclass_transform

from msgspec import Struct, field


@dataclass_transform(frozen_default=True, field_specifiers=(field,))  # tells type checkers that `frozen` is inherited
class Record(Struct, frozen=True, gc=False):
    """An immutable, typed value that can be written as JSON and read back.

    It cannot be part of a cycle, so the garbage collector is spared it. One that caches properties says `gc=True`.
    """


class Options(Record, forbid_unknown_fields=True):
    """How a table is played. Every field has a default.

    They are stored in full when a table opens, so a later change of default alters no stored game.
    """
